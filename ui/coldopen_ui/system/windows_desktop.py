"""Cold Open in a Windows user's Start menu, and as what opens a double-clicked story."""

import ctypes
import sys
import winreg
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, cause_of
from coldopen.storage.schema import SUFFIX
from coldopen_ui.system import settings, windows_shortcut
from coldopen_ui.system.own_command import is_bundle, own_command

assert sys.platform == "win32"

MENU = "Start menu"
_USER, _CLASSES = winreg.HKEY_CURRENT_USER, r"Software\Classes"
_FILE_TYPE = "ColdOpen.Story"
_ABOUT = "Play spy story games with friends in one room"
_ASSOCIATIONS_CHANGED = 0x08000000


def installed() -> bool:
    """Whether the entry is there and starts this copy. It is not, once the copy has moved."""
    return _shortcut().is_file() and all(_read(key) == held for key, held in _keys().items())


def install() -> None:
    """For this user alone. It replaces the entry of any other copy."""
    first_time = not _read(_FILE_TYPE)
    try:
        if not is_bundle():
            _icon().parent.mkdir(parents=True, exist_ok=True)
            QImage(str(coldopen_resources.FOLDER / "art" / "icon.png")).save(str(_icon()))
        for key, held in _keys().items():
            winreg.SetValue(_USER, rf"{_CLASSES}\{key}", winreg.REG_SZ, held)
        _shortcut().parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(_shortcut()) as scratch:
            windows_shortcut.write_shortcut(scratch, own_command(), _icon(), _ABOUT)
    except OSError as error:
        if first_time:
            with suppress(OSError):
                _forget_the_file_type()
        raise ColdOpenError(f"Cold Open was not added to the menu: {cause_of(error)}.") from error
    _tell_the_desktop()


def remove() -> None:
    """Stories and settings stay."""
    try:
        filesystem.delete(_shortcut(), missing_ok=True)
        _forget_the_file_type()
    except OSError as error:
        raise ColdOpenError(f"Cold Open was not taken off the menu: {cause_of(error)}.") from error
    _tell_the_desktop()


def _shortcut() -> Path:
    programs = QStandardPaths.StandardLocation.ApplicationsLocation
    return Path(QStandardPaths.writableLocation(programs), "Cold Open.lnk")


def _icon() -> Path:
    return Path(own_command()[0]) if is_bundle() else _drawn_icon()


def _drawn_icon() -> Path:
    return settings.folder() / "coldopen.ico"


def _keys() -> dict[str, str]:
    """Each key's default value, parents first."""
    program, *arguments = own_command()
    command = " ".join([f'"{program}"'.replace("%", "%%"), *arguments, '"%1"'])
    return {
        _FILE_TYPE: "Cold Open story",
        rf"{_FILE_TYPE}\DefaultIcon": f"{_icon()},0",
        rf"{_FILE_TYPE}\shell\open\command": command,
        SUFFIX: _FILE_TYPE,
    }


def _read(key: str) -> str:
    try:
        return winreg.QueryValue(_USER, rf"{_CLASSES}\{key}")
    except OSError:
        return ""


def _forget_the_file_type() -> None:
    if _read(SUFFIX) == _FILE_TYPE:  # or another program has taken it since
        _delete_tree(rf"{_CLASSES}\{SUFFIX}")
    _delete_tree(rf"{_CLASSES}\{_FILE_TYPE}")
    filesystem.delete(_drawn_icon(), missing_ok=True)


def _delete_tree(name: str) -> None:
    with suppress(FileNotFoundError):
        with winreg.OpenKey(_USER, name) as key:
            children = [winreg.EnumKey(key, n) for n in range(winreg.QueryInfoKey(key)[0])]
        for child in children:
            _delete_tree(rf"{name}\{child}")
        winreg.DeleteKey(_USER, name)


def _tell_the_desktop() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)
