"""Write a Windows shortcut. Qt's `QFile.link` can give one neither arguments nor an icon."""

import ctypes
import sys
from ctypes import byref, c_int, c_void_p, c_wchar_p
from pathlib import Path
from subprocess import list2cmdline
from uuid import UUID

assert sys.platform == "win32"

_SHELL_LINK = UUID("00021401-0000-0000-C000-000000000046").bytes_le
_I_SHELL_LINK = UUID("000214F9-0000-0000-C000-000000000046").bytes_le
_I_PERSIST_FILE = UUID("0000010B-0000-0000-C000-000000000046").bytes_le
_IN_PROCESS = 1
# Places in those interfaces' tables of methods.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 11, 17, 20


def write_shortcut(path: Path, command: list[str], icon: Path, description: str) -> None:
    """Raises OSError."""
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
