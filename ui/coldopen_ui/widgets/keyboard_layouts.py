"""Make chords, and the letters and digits of a real card, work on any keyboard layout.

A key that types a Latin letter is that letter, wherever the layout puts it. A key of another
script is the letter in its place on a US keyboard, and the top row is always the digits.
"""

import sys
import unicodedata

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

_Held = Qt.KeyboardModifier
_PC_ROWS = {2: "1234567890", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm,"}
_PC = {first + n: key for first, keys in _PC_ROWS.items() for n, key in enumerate(keys)}
"""By scan code. X11 and Wayland add 8."""
_MAC = dict(enumerate("asdfhgzxcv bqweryt123465 97 80 ou ip lj k  , nm"))
"""By virtual key code."""
_PUNCTUATION = ",.;:'\"<>?"
"""AZERTY, Dvorak and their kind have these among the letters, and the letter somewhere else."""
_NO_OTHER_PLACE = {("w", "'"), ("q", ";"), ("q", ":")}  # Hebrew and Greek
_DEAD_KEYS = range(Qt.Key.Key_Dead_Grave, Qt.Key.Key_Dead_Longsolidusoverlay + 1)


def us_key(event: QKeyEvent) -> str:
    """What a US keyboard has in the place of this key, if that is a letter, digit or comma."""
    if sys.platform == "darwin":
        code = event.nativeVirtualKey()  # 0 is A, and also what an event without a code has
        return _MAC.get(code, "").strip() if code or event.key() > 127 else ""
    return _PC.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")


def stands_for(typed: str, place: str, shifted: bool) -> str:
    """The character that a key counts as, or nothing if it is just what it types."""
    if typed.isascii() and typed.isalnum():
        return ""
    if place.isdigit():
        return "" if shifted and not typed.isdigit() else place
    if typed and unicodedata.name(typed[0], "").startswith("LATIN"):
        return ""
    if typed and typed in _PUNCTUATION and (place, typed) not in _NO_OTHER_PLACE:
        return ""
    return "" if place == typed else place


def in_latin(event: QKeyEvent) -> QKeyEvent | None:
    """The event that a US keyboard would have sent, if that should take this one's place."""
    held, key = event.modifiers(), event.key()
    if event.type() == QEvent.Type.ShortcutOverride or not (place := us_key(event)):
        return None
    control = bool(held & (_Held.ControlModifier | _Held.MetaModifier))
    alt = bool(held & _Held.AltModifier)
    if alt and (control or sys.platform == "darwin"):  # AltGr and Option type characters
        return None
    typed = event.text()
    if control or alt or not typed.isprintable() or not typed:
        if key >= Qt.Key.Key_Escape and key not in _DEAD_KEYS:
            return None
        typed = chr(key).lower() if 0 < key <= sys.maxunicode else ""
    shifted = bool(held & _Held.ShiftModifier)
    if not (meant := stands_for(typed, place, shifted)):
        return None
    text = "" if control else meant.upper() if shifted else meant
    return QKeyEvent(event.type(), ord(meant.upper()), held, text, event.isAutoRepeat())
