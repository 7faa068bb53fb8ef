"""Keep GPL code out of the bundle, since it would choose the project's licence for us.

A wheel's own licence says nothing of what has been compiled into it, so files are read too.
"""

import re
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_GPL = re.compile(r"\bA?GPL|(?<!Lesser )(?<!Library )General Public License", re.IGNORECASE)
_BINARY = re.compile(r"\.(so(\.\d+)*|dll|pyd|dylib|exe)$|^Qt\w+$", re.IGNORECASE)
# Text that GPL libraries leave in whatever they are compiled into.
_TRACES = {
    b"--enable-gpl": "a GPL build of FFmpeg",
    b"videolan.org/x264": "x264",  # its bare name is in every decoder of H.264
    b"x265 (build": "x265",
    b"ESPEAK_DATA_PATH": "eSpeak",
    b"rl_readline_version": "Readline",
    b"GDBM version": "GDBM",
    b"fftw_wisdom": "FFTW",
    b"liq_attr": "libimagequant, which Pillow can be built with",
    "under the GPL3".encode("utf-16-be"): "a GPL font, as Typst does from 0.15",
    b"GNU General Public License": "something that names the GPL",
}
# Several of Qt's modules are offered under the GPL alone, so these are the ones that are not.
_QT_MODULE = re.compile(r"(?:lib)?Qt6?([A-Z]\w+)")
_LGPL_QT = """
    Core Gui Widgets Network DBus Svg OpenGL XcbQpa WaylandClient WlShellIntegration
    FFmpegStub Multimedia Concurrent PrintSupport Pdf Qml QmlMeta QmlModels QmlWorkerScript Quick
"""
# Each shared library of the Linux bundle, once its licence has been read.
_LIBRARIES = {
    "permissive": r"""
        python3 ssl crypto sqlite3 ffi expat z zstd bz2 lzma brotli\w+ uuid mpdec ncursesw? tinfo
        krb5\w* k5crypto gssapi_krb5 com_err xcb[\w-]* xkbcommon[\w-]* Xau icu\w+
        scipy_openblas\w* ggml[\w-]* jpeg tiff openjp2 lcms2 webp\w* sharpyuv avif
        onnxruntime va va-drm
    """,
    "LGPL": r"""
        Qt6[\w-]+ pyside6 shiboken6
        avformat avcodec avutil swresample quadmath keyutils mvec heif de265
    """,
    "GCC's runtime, whose exception puts no terms on the program": "gomp gfortran",
}


def faults(files: Iterable[Path], packages: Iterable[metadata.Distribution]) -> list[str]:
    found = [f"{each.name} is under the GPL." for each in packages if _is_gpl(each)]
    for file in files:
        if _BINARY.search(file.name):
            found += (f"{file.name} {fault}" for fault in _faults_of(file))
    return found


def _is_gpl(package: metadata.Distribution) -> bool:
    """Not if it offers a choice of another licence."""
    about = package.metadata
    if expression := about.get_all("License-Expression"):
        choices = [expression[0]] if " AND " in expression[0] else expression[0].split(" OR ")
    else:
        choices = [line for line in about.get_all("Classifier") or () if line.startswith("License")]
        choices = choices or [text[:200] for text in about.get_all("License") or ()]
    return bool(choices) and all(map(_GPL.search, choices))


def _faults_of(file: Path) -> Iterator[str]:
    contents = file.read_bytes()
    yield from (f"holds {what}." for trace, what in _TRACES.items() if trace in contents)
    if (module := _QT_MODULE.match(file.name)) and module[1] not in _LGPL_QT.split():
        yield "is a part of Qt that may be GPL. If it is LGPL, list it in packaging/gpl.py."
    library = re.match(r"lib(.+?)(-[0-9a-f]{8})*(\.[\w.]+)?\.so\b", file.name)
    if library and file.parent.parent.name != "plugins":  # Qt's, which the hooks choose
        reviewed = "|".join(" ".join(_LIBRARIES.values()).split())
        if not re.fullmatch(reviewed, library[1]):
            yield "is new. Read its licence, and list it in packaging/gpl.py."
