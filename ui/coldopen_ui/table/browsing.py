"""Looking away from the present, on a table that holds more than it can show.

A layout names the place that each way leads to, and draws whichever place is being looked at.
"""

from enum import Enum, auto
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent

LOOK: Final = "look:"
"""Starts the target of a spot that leads to a place. The present is the place ""."""
_NOTCH: Final = 120


class Way(Enum):
    BACK = auto()
    ON = auto()
    FAR_BACK = auto()
    FAR_ON = auto()
    FIRST = auto()
    LAST = auto()


KEYS: Final[dict[int, Way]] = {
    Qt.Key.Key_Up: Way.BACK,
    Qt.Key.Key_Down: Way.ON,
    Qt.Key.Key_PageUp: Way.FAR_BACK,
    Qt.Key.Key_PageDown: Way.FAR_ON,
    Qt.Key.Key_Home: Way.FIRST,
    Qt.Key.Key_End: Way.LAST,
}


def target_at(place: str) -> str:
    """A place is a thing's target, with a page after a slash if it needs one."""
    return place.partition("/")[0]


class Wheel:
    """A touchpad sends a notch in many small pieces."""

    def __init__(self) -> None:
        self._turned = 0

    def ways(self, event: QWheelEvent) -> list[Way]:
        across, down = event.angleDelta().x(), event.angleDelta().y()
        self._turned += down if abs(down) >= abs(across) else across
        notches = int(self._turned / _NOTCH)
        self._turned -= notches * _NOTCH
        return [Way.BACK if notches > 0 else Way.ON] * abs(notches)
