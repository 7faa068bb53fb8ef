"""Build the bundle for this platform in dist/, and an archive of it."""

import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import contents
import gpl

from coldopen.version import VERSION

HERE = Path(__file__).resolve().parent
BUILD, DIST = HERE.parent / "build", HERE.parent / "dist"
MOST_MEGABYTES = 400


def freeze() -> Path:
    places = ["--workpath", str(BUILD), "--distpath", str(DIST)]
    pyinstaller = [sys.executable, "-m", "PyInstaller", "--clean", "--noconfirm", *places]
    subprocess.run([*pyinstaller, "--log-level=WARN", str(HERE / "coldopen.spec")], check=True)
    if sys.platform == "darwin":
        return DIST / "Cold Open.app"
    folder = DIST / "coldopen"
    if sys.platform == "win32":  # a terminal runs NAME.com rather than NAME.exe
        (folder / "console.exe").replace(folder / "coldopen.com")
    shutil.copytree(BUILD / "coldopen" / "licences", folder / "licences")
    shutil.copyfile(HERE / "start-here.txt", folder / "Start here.txt")
    return folder


def files_of(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]


def strip_symbols(folder: Path) -> None:
    """Python and its extensions carry debugging symbols. Qt's libraries are left as released."""
    names = ("libpython*.so*", "*.cpython-*.so")
    unstripped = [path for path in files_of(folder) if any(map(path.match, names))]
    # strip can break a library whose wheel was patched to find its neighbours.
    unstripped = [
        path for path in unstripped if not re.search("numpy|whisper", str(path.relative_to(folder)))
    ]
    subprocess.run(["strip", "--strip-debug", *map(str, unstripped)], check=True)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def pack(folder: Path) -> Path:
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    stem = DIST / f"coldopen-{VERSION}-{system}-{platform.machine().lower()}"
    archive = Path(f"{stem}.tar.gz" if system == "linux" else f"{stem}.zip")
    if system == "linux":
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_anonymous)
    elif system == "macos":  # ditto keeps the links and the signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    else:
        shutil.make_archive(str(stem), "zip", DIST, folder.name)
    return archive


def main() -> None:
    folder = freeze()
    if sys.platform == "linux":
        strip_symbols(folder)
    if faults := gpl.faults(files_of(folder), contents.dependencies()):
        sys.exit("\n".join(["The bundle must hold no GPL code.", *faults]))
    megabytes = sum(path.stat().st_size for path in files_of(folder)) / 1e6
    if megabytes > MOST_MEGABYTES:
        sys.exit(f"{folder} is {megabytes:.0f} MB, and the limit is {MOST_MEGABYTES}.")
    archive = pack(folder)
    print(f"{folder}: {megabytes:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # the tool has said why
