"""Setup says why a pack cannot be used, however it got there."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from coldopen.storage.folders import stories_folder
from tests.ui.test_window import drop

MISSION = 'game = "dtyb"\ntitle = "Głęboka woda"\n[[objectives]]\ngoal = "Zatopić łódź"\n'


@pytest.fixture
def chooser(app):
    app.press(app.window.start.play_buttons["dtyb"])
    return app.window.setup.pack


def test_a_pack_that_is_dropped_twice_is_listed_once(app, chooser, tmp_path):
    path, stock = tmp_path / "ours.toml", chooser.box.count()
    path.write_bytes(MISSION.encode("utf-16"))
    drop(app, path)
    drop(app, path)
    assert (chooser.box.currentText(), chooser.box.count()) == ("Głęboka woda", stock + 1)
    assert not chooser.warning.isVisible()
    assert not chooser.unlisted.isVisible()


def test_a_shelved_pack_in_a_code_page_says_how_to_get_it_back(app):
    """The first release copied such a file to the stories folder as it was."""
    stories_folder().mkdir(parents=True, exist_ok=True)
    path = stories_folder() / "ours.toml"
    path.write_bytes(MISSION.encode("cp1250"))
    path.with_name("._ours.toml").write_bytes(b"\0\5\x16\7")
    app.press(app.window.start.play_buttons["dtyb"])
    chooser = app.window.setup.pack
    assert chooser.unlisted.isVisible()
    assert chooser.unlisted.text().startswith("Not listed: ours.toml, line 2")
    assert chooser.unlisted.text().endswith("UTF-8.")
    path.write_text(MISSION, "utf-8")
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    assert chooser.box.findText("Głęboka woda") >= 0
    assert not chooser.unlisted.isVisible()


def test_a_pack_is_read_again_on_coming_back_from_the_editor(app, chooser, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('game = "dtyb"\ntitle = "Draft"')
    chooser.use(path)
    assert not chooser.warning.isVisible()
    path.write_bytes(MISSION.encode("cp1250"))
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    assert "UTF-8" in chooser.warning.text()
    path.write_text(MISSION, "utf-8")
    QApplication.sendEvent(app.window, QEvent(QEvent.Type.WindowActivate))
    assert chooser.box.currentText() == "Głęboka woda (ours.toml)"
    assert not chooser.warning.isVisible()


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
