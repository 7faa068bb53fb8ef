"""The commands that have a function key, and how this system writes keys."""

import sys
from enum import Enum

from PySide6.QtGui import QKeyEvent, QKeySequence

_MAC_SIGNS = (("Ctrl+Shift+", "⇧⌘"), ("Ctrl+", "⌘"), ("Shift+", "⇧"), ("Alt+", "⌥"))


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def chord(keys: str) -> str:
    """Words with keys in them, as this system writes those."""
    for name, sign in _MAC_SIGNS if on_a_mac() else ():
        keys = keys.replace(name, sign)
    return keys


class Shortcut(Enum):
    """Each has a chord too, since a laptop's function keys may only work its sound and screen."""

    RULES = "F1", "Ctrl+Shift+K"
    PEEK = "F2", "Ctrl+G"
    POKER_HANDS = "F3", "Ctrl+Shift+H"
    WRITE = "F4", "Ctrl+J"
    DISPLAY = "F5", "Ctrl+D"
    NEXT_AREA = "F6", "Ctrl+Shift+J"
    BLANK = "F7", "Ctrl+B"
    PAUSE = "F8", "Ctrl+P"
    IDEA = "F9", "Ctrl+I"
    TALK = "F10", "Ctrl+T"
    MUTE = "F12", "Ctrl+Shift+M"

    @property
    def keys(self) -> tuple[str, str]:
        """The one that suits this system is first, which is the one that a menu shows."""
        key, held = self.value
        return (held, key) if on_a_mac() else (key, held)

    @property
    def hint(self) -> str:
        return chord(self.keys[0])

    @property
    def in_full(self) -> str:
        """Many a PC's function keys need Fn too, so its owner is told of both."""
        return self.hint if on_a_mac() else " or ".join(self.keys)

    def matches(self, event: QKeyEvent) -> bool:
        return QKeySequence(event.keyCombination()) in map(QKeySequence, self.keys)
