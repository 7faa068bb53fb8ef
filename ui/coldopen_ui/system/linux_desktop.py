"""Cold Open in a Linux user's applications menu, and as what opens a double-clicked story."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen.storage.filesystem import atomic_write
from coldopen.storage.schema import SUFFIX
from coldopen_ui.system.own_command import own_command

MENU = "applications menu"
_FILE_TYPE = "application/x-coldopen"
_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Cold Open
Comment=Play spy story games with friends in one room
Exec=/bin/sh {script} %f
Icon=coldopen
Terminal=false
Categories=Game;CardGame;RolePlaying;
Keywords=spy;story;cards;dice;
MimeType={file_type};
StartupWMClass=coldopen
"""
_DESCRIPTION = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_FILE_TYPE}">
    <comment>Cold Open story</comment>
    <icon name="coldopen"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""
_SECONDS_FOR_A_TOOL = 30


def installed() -> bool:
    """Whether the entry is there and starts this copy. It is not, once the copy has moved."""
    try:
        return all(path.read_bytes() == held for path, held in _files().items())
    except OSError:
        return False


def install() -> None:
    """For this user alone. It replaces the entry of any other copy."""
    if not shutil.which("update-mime-database"):
        raise ColdOpenError("This desktop needs the shared-mime-info package to learn file types.")
    new = [path for path in _files() if not os.path.lexists(path)]
    try:
        for path, contents in _files().items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(path) as scratch:
                scratch.write_bytes(contents)
        _tell_the_desktop()
    except (OSError, subprocess.SubprocessError) as error:
        for path in new:
            with suppress(OSError):
                path.unlink()
        raise ColdOpenError(f"Cold Open was not added to the menu: {_cause(error)}") from error


def remove() -> None:
    """Stories and settings stay."""
    there = [path for path in _files() if os.path.lexists(path)]
    try:
        for path in there:
            path.unlink()
        if there:
            _tell_the_desktop()
    except (OSError, subprocess.SubprocessError) as error:
        raise ColdOpenError(f"Cold Open was not taken off the menu: {_cause(error)}") from error
    with suppress(OSError):
        _script().parent.rmdir()


def _data_home() -> Path:
    chosen = Path(os.environ.get("XDG_DATA_HOME", ""))
    return chosen if chosen.is_absolute() else Path.home() / ".local" / "share"


def _script() -> Path:
    """Desktops disagree on how to read an odd path in an entry, and shells do not."""
    return _data_home() / "coldopen" / "start.sh"


def _files() -> dict[Path, bytes]:
    home, icon = _data_home(), coldopen_resources.FOLDER / "art" / "icon.svg"
    entry = _ENTRY.format(script=_argument(str(_script())), file_type=_FILE_TYPE)
    return {
        _script(): os.fsencode(f'exec {shlex.join(own_command())} "$@"\n'),
        home / "icons/hicolor/scalable/apps/coldopen.svg": icon.read_bytes(),
        home / "mime/packages/coldopen.xml": _DESCRIPTION.encode(),
        home / "applications/coldopen.desktop": entry.encode(errors="surrogateescape"),
    }


def _argument(word: str) -> str:
    """A word of an Exec line: quoted for the command, and then escaped for the file."""
    if not re.fullmatch(r"[\w./-]+", word):
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return word.translate(str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "%": "%%"}))


def _tell_the_desktop() -> None:
    """A desktop that lacks one of these tools reads the folder itself."""
    caches = {"update-mime-database": "mime", "update-desktop-database": "applications"}
    for tool, name in caches.items():
        if shutil.which(tool) and (folder := _data_home() / name).is_dir():
            command = [tool, str(folder)]
            subprocess.run(command, capture_output=True, check=True, timeout=_SECONDS_FOR_A_TOOL)
    with suppress(OSError):  # an icon cache is trusted until its folder is newer
        os.utime(_data_home() / "icons" / "hicolor")


def _cause(error: OSError | subprocess.SubprocessError) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or _data_home()} could not be changed ({error.strerror})."
    return "the desktop’s list of file types could not be updated."
