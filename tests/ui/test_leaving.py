"""Unsaved play is never left without a question, and a fault of ours reaches the log."""

import sys
from random import Random

import pytest
from PySide6.QtWidgets import QFileDialog

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.storage import backups
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen_ui.shell.crashes import CrashGuard, log_path
from tests.pictures.samples import noise
from tests.storage.faults import vanish


@pytest.fixture(params=["an older copy", "removed"])
def unsaved(app, new_story, request):
    """Open at step 9, when another program gets at its file. No write has failed yet."""
    story = new_story("agent-down")
    older = story.path.read_bytes()
    play_out(story, Random(1), 9)
    app.open(story)
    vanish(app.story)
    if request.param != "removed":
        story.path.write_bytes(older)
    yield app.story
    app.window._close_story()


def choose(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


@pytest.mark.parametrize("way", ["go_home", "close"])
def test_leaving_asks_and_can_be_cancelled_or_insisted_on(app, unsaved, way):
    for answer, left in (("Cancel", False), ("Leave anyway", True)):
        getattr(app.window, way)()
        assert app.dialog().heading == "This story is no longer saved"
        app.press(app.button(answer, app.dialog()))
        assert unsaved.file.closed == left
    assert app.window.isVisible() == (way == "go_home")


def test_saving_elsewhere_keeps_all_the_play_and_then_leaves(app, unsaved, tmp_path, monkeypatch):
    choose(monkeypatch, tmp_path / "Safe.coldopen")
    app.window.go_home()
    app.press(app.button("Save it somewhere else…", app.dialog()))
    assert app.window.start.isVisible()
    with Record.read(tmp_path / "Safe.coldopen") as record:
        assert record.step == 9


def test_the_table_is_told_of_photos_that_cannot_be_saved(app, unsaved, tmp_path, monkeypatch):
    choose(monkeypatch, tmp_path / "First.coldopen")
    app.window.save_elsewhere()
    app.window.controller.service.pictures.add_handout(0, noise(1))
    vanish(unsaved)
    backups.discard(unsaved.path)
    choose(monkeypatch, tmp_path / "Second.coldopen")
    app.window.close()
    app.press(app.button("Save it somewhere else…", app.dialog()))
    assert app.dialog().heading == "Saved, but for 1 photo" and app.window.isVisible()
    app.dialog().reject()
    assert not app.window.isVisible()


def test_backing_out_of_the_save_stays_and_lets_the_other_story_go(
    app, unsaved, new_story, monkeypatch
):
    choose(monkeypatch, "")
    app.open(other := new_story("agent-down"))
    app.press(app.button("Save it somewhere else…", app.dialog()))
    assert app.story is unsaved
    Story.open(other.path).close()


def test_a_fault_in_a_view_is_in_the_log_and_offers_no_backup(app, new_story, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    CrashGuard(app.window)
    story = new_story("agent-down")
    monkeypatch.setattr(GAMES["agent-down"].rules, "view", lambda *_: {}["key"])
    app.open(story)
    assert "a fault in Cold Open" in app.dialog().text
    assert "KeyError" in log_path().read_text()
