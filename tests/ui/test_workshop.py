"""The workshop, from the start screen to setup."""

import errno
import os

import pytest
from PySide6.QtWidgets import QApplication

from coldopen.games import GAMES
from coldopen.games.dtyb.mission import Mission
from coldopen.games.hangover.pack import HangoverPack
from coldopen.packs.reading import read_pack
from coldopen.storage.folders import stories_folder
from tests.ui.driver import CONTROL, Key
from tests.ui.test_window import drop


def begin(app, button):
    app.press(app.window.start.workshop)
    app.press(app.button(button))
    return app.window.workshop.editor


def first_card(editor, section):
    return next(iter(editor.board.sections[section].cards.values())).boxes


def saved(model):
    (path,) = stories_folder().glob("*.toml")
    return read_pack(path, model)


@pytest.mark.thorough
def test_a_mission_is_written_backwards_and_played(app):
    editor = begin(app, "Write a mission")
    app.type("Take the key\nReach the yacht\n")
    assert "“Reach the yacht”" in QApplication.focusWidget().accessibleName()
    app.fill_in(first_card(editor, "top")["title"], "Deep Water")
    app.fill_in(first_card(editor, "objectives")["twist"], "It has sai")
    app.qtbot.waitUntil(lambda: not editor._draft.unsaved)
    assert saved(Mission).objectives[0].twist == "It has sai"
    app.type("led.")
    app.press(app.button("Play it"))
    assert app.window.setup.pack.box.currentText() == "Deep Water"
    for box, name in zip(app.window.setup.names, ("Ann", "Bo"), strict=False):
        app.fill_in(box, name)
    app.press(app.window.setup.start)
    plan = [(each.goal, each.twist) for each in app.story.own_pack(0).objectives]
    assert plan == [("Reach the yacht", "It has sailed."), ("Take the key", "")]


def test_a_pasted_column_fills_a_table_and_playing_again_remembers_the_pack(app, new_story):
    stock = read_pack(GAMES["hangover"].packs[0], HangoverPack)
    editor = begin(app, "Edit a copy: Annual Leave")
    rows = [f"Errand {number}" for number in range(13)]
    QApplication.clipboard().setText("\r\n".join(["Task", *rows, ""]))
    for table in ("task", "holiday"):
        app.reach(first_card(editor, f"tables.{table}")["5"])
        app.key(Key.Key_V, CONTROL)
    app.key(Key.Key_Z, CONTROL)
    app.fill_in(first_card(editor, "costs")["twist"], "12")
    app.key(Key.Key_Escape)
    assert app.button("Edit: Annual Leave, a copy")
    pack = saved(HangoverPack)
    assert pack.tables == stock.tables.model_copy(update={"task": tuple(rows)})
    assert pack.costs == stock.costs.model_copy(update={"twist": 12})

    app.open(new_story("hangover", pack=next(stories_folder().glob("*.toml"))))
    app.window.play_again("hangover")
    assert app.window.setup.pack.box.currentText() == "Annual Leave, a copy"


@pytest.mark.thorough
def test_a_full_disk_is_said_and_the_window_stays_until_the_work_is_saved(app, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    editor = begin(app, "Write a mission")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        app.type("Take the key\n")
        assert not app.window.close()
        assert "the disk is full" in app.dialog().text
        app.dialog().reject()
    assert editor.warning.isVisible()
    assert app.window.close()
    assert saved(Mission).objectives[0].goal == "Take the key"


def test_a_pack_dropped_even_on_a_text_box_in_play_joins_the_list(app, new_story, tmp_path):
    path = tmp_path / "from a friend" / "heist.toml"
    path.parent.mkdir()
    path.write_text('# by Ola\ngame = "dtyb"\ntitle = "Heist"')
    app.open(new_story("agent-down"))
    for _ in range(2):
        drop(app, path, on=app.screen.composer.box)
        assert "“Heist” is on the list" in app.dialog().heading
        app.dialog().reject()
    assert app.screen.composer.box.text() == ""
    assert [each.read_text() for each in stories_folder().glob("*.toml")] == [path.read_text()]
    path.write_text("milk")
    drop(app, path)
    assert "heist.toml, line 1" in app.dialog().text
