# PyInstaller's recipe for Linux, Windows and macOS. Run it with `bootstrap.py bundle`.
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
import contents
import icons
import notices

from coldopen.version import VERSION

here, scratch = Path(SPECPATH), Path(workpath)
analysis = Analysis(
    [str(here / "launcher.py")],
    pathex=[str((contents.ROOT / package).parent) for package in contents.PACKAGES],
    # Only the compiled parts of miniaudio and PyNaCl import the last, where it cannot be seen.
    hiddenimports=[*contents.our_modules(), "_cffi_backend"],
    binaries=contents.windows_runtimes() + contents.speech_libraries(),
    datas=contents.data_files(),
    excludes=contents.excluded_modules(),
    hookspath=[str(here / "hooks")],
    runtime_hooks=[str(here / "hooks" / "first.py")],
    noarchive=True,  # modules load sooner as plain files
)
binaries, datas = contents.trimmed(analysis.binaries), contents.trimmed(analysis.datas)
sources = [source for _, source, _ in binaries]
notices.write_notices(scratch / "licences", contents.dependencies(), sources)
if sys.platform == "darwin":  # elsewhere bundle.py lays them beside the program
    datas += Tree(str(scratch / "licences"), prefix="licences")

(scratch / "coldopen.ico").write_bytes(icons.ico())
(scratch / "coldopen.icns").write_bytes(icons.icns())
modules = PYZ(analysis.pure)
consoles = {"coldopen": sys.platform == "linux"}
if sys.platform == "win32":  # where a program has a console always or never
    consoles["console"] = True  # bundle.py renames it
programs = [
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(scratch / "coldopen.ico") if sys.platform == "win32" else None,
        upx=False,
    )
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="coldopen", upx=False)

story = "games.coldopen.story"
app = BUNDLE(  # does nothing except on macOS
    folder,
    name="Cold Open.app",
    icon=str(scratch / "coldopen.icns"),
    bundle_identifier="games.coldopen",
    version=VERSION,
    info_plist={
        "LSApplicationCategoryType": "public.app-category.card-games",
        "LSMinimumSystemVersion": contents.OLDEST_MACOS,
        "NSLocalNetworkUsageDescription": "Players' phones join the table over your Wi-Fi.",
        "NSMicrophoneUsageDescription": "What the table says is written into your story, on this computer.",
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Cold Open story",
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": "coldopen.icns",
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [story],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": story,
                "UTTypeDescription": "Cold Open story",
                "UTTypeConformsTo": ["public.data"],
                "UTTypeTagSpecification": {"public.filename-extension": ["coldopen"]},
            }
        ],
    },
)
