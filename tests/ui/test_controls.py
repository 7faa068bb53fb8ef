"""The top bar, the menus, setup's roles, the story's title, and the display on one screen."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen_ui.screens.seat_grips import SeatGrip
from tests.ui.controls import in_sight
from tests.ui.driver import ALT, Key
from tests.ui.test_gestures import betting  # noqa: F401


def listed(menu):
    return [action.text() for action in menu.actions()]


def test_the_top_bar_has_two_buttons_and_says_what_is_switched_on(betting):  # noqa: F811
    commands = betting.window.commands
    assert [
        name for name in in_sight(betting.window) if name in ("Undo", "Pause (F8)", "Mute")
    ] == [
        "Undo",
        "Pause (F8)",
    ]
    assert listed(commands.menus) == ["&Story", "&Table", "&Help"]
    for action in (commands.display, commands.mute):
        assert action in commands.top_bar.room.menu().actions()
        action.trigger()
    assert commands.top_bar.switched_on.text() == "Display: on · Muted"


def test_ordinary_things_are_in_the_table_menu_and_only_corrections_overrule(app, new_story):
    story = new_story("hangover")
    while story.view(None).step != "between":
        play_out(story, Random(1), story.step + 1)
    app.open(story)
    commands = app.window.commands
    for _ in range(2):
        commands.table.aboutToShow.emit()
    for words in (
        "Add a player",
        "Let a player sit out",
        "Play with real cards",
        "Wrap this phase up",
    ):
        assert listed(commands.table).count(f"{words}…") == 1
    assert listed(commands.overrides) == ["Correct a player’s chips…"]
    assert "Add a player" not in in_sight(app.window)


@pytest.mark.parametrize("mouse", [True, False])
def test_a_name_is_moved_to_another_role(app, mouse):
    app.press(app.window.start.play_buttons["agent-down"])
    app.type("Mara\nInes\nTom")
    setup = app.window.setup
    if mouse:
        grip = setup.findChildren(SeatGrip)[2]
        over = grip.mapFromGlobal(setup.names[0].mapToGlobal(QPoint(40, 10)))
        QTest.mousePress(grip, Qt.MouseButton.LeftButton)
        QTest.mouseMove(grip, over)
        QTest.mouseRelease(grip, Qt.MouseButton.LeftButton, pos=over)
    else:
        app.key(Key.Key_Up, ALT)
        app.key(Key.Key_Up, ALT)
    app.press(setup.start)
    assert app.story.players == (["Tom", "Ines", "Mara"] if mouse else ["Tom", "Mara", "Ines"])


def test_names_that_are_typed_replace_the_last_groups_and_enter_keeps_one(app):
    app.settings.set(last_players="Mara\nInes\nTom")
    app.press(app.window.start.play_buttons["hangover"])
    app.type("Ada\n\nBen\n\n")
    assert app.story.players == ["Ada", "Ines", "Ben"]


def test_names_outlast_esc_and_going_back_for_another_game(app):
    app.press(app.window.start.play_buttons["hangover"])
    app.type("Ada\nBen\nCy")
    app.key(Key.Key_Escape)
    assert app.window.setup.isVisible()
    app.press(app.button("Back"))
    app.press(app.window.start.play_buttons["agent-down"])
    app.press(app.window.setup.start)
    assert app.story.players == ["Ada", "Ben", "Cy"]


def test_the_end_asks_for_the_title_and_an_emptied_box_gives_the_old_one_back(app):
    app.set_up("agent-down", 3)
    title, working = app.screen.title, app.story.title
    assert title.isHidden() and working.startswith("Agent Down, ")
    app.make(None, "end_story")
    assert title.isVisible() and app.screen.composer.box.hasFocus()
    app.fill_in(title.box, "x" * 61)
    assert "60" in title.problem.text()
    app.fill_in(title.box, "")
    assert app.story.title == working
    app.type("The <b>Last</b> Train\n\n")
    assert app.story.title == app.window.commands.top_bar.title.text() == "The <b>Last</b> Train"
    assert not app.dialogs()


@pytest.mark.parametrize("game", GAMES)
def test_on_one_screen_the_display_leaves_the_moves_and_the_keys_free(app, game, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1366, 768))
    app.set_up(game, 3)
    screen = app.screen
    for _ in range(2):
        app.key(Key.Key_F5)
        display = app.window.display.window
        for part in (screen.bar, screen.composer, screen.journal, screen.table):
            assert not display.geometry().intersects(QRect(part.mapToGlobal(QPoint()), part.size()))
        display.move(screen.bar.mapToGlobal(QPoint()) - QPoint(0, 100))  # and it is remembered
        app.activate()
        app.key(Key.Key_F5)
