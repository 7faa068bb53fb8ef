"""Scenes for test_keyboards.py: real layouts and key presses, on an X server."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.moves.bar import BarItem
from coldopen_ui.widgets import theme
from tests.ui.two_screens import launch, to_the_betting, until, xdotool

# X key codes, which name a place on the keyboard and are the same in every layout.
ROWS = {10: "1234567890", 24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}
US = {key: first + n for first, keys in ROWS.items() for n, key in enumerate(keys)}
US |= {"ctrl": 37, "shift": 50, "alt": 64, "esc": 9, "/": 61, ";": 47}
PRINTED = {
    "fr": {"a": "q", "q": "a", "z": "w", "w": "z"},
    "de": {"z": "y", "y": "z"},
    "cz": {"z": "y", "y": "z"},
    "us(dvorak)": dict(zip("cgjpzrtsh", "iucr/ok;j", strict=True)),
}
"""Where a layout has a letter that it has moved."""


class Keyboard:
    def __init__(self, layout):
        # The app is a client of the server too, and must hear of the change before the next key.
        subprocess.run(["setxkbmap", layout], check=True)
        self._moved = PRINTED.get(layout, {})
        self.press("shift")

    def _codes(self, keys):
        return [f"0{US[self._moved.get(key, key)]}" for key in keys.split("+")]

    def _words(self, verb, codes):
        return [word for code in codes for word in (verb, code)]

    def down(self, keys):
        xdotool(*self._words("keydown", self._codes(keys)))

    def up(self, keys):
        xdotool(*self._words("keyup", reversed(self._codes(keys))))

    def press(self, keys):
        codes = self._codes(keys)
        xdotool(*self._words("keydown", codes), *self._words("keyup", reversed(codes)))


def at_poker(window, keyboard, layout):
    story, play = window.controller.story, window.play
    step = story.step
    keyboard.press("ctrl+1")
    until(lambda: story.step == step + 1)
    keyboard.press("ctrl+z")
    until(lambda: story.step == step)
    for keys, seat in (("alt+1", 0), ("alt+2", 1), ("ctrl+g", play.peek_button.seat)):
        keyboard.down(keys)
        until(lambda seat=seat: play.peek.seat == seat)
        keyboard.up(keys)
        until(lambda: play.peek.seat is None)
    play.bar.buttons[0].setFocus()
    keyboard.press("c")
    keyboard.press("1")
    typed = {"ru": "с1", "ru,us": "с1", "fr": "c&", "il": "ב1", "gr": "ψ1", "cz": "c+", "ara": "ؤ1"}
    until(lambda: play.composer.box.text() == typed.get(layout, "c1"))
    keyboard.press("ctrl+p")
    until(lambda: window.controller.paused)
    window.controller.service.pause(False)
    play.composer.box.setText("")
    play.setFocus()
    keyboard.press("alt+s")
    until(QApplication.activePopupWidget)
    keyboard.press("esc")
    keyboard.press("esc")
    until(play.hasFocus)
    assert story.step == step


def every_digit(window, keyboard):
    chosen, digits = [], "1234567890"
    window.play.bar.offer([BarItem(key, partial(chosen.append, key), key=key) for key in digits])
    for key in digits:
        keyboard.press(f"ctrl+{key}")
    until(lambda: chosen == list(digits))
    window.controller.settled.emit()


def main(folder, *layouts):
    app, failures = QApplication([]), []
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    theme.apply()
    path = Path(folder) / "hangover.coldopen"
    Story.create(path, Setup("hangover", ["A", "B", "C"], seed=1)).close()
    window = launch(path)
    to_the_betting(window)
    for layout in layouts:
        print("Layout:", layout, file=sys.stderr)
        at_poker(window, keyboard := Keyboard(layout), layout)
        every_digit(window, keyboard)
    window.close()
    app.processEvents()
    assert not failures


if __name__ == "__main__":
    main(*sys.argv[1:])
