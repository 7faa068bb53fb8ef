"""The window round the table: setup, replay, files, settings and crashes."""

import json
import subprocess
import sys
from random import Random

import pytest
from PySide6.QtCore import QEvent, QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen_ui.shell.crashes import CrashGuard, log_path
from coldopen_ui.system import settings
from coldopen_ui.system.settings import Settings, SettingValues
from tests.ui.driver import CONTROL, NOTHING, Key


def test_the_start_screen_loads_no_rules():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from coldopen_ui.shell.main import MainWindow, Settings
app = QApplication([])
window = MainWindow(Settings())
window.show()
app.processEvents()
print(sorted({"pydantic", "aiohttp", "jinja2", "docx", "wakepy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_launch_paints_before_it_loads_what_the_first_click_needs():
    script = """
import builtins, sys
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from coldopen_ui.cli import main

def watch():
    app = QApplication.instance()
    (window,) = [widget for widget in app.topLevelWidgets() if widget.isVisible()]
    print(window.start.isVisible(), bool(app.styleSheet()), "pydantic" in sys.modules)
    while "coldopen_ui.screens.play" not in sys.modules:
        app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    print("coldopen_ui.screens.setup" in sys.modules, builtins.__import__ is importer)

importer, QApplication.exec = builtins.__import__, staticmethod(watch)
main([])
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60)
    assert said.splitlines() == ["True True False", "True True"]


@pytest.mark.parametrize(
    ("names", "message"),
    [(["A", "", "C"], "Player 2’s name cannot be empty"), (["A", "B", "a"], "cannot both be")],
)
def test_setup_refuses_bad_names_and_keeps_what_was_typed(app, names, message):
    app.set_up("agent-down", names)
    setup = app.window.setup
    assert message in setup.problem.text()
    assert [box.text() for box in setup.names[:3]] == names


def test_the_list_of_names_grows_as_it_is_typed_and_an_empty_seat_is_nobody(app):
    app.press(app.window.start.play_buttons["dtyb"])
    setup, rows = app.window.setup, []
    for box, name in zip(setup.names, "ABCDE", strict=True):
        app.fill_in(box, name)
        rows.append(sum(box.isVisible() for box in setup.names))
    assert rows == [2, 3, 4, 5, 5]
    for emptied in (0, 2):
        app.fill_in(setup.names[emptied], "")
    app.press(setup.start)
    assert "Player 1’s name cannot be empty" in setup.problem.text()  # nobody is made Control
    app.fill_in(setup.names[0], "A")
    app.press(setup.start)
    assert app.story.players == ["A", "B", "D", "E"]


def test_a_pasted_list_of_names_takes_a_seat_for_each(app, qapp):
    app.press(app.window.start.play_buttons["dtyb"])
    setup = app.window.setup
    for pasted, problem in (("A\r\n\r\nB \nC\n", ""), ("D\nE\nF", "seats 5 players at most")):
        qapp.clipboard().setText(pasted)
        app.key(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
        assert problem in setup.problem.text()
        app.type("\n")
    assert [box.text() for box in setup.names] == [*"ABCDE"]


def test_house_rules_are_folded_away_and_reach_the_story(app):
    app.press(app.window.start.play_buttons["agent-down"])
    setup = app.window.setup
    assert not setup.rules["blind_memories"].isVisible()
    app.press(setup.unfold)
    app.press(app.button("Blind memories"))
    for box, name in zip(setup.names, "ABCD", strict=False):
        app.fill_in(box, name)
    app.type("\n\n")
    assert app.story.rules.options.blind_memories


def test_a_closed_story_is_left_alone_while_its_screen_waits_to_be_deleted(app):
    app.set_up("dtyb", 2)
    story = app.story
    app.window.go_home()
    app.settings.set(four_colours=True)  # an exception in any slot fails the test
    assert story.file.closed


def test_setup_remembers_the_last_group(app):
    app.set_up("agent-down", ["Mara", "Ines", "Tom"])
    app.quit()
    app.launch()
    app.press(app.window.start.play_buttons["dtyb"])
    assert [b.text() for b in app.window.setup.names if b.text()] == ["Mara", "Ines", "Tom"]


def drop(app, path, on=None):
    """Through the native window, as the desktop sends it."""
    carried, on = QMimeData(), on or app.window
    carried.setUrls([QUrl.fromLocalFile(path)])
    carried.setText(str(path))
    action, button = Qt.DropAction.CopyAction, Qt.MouseButton.LeftButton
    at = QPointF(on.mapTo(app.window, on.rect().center()))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(at, action, carried, button, NOTHING)
        QApplication.sendEvent(app.window.windowHandle(), event)
        assert event.isAccepted()


def test_a_dropped_story_opens_and_a_dropped_stranger_leaves_it_open(app, new_story, tmp_path):
    story = new_story("agent-down")
    story.close()
    drop(app, story.path)
    (tmp_path / "list.txt").write_text("milk")
    drop(app, tmp_path / "list.txt")
    assert "list.txt is not a Cold Open story" in app.dialog().text
    assert app.story.path == story.path


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_steps_and_scrubs_with_the_journal_and_changes_nothing(app, new_story, game):
    story = new_story(game, 3)
    play_out(story, Random(1), steps=20)
    story.narrate(0, "The last word")
    cues = [story.view(None, step).cue for step in range(21)]
    story.close()
    before = story.path.read_bytes()
    app.window.replay_file(story.path)
    replay = app.window.replay
    for key, step in ((Key.Key_Right, 1), (Key.Key_End, 20), (Key.Key_Left, 19), (Key.Key_Home, 0)):
        app.key(key)
        assert replay.table.accessibleName() == cues[step]
        assert ("The last word" in replay.journal.page.toPlainText()) == (step == 20)
    app.key(Key.Key_Escape)
    assert app.window.start.isVisible()
    assert story.path.read_bytes() == before


def test_an_unexpected_exception_is_logged_without_its_words_and_play_goes_on(app, monkeypatch):
    app.set_up("agent-down", 3)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    CrashGuard(app.window)
    typed = "a secret " + "passage"
    with monkeypatch.context() as broken:
        broken.setattr(app.story.rules, "play", lambda *_: {}[typed])
        gold = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, CONTROL)
        QApplication.postEvent(QApplication.focusWidget(), gold)
        loop = QEventLoop()  # as in the app, where no Python caller could catch it
        QTimer.singleShot(0, loop.quit)
        loop.exec()
    assert str(log_path()) in app.dialog().text
    assert "KeyError" in log_path().read_text()
    assert typed not in log_path().read_text()
    app.dialog().reject()
    app.activate()
    app.go_on()
    assert app.story.step == 1


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("game", GAMES)
def test_every_screen_fits_a_small_laptop(app, game, text_size):
    app.settings.set(text_size=text_size)
    sizes = [app.window.minimumSizeHint()]
    app.press(app.window.start.play_buttons[game])
    sizes.append(app.window.layout().minimumSize())
    app.window.go_home()
    app.set_up(game, [f"{n} {'W' * 58}" for n in range(GAMES[game].players[-1])])
    sizes.append(app.window.layout().minimumSize())
    assert all(size.width() <= 1280 and size.height() <= 680 for size in sizes), sizes


@pytest.mark.parametrize("game", GAMES)
def test_every_control_has_a_name_and_no_label_reads_markup(app, game):
    app.set_up(game, 3)
    app.key(Key.Key_Comma, CONTROL)
    app.dialog()
    for button in app.window.findChildren(QAbstractButton):
        if button.isVisible() and type(button).__name__ != "QToolButton":  # Qt's own
            assert button.text() or button.accessibleName()
    formats = {label.textFormat() for label in app.window.findChildren(QLabel)}
    assert formats == {Qt.TextFormat.PlainText}


def test_settings_and_the_windows_size_outlive_a_restart(app):
    app.key(Key.Key_Comma, CONTROL)
    app.press(app.button("Four-colour suits", app.dialog()))
    app.window.resize(930, 580)
    app.quit()
    app.launch()
    assert app.settings.now.four_colours
    assert app.settings.now.window_place


@pytest.mark.only_on("linux")
def test_one_menu_item_adds_the_desktop_entry_and_then_removes_it(app, tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    action = app.window.commands.desktop
    for words, entries in (("Add to", 1), ("Remove from", 0)):
        action.parent().aboutToShow.emit()
        assert action.text().startswith(words)
        action.trigger()
        app.dialog().reject()
        assert len(list(tmp_path.rglob("*.desktop"))) == entries


def stored(contents):
    settings.folder().mkdir()
    (settings.folder() / "settings.json").write_bytes(contents)
    return Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_setting_falls_back_alone_and_a_newer_one_is_kept(qapp, encoding):
    values = {"text_size": 9000, "margin": "wide", "mirrored": True, "from_later": [1]}
    read = stored(json.dumps(values).encode(encoding))
    assert read.now == SettingValues(mirrored=True)
    assert "cannot use its “text_size” and “margin”." in read.problem
    read.set(margin=3)
    assert json.loads((settings.folder() / "settings.json").read_text())["from_later"] == [1]
    assert not Settings().problem


@pytest.mark.parametrize("contents", [b"{", b"[]", b"\xff\xfe\x00"])
def test_unreadable_settings_are_set_aside(qapp, contents):
    read = stored(contents)
    assert read.now == SettingValues() and "settings.unreadable" in read.problem
    assert (settings.folder() / "settings.unreadable").read_bytes() == contents
