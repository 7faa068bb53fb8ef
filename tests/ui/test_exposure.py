"""A secret shows only to whoever asked for it. test_screens.py shuts a real lid."""

from random import Random

import pytest
from PySide6.QtCore import QPoint

from coldopen.demo import play_out
from tests.ui.driver import ALT, CONTROL, NOTHING, Key
from tests.ui.test_gestures import LEFT, move_button, offering
from tests.ui.test_play import everything_written, shows_the_secret


@pytest.fixture
def betting(app, new_story):
    app.open(offering(new_story("hangover"), "call"))
    return app


def acting(app):
    return app.story.view(None).acting[0]


def hands_shown(app):
    app.idle()
    written = everything_written(app.window)
    hands = {seat: app.story.view(seat).secrets[0].cards for seat in range(4)}
    return [seat for seat, cards in hands.items() if any(card.name in written for card in cards)]


@pytest.mark.parametrize(("by_number", "mover"), [(False, "mouse"), (True, "phone")])
def test_a_held_peek_outlasts_its_repeats_but_not_a_move(betting, by_number, mover):
    app, seat, step = betting, acting(betting), betting.story.step
    key = (Key.Key_1 + seat, ALT) if by_number else (Key.Key_F2,)
    app.key_down(*key)
    app.repeat(*key)
    assert hands_shown(app) == [seat]
    if mover == "mouse":
        app.press(move_button(app, "Call"))
    else:
        app.screen.controller.service.play(seat, "call")
    app.repeat(*key)
    assert (hands_shown(app), app.story.step) == ([], step + 1)


def test_letting_go_of_alt_first_ends_the_peek_and_makes_no_move(app):
    app.set_up("agent-down", 4)
    app.play_out(Random(1), steps=2)
    app.key_down(Key.Key_1, ALT, "1")
    assert shows_the_secret(app)
    app.key_up(Key.Key_Alt)
    app.repeat(Key.Key_1, NOTHING, "1")
    assert not shows_the_secret(app)
    assert app.story.step == 2


@pytest.mark.parametrize("held", ["button", "card"])
def test_a_held_pointer_that_wanders_back_begins_no_new_peek(betting, held):
    app, seat = betting, acting(betting)
    cards = [button for button in app.screen.table.spots.buttons if button.spot.peek == seat]
    button = app.screen.peek_button if held == "button" else cards[-1]
    app.qtbot.mousePress(button, LEFT)
    assert hands_shown(app) == [seat]
    app.screen.controller.service.play(seat, "call")
    for place in (QPoint(-50, -50), button.rect().center()):
        app.qtbot.mouseMove(button, place)
    shown = hands_shown(app)
    app.qtbot.mouseRelease(button, LEFT)
    assert shown == []


def test_f2_during_the_motion_shows_nobody_that_the_bar_has_not_named(betting):
    app = betting
    app.settings.set(reduced_motion=False)
    app.screen.controller.service.play(acting(app), "call")
    assert app.screen.controller.moving
    app.key_down(Key.Key_F2)
    assert hands_shown(app) == []
    app.key_up(Key.Key_F2)
    app.key_down(Key.Key_F2)
    assert hands_shown(app) == [acting(app)]


def test_a_peek_ends_though_a_menu_gets_the_keys_release(betting):
    app = betting
    app.key_down(Key.Key_F2)
    menu = app.window.commands.menus.actions()[0].menu()
    menu.popup(QPoint())
    app.key_up(Key.Key_F2)
    menu.close()
    assert hands_shown(app) == []


def test_the_table_under_a_peek_cannot_be_clicked(app, new_story):
    app.open(offering(new_story("dtyb", 2), "roll"))
    step = app.story.step
    app.key_down(Key.Key_F2)
    app.click_table("tray")
    assert app.story.step == step


@pytest.fixture(params=[pytest.param("mirrored", marks=pytest.mark.thorough), "the room’s screen"])
def expose(request, app, monkeypatch):
    here = {"room_screen": "here"}
    monkeypatch.setattr(type(app.window.screen()), "name", lambda _: "here")
    return lambda: app.settings.set(**{"mirrored": True} if request.param == "mirrored" else here)


def test_a_peek_that_comes_into_the_rooms_sight_warns_before_it_shows_again(betting, expose):
    app, seat = betting, acting(betting)
    app.key_down(Key.Key_F2)
    assert hands_shown(app) == [seat]
    expose()
    app.repeat(Key.Key_F2)
    assert hands_shown(app) == []
    assert "look away" in everything_written(app.window)
    app.screen.peek._warning.timeout.emit()
    assert hands_shown(app) == [seat]


def test_a_curtain_that_comes_into_the_rooms_sight_drops_and_then_warns(app, new_story, expose):
    story = new_story("agent-down")
    while story.view(None).step != "discard":
        play_out(story, Random(1), steps=story.step + 1)
    app.open(story)
    app.go_on()
    app.key(Key.Key_Return)
    assert shows_the_secret(app)
    expose()
    assert not shows_the_secret(app)
    app.key(Key.Key_Return)
    assert not shows_the_secret(app)
    assert "Everyone but Alfa: look away" in everything_written(app.window)


def test_the_export_preview_asks_before_it_shows_the_room_a_secret(betting, expose):
    app = betting
    expose()
    app.key(Key.Key_E, CONTROL)
    tick = app.dialog().form.secrets.everything
    tick.trigger()
    assert not tick.isChecked()
    app.press(app.button("Show them", app.dialog()))
    assert tick.isChecked()


def test_the_export_preview_drops_its_secrets_when_moved_to_the_rooms_screen(betting, monkeypatch):
    app = betting
    app.settings.set(room_screen="here")
    app.key(Key.Key_E, CONTROL)
    dialog = app.dialog()
    tick = dialog.form.secrets.everything
    tick.trigger()
    assert tick.isChecked()
    monkeypatch.setattr(type(app.window.screen()), "name", lambda _: "here")
    dialog.move(dialog.pos() + QPoint(5, 5))
    app.idle()
    assert not tick.isChecked()


def test_the_rooms_screen_can_be_forgotten(betting, monkeypatch):
    app = betting
    monkeypatch.setattr(type(app.window.screen()), "name", lambda _: "here")
    app.settings.set(room_screen="here")
    app.window.commands.forget.trigger()
    app.key_down(Key.Key_F2)
    assert hands_shown(app) == [acting(app)]
