"""The key that a move shows works on any layout, and no command needs a function key."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from coldopen_ui.widgets import keyboard_layouts, shortcuts
from coldopen_ui.widgets.shortcuts import Shortcut
from tests.packaging.xserver import running, screen
from tests.ui.driver import CONTROL, NOTHING, Key
from tests.ui.test_card_entry import dealing, entered  # noqa: F401
from tests.ui.test_gestures import betting  # noqa: F401

SHIFT = Qt.KeyboardModifier.ShiftModifier
FUNCTION_KEY = re.compile(r"\bF\d+\b")


def test_no_flag_is_inverted():
    """In Python 3.11.7 `~ShiftModifier` holds Ctrl. In 3.11.16 it does not, and no chord played."""
    sources = {
        path: path.read_text("utf-8") for path in Path(shortcuts.__file__).parents[1].rglob("*.py")
    }
    trees = {path.name: ast.walk(ast.parse(text)) for path, text in sources.items() if "~" in text}
    assert len(sources) > 50
    assert [name for name, tree in trees.items() if ast.Invert in map(type, tree)] == []


def test_real_layouts_on_a_real_x_server(tmp_path, thorough):
    layouts = ["ru", "fr", *["ru,us", "de", "cz", "gr", "il", "ara", "us(dvorak)"] * thorough]
    with screen(tmp_path, 1280, 720) as server:
        inside = os.environ | {"DISPLAY": server.name, "QT_QPA_PLATFORM": "xcb"}
        with running(["openbox", "--startup", "echo ready"], env=inside, stdout=-1) as manager:
            assert b"ready\n" in manager.stdout
            command = [sys.executable, "-m", "tests.ui.real_keyboards", str(tmp_path), *layouts]
            done = subprocess.run(command, env=inside, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def key_event(typed, scan_code, virtual_key, held=NOTHING):
    key = ord(typed.upper()[0]) if typed else Key.Key_Dead_Acute
    return QKeyEvent(QEvent.Type.KeyPress, key, held, scan_code, virtual_key, 0, typed)


# What is typed, the key's PC scan code and Mac key code, what is held, and what it counts as.
PRESSES = [
    ("с", 0x2E, 0x08, NOTHING, "c"),
    ("К", 0x13, 0x0F, SHIFT, "R"),
    ("ф", 0x1E, 0x00, NOTHING, "a"),
    ("ь", 0x32, 0x2E, NOTHING, "m"),
    ("&", 0x02, 0x12, NOTHING, "1"),
    ("-", 0x07, 0x16, NOTHING, "6"),
    ("à", 0x0B, 0x1D, NOTHING, "0"),
    ("۵", 0x06, 0x17, NOTHING, "5"),  # Persian
    ("", 0x03, 0x13, NOTHING, "2"),  # a dead key
    ("'", 0x11, 0x0D, NOTHING, "w"),  # Hebrew
    (";", 0x10, 0x0C, NOTHING, "q"),  # Greek
    ("لا", 0x30, 0x0B, NOTHING, "b"),
    ("a", 0x10, 0x0C, NOTHING, None),  # AZERTY
    (",", 0x32, 0x2E, NOTHING, None),
    (".", 0x12, 0x0E, NOTHING, None),  # Dvorak
    ("ğ", 0x12, 0x0E, NOTHING, None),  # Turkish F
    ("!", 0x02, 0x12, SHIFT, None),
    ("@", 0x0B, 0x1D, CONTROL | Qt.KeyboardModifier.AltModifier, None),  # AltGr
]


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_each_systems_codes_name_the_same_places(qapp, monkeypatch, system):
    found = []
    with monkeypatch.context() as faked:
        faked.setattr(sys, "platform", system)
        for typed, pc, mac, held, _ in PRESSES:
            codes = {"linux": (pc + 8, 0), "win32": (pc, 0), "darwin": (0, mac)}[system]
            latin = keyboard_layouts.in_latin(key_event(typed, *codes, held))
            found.append(latin and latin.text())
    assert found == [press[-1] for press in PRESSES]


def test_real_cards_are_typed_in_russian_and_on_azerty(app, dealing, monkeypatch):  # noqa: F811
    places = {"й": "q", "р": "h", "-": "6", "ы": "s"}
    monkeypatch.setattr(keyboard_layouts, "us_key", lambda event: places.get(event.text(), ""))
    app.open(dealing)
    for typed in "йр-ы":
        QApplication.sendEvent(QApplication.focusWindow(), key_event(typed, 0, 0))
    assert entered(app) == ["Qh", "6s"]


def test_every_function_key_has_a_chord_that_nothing_else_has(betting):  # noqa: F811
    keys = [[keys.toString() for keys in action.shortcuts()] for action in betting.window.actions()]
    keys.append(list(Shortcut.PEEK.keys))
    assert not [each for each in keys if each and all(map(FUNCTION_KEY.search, each))]
    every = [key for each in keys for key in each]
    assert len(set(every)) == len(every)
    assert {key for shortcut in Shortcut for key in shortcut.keys} <= set(every)


def test_each_chord_works_while_typing(betting):  # noqa: F811
    chords, given = [QKeySequence(s.value[1]) for s in Shortcut if s is not Shortcut.PEEK], []
    betting.type("Two words")
    betting.key(Key.Key_Home)
    for wanted in chords:
        (action,) = [action for action in betting.window.actions() if wanted in action.shortcuts()]
        action.triggered.disconnect()
        action.triggered.connect(lambda *_, wanted=wanted: given.append(wanted))
        betting.key(wanted[0].key(), wanted[0].keyboardModifiers())
    assert (given, betting.screen.composer.box.text()) == (chords, "Two words")


def test_the_peeks_chord_is_held_like_its_key(betting):  # noqa: F811
    betting.key_down(Key.Key_G, CONTROL)
    assert betting.screen.peek.seat == betting.screen.peek_button.seat is not None
    betting.key_up(Key.Key_Control)  # a Mac may report no release of the letter
    betting.qtbot.waitUntil(lambda: betting.screen.peek.seat is None)


def words_in(window):
    for widget in window.findChildren(QWidget):
        yield from (widget.text(),) if isinstance(widget, QLabel | QAbstractButton) else ()
        yield widget.property("placeholderText") or ""


def test_a_mac_is_shown_chords_in_its_own_signs(app, monkeypatch):
    monkeypatch.setattr(shortcuts, "on_a_mac", lambda: True)
    app.quit()
    app.launch()
    app.press(app.window.start.play_buttons["agent-down"])
    seen = [*words_in(app.window)]
    app.window.go_home()
    app.set_up("hangover", 3)
    app.window.commands.voice.switch_on()
    app.window.commands._keys()
    seen += words_in(app.window)
    assert not [words for words in seen if FUNCTION_KEY.search(words) or "Ctrl" in words]
    assert {"Pause (⌘P)", "⇧⌘K", "⌘G", "Optional. Anyone can also pause, with ⌘P."} <= set(seen)
    assert app.window.commands.pause.shortcut() == QKeySequence("Ctrl+P")
