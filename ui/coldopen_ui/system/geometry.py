"""A window's place on the desktop, as text for the settings."""

from PySide6.QtCore import QByteArray
from PySide6.QtWidgets import QWidget


def place_of(window: QWidget) -> str:
    return bytes(window.saveGeometry().toBase64().data()).decode()


def put_back(window: QWidget, place: str) -> bool:
    """Qt brings it back on to a screen if its own has gone."""
    return window.restoreGeometry(QByteArray.fromBase64(place.encode(errors="ignore")))
