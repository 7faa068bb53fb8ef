"""A window's place on the desktop, as text for the settings."""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget


def saved_geometry(window: QWidget) -> str:
    return bytes(window.saveGeometry().toBase64().data()).decode()


def restore_geometry(window: QWidget, place: str) -> bool:
    """Qt brings it back on to a screen if its own has gone."""
    return window.restoreGeometry(QByteArray.fromBase64(place.encode(errors="ignore")))
