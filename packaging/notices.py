"""The licence notices of everything in the bundle that is not ours."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

import coldopen_nacl

_TEXTS = Path(__file__).parent / "licences"
_SPEECH = _TEXTS / "speech.txt"
_NOTICE = re.compile(r"(licen[cs]e|copying|notice)", re.IGNORECASE)
# Their wheels hold no licence text, or only Qt's commercial one. Ours are in `licences`.
_WITH_OUR_OWN = ("pyside6_essentials", "pyside6_addons", "shiboken6", "sherpa-onnx-core")
Notice = tuple[Path, str]
"""A file, and where it goes among the licences."""


def write_notices(
    folder: Path, packages: Iterable[metadata.Distribution], libraries: Iterable[str]
) -> None:
    """`libraries` are the paths that the bundle's binaries came from."""
    shutil.rmtree(folder, ignore_errors=True)
    notices = [*_of_python(), *_of_debian(libraries)]
    notices += [(text, f"Qt/{text.name}") for text in _TEXTS.iterdir() if text != _SPEECH]
    notices.append((_SPEECH, "speech/README.txt"))
    notices.append((Path(coldopen_nacl.__file__).with_name("LICENSE"), "TweetNaCl.js/LICENSE"))
    for package in (*packages, metadata.distribution("pyinstaller")):
        notices += _of_package(package)
    for source, name in notices:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    about = folder / "Qt" / "README.txt"
    about.write_text(about.read_text().format(version=metadata.version("shiboken6")))


def _of_package(package: metadata.Distribution) -> list[Notice]:
    if package.name.lower() in _WITH_OUR_OWN:
        return []
    found = [
        (Path(file.locate()), f"{package.name}-{package.version}/{'-'.join(file.parts[1:])}")
        for file in package.files or ()
        if _NOTICE.match(file.name) and file.suffix not in (".py", ".pyc")
    ]
    if not found:
        sys.exit(f"{package.name} has no licence file, so it cannot be bundled.")
    return found


def _of_python() -> list[Notice]:
    places = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    )
    return [(next(filter(Path.exists, places)), "Python/LICENSE.txt")]


def _of_debian(libraries: Iterable[str]) -> Iterator[Notice]:
    borrowed = [Path(path).resolve() for path in libraries if path.startswith(("/usr/", "/lib"))]
    if not borrowed or sys.platform != "linux":
        return
    if not shutil.which("dpkg-query"):
        print("Only Debian's notices can be gathered. Add your own for:", *borrowed, sep="\n  ")
        return
    # A package may know its file under /lib or under /usr/lib.
    command = ["dpkg-query", "--search", *(f"*{str(p).removeprefix('/usr')}" for p in borrowed)]
    owned = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    for owner in {line.split(":")[0] for line in owned.splitlines()}:
        notice = Path("/usr/share/doc", owner, "copyright")
        yield notice, f"system/{owner}.txt"
        for name in re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text(errors="replace")):
            if (text := Path("/usr/share/common-licenses", name)).exists():
                yield text, f"system/common-licenses/{name}"
