"""A window's size and place on the desktop."""

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtWidgets import QApplication, QWidget

_FRAME = QSize(16, 40)  # enough for any desktop's borders and title bar


def screen_size(window: QWidget | None) -> QSize:
    """Less any task bar. With no window, the main screen's."""
    return (window.screen() if window else QApplication.primaryScreen()).availableSize()


def room_for(window: QWidget) -> QSize:
    """The largest that a window can be, with all of it on its screen."""
    return screen_size(window) - _FRAME


def saved_geometry(window: QWidget) -> str:
    """As text, for the settings."""
    return bytes(window.saveGeometry().toBase64().data()).decode()


def restore_geometry(window: QWidget, place: str) -> bool:
    """Qt brings it back on to a screen if its own has gone."""
    return window.restoreGeometry(QByteArray.fromBase64(place.encode(errors="ignore")))
