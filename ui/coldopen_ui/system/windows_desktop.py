"""Cold Open in a Windows user's Start menu, and as what opens a double-clicked story."""

import ctypes
import sys
import winreg
from contextlib import suppress
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from subprocess import list2cmdline
from uuid import UUID

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, cause_of
from coldopen.storage.schema import SUFFIX
from coldopen_ui.system import settings
from coldopen_ui.system.own_command import is_bundle, own_command

assert sys.platform == "win32"

MENU = "Start menu"
_USER, _CLASSES = winreg.HKEY_CURRENT_USER, r"Software\Classes"
_FILE_TYPE = "ColdOpen.Story"
_ABOUT = "Play spy story games with friends in one room"
_ASSOCIATIONS_CHANGED = 0x08000000
_SHELL_LINK = UUID("00021401-0000-0000-C000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214F9-0000-0000-C000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010B-0000-0000-C000-000000000046").bytes_le
_IN_PROCESS = 1
# Places in those interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 11, 17, 20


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
            _write_shortcut(scratch, own_command(), _icon(), _ABOUT)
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


def _write_shortcut(path: Path, command: list[str], icon: Path, description: str) -> None:
    """Qt's `QFile.link` can give one neither arguments nor an icon. Raises OSError."""
    link, file = c_void_p(), c_void_p()
    started = ctypes.windll.ole32.CoInitialize(None) >= 0  # or it is running already
    try:
        create = ctypes.oledll.ole32.CoCreateInstance
        create(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, byref(link))
        _call(link, _SET_PATH, c_wchar_p(command[0]))
        _call(link, _SET_ARGUMENTS, c_wchar_p(list2cmdline(command[1:])))
        _call(link, _SET_ICON, c_wchar_p(str(icon)), c_int(0))
        _call(link, _SET_DESCRIPTION, c_wchar_p(description))
        _call(link, _QUERY_INTERFACE, _I_PERSIST_FILE, byref(file))
        _call(file, _SAVE, c_wchar_p(str(path)), c_int(False))
    finally:
        for interface in filter(None, (file, link)):
            _call(interface, _RELEASE)
        if started:
            ctypes.windll.ole32.CoUninitialize()


def _call(interface: c_void_p, method: int, *arguments: object) -> None:
    methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(c_void_p)))[0]
    kinds = (c_int if isinstance(each, c_int) else c_void_p for each in arguments)
    ctypes.WINFUNCTYPE(ctypes.HRESULT, c_void_p, *kinds)(methods[method])(interface, *arguments)
