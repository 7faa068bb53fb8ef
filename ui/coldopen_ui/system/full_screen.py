"""Fill one screen with a window, and leave the others as they are."""

import ctypes
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget


def fill(window: QWidget, screen: QScreen) -> None:
    """Call it before the window is shown."""
    # Where a Mac's displays share a Space, full screen on one blacks out the rest. There only
    # the main display has a menu bar, so a bare window does as well.
    bare = sys.platform == "darwin" and not _displays_have_separate_spaces()
    if bare:
        window.setWindowFlag(Qt.WindowType.FramelessWindowHint)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    if not bare:
        window.setWindowState(Qt.WindowState.WindowFullScreen)


def _displays_have_separate_spaces() -> bool:
    """AppKit's `NSScreen.screensHaveSeparateSpaces`."""
    try:
        runtime = ctypes.CDLL("/usr/lib/libobjc.A.dylib")
    except OSError:
        return False
    pointer = ctypes.c_void_p
    runtime.objc_getClass.restype = runtime.sel_registerName.restype = pointer
    send = ctypes.CFUNCTYPE(ctypes.c_bool, pointer, pointer)(("objc_msgSend", runtime))
    question = runtime.sel_registerName(b"screensHaveSeparateSpaces")
    return bool(send(runtime.objc_getClass(b"NSScreen"), question))
