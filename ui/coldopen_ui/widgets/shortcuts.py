"""Which keys type and which command, and how this system writes them."""

import sys
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_MAC_SIGNS = (("Ctrl+Shift+", "⇧⌘"), ("Ctrl+", "⌘"), ("Shift+", "⇧"), ("Alt+", "⌥"))
_Held = Qt.KeyboardModifier
_NEVER_TYPED = range(Qt.Key.Key_Escape, Qt.Key.Key_F35 + 1)
"""A Mac gives arrows and function keys a character."""
GO_ON = "Ctrl+Enter"
"""It makes the gold move, or sends the open form."""
MOVE_KEYS = "1234567890J"
"""With Ctrl. One step of The Hangover has more moves than there are digits."""


def on_a_mac() -> bool:
    return sys.platform == "darwin"


def chord(keys: str) -> str:
    """Words with keys in them, as this system writes those."""
    for name, sign in _MAC_SIGNS if on_a_mac() else ():
        keys = keys.replace(name, sign)
    return keys


def move_key(digit: str) -> str:
    """A move's key. No layout types with it, and every layout has the digits."""
    return chord(f"Ctrl+{digit}")


def digit_of(key: QKeyEvent) -> str:
    return chr(key.key()) if Qt.Key.Key_0 <= key.key() <= Qt.Key.Key_9 else ""


def move_key_of(key: QKeyEvent) -> str:
    return next((each for each in MOVE_KEYS if ord(each) == key.key()), "")


def peek_modifier() -> Qt.KeyboardModifier:
    """With a digit it peeks for that player. A Mac types with Option, so there it is Control."""
    return _Held.MetaModifier if on_a_mac() else _Held.AltModifier


def peek_key(which: str) -> str:
    return f"⌃{which}" if on_a_mac() else f"Alt+{which}"


def is_typed(key: QKeyEvent) -> bool:
    """Whether it is a character of someone's words. Windows reports AltGr as Ctrl and Alt."""
    held = key.modifiers() & (_Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier)
    alt_gr = _Held.AltModifier if on_a_mac() else _Held.ControlModifier | _Held.AltModifier
    control = not key.text() or key.text()[0] < " " or key.text() == "\x7f"
    return not control and key.key() not in _NEVER_TYPED and (not held or held == alt_gr)


class Shortcut(Enum):
    """Each has a chord too, since a laptop's function keys may only work its sound and screen."""

    RULES = "F1", "Ctrl+Shift+K"
    PEEK = "F2", "Ctrl+G"
    POKER_HANDS = "F3", "Ctrl+Shift+H"
    DISPLAY = "F5", "Ctrl+D"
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
