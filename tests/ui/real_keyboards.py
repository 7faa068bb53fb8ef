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
    keyboard.press("c")
    until(lambda: story.step == step + 1)
    keyboard.press("ctrl+z")
    until(lambda: story.step == step)
    for keys, seat in (("ctrl+1", 0), ("ctrl+2", 1), ("ctrl+g", play.peek_button.seat)):
        keyboard.down(keys)
        until(lambda seat=seat: play.peek.seat == seat)
        keyboard.up(keys)
        until(lambda: play.peek.seat is None)
    keyboard.press("ctrl+j")
    until(play.composer.box.hasFocus)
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


def in_a_scene(window, keyboard):
    dispatcher, bar = window.play.dispatcher, window.play.bar
    keyboard.press("shift+r")
    until(lambda: dispatcher.form and dispatcher.form.offer.id == "call")
    keyboard.press("esc")
    until(lambda: not dispatcher.form)
    window.play.setFocus()
    chosen = []
    entries = [BarItem(f"Move {n}", partial(chosen.append, n)) for n in range(1, 10)]
    bar.offer([entries[0], BarItem("A menu", children=tuple(entries))])
    for key in "126":
        keyboard.press(key)
    until(lambda: chosen == [1, 6] and window.play.hasFocus())
    window.controller.settled.emit()


def main(folder, *layouts):
    app, failures = QApplication([]), []
    sys.excepthook = lambda *error: (failures.append(error), sys.__excepthook__(*error))
    theme.apply()
    paths = [Path(folder) / f"{game}.coldopen" for game in ("hangover", "dtyb")]
    for path in paths:
        Story.create(path, Setup(path.stem, ["A", "B", "C"], seed=1)).close()
    window = launch(paths[0])
    to_the_betting(window)
    for layout in layouts:
        print("Layout:", layout, file=sys.stderr)
        at_poker(window, Keyboard(layout), layout)
    window.open_story(paths[1])
    to_the_betting(window)  # here "call" is the call for a roll
    for layout in layouts:
        print("Layout:", layout, file=sys.stderr)
        in_a_scene(window, Keyboard(layout))
    window.close()
    app.processEvents()
    assert not failures


if __name__ == "__main__":
    main(*sys.argv[1:])
