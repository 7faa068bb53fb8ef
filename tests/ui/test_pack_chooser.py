"""Setup says when a pack's encoding is a guess, however the pack got there."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.ui.test_window import drop

MISSION = 'game = "dtyb"\ntitle = "Głęboka woda"\n[[objectives]]\ngoal = "Zatopić łódź"\n'


@pytest.fixture
def chooser(app):
    app.press(app.window.start.play_buttons["dtyb"])
    return app.window.setup.pack


def test_a_dropped_pack_shows_how_its_public_words_came_out(app, chooser, tmp_path):
    path, stock = tmp_path / "ours.toml", chooser.box.count()
    path.write_bytes(MISSION.encode("cp1250"))
    drop(app, path)
    drop(app, path)
    assert (chooser.box.currentText(), chooser.box.count()) == ("Głęboka woda", stock + 1)
    assert chooser.warning.isVisible()
    assert "guess: Central European (Windows-1250)" in chooser.warning.text()
    assert "“Głęboka”" in chooser.warning.text()
    assert "łódź" not in chooser.warning.text()
    chooser.box.setCurrentIndex(0)
    assert not chooser.warning.isVisible()


def test_a_pack_is_read_again_on_coming_back_from_the_editor(app, chooser, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('game = "dtyb"\ntitle = "Draft"')
    chooser.use(path)
    assert not chooser.warning.isVisible()
    path.write_bytes(MISSION.encode("cp1250"))
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    assert chooser.box.currentText() == "Głęboka woda (ours.toml)"
    assert "a guess" in chooser.warning.text()


def test_the_length_follows_the_mission(app, chooser, tmp_path):
    assert app.window.setup._length.text() == "About 1½ hours"
    path = tmp_path / "ours.toml"
    path.write_text(MISSION, encoding="utf-8")
    chooser.use(path)
    assert app.window.setup._length.text() == "About 30 minutes"


def test_house_rules_that_open_below_the_edge_are_brought_into_sight(app):
    app.press(app.window.start.play_buttons["hangover"])
    setup = app.window.setup
    app.press(setup.unfold)
    app.qtbot.waitUntil(lambda: not setup.rules["decks"].visibleRegion().isEmpty())
    assert not setup.unfold.visibleRegion().isEmpty()
