"""The table display, on one screen. test_screens.py has two."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen_ui.cli import main
from coldopen_ui.display import titles
from coldopen_ui.display.art import Flat, Set
from coldopen_ui.table.art.text import TextArt
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.table.view import proportions
from tests.ui.driver import Key
from tests.ui.layouts import ROOMS, laid_out, problems, texts
from tests.ui.test_suit_colours import luminance
from tests.ui.test_tables import LONG_NAMES


@pytest.fixture
def display(app):
    app.set_up("agent-down", ["Mara", "Ines", "Tom"])
    app.key(Key.Key_F5)
    app.activate()
    app.window.display.window.resize(960, 540)
    return app.window.display.window


def words(display):
    return " ".join(texts(display.table.canvas))


def test_with_one_screen_it_is_an_ordinary_window_that_keeps_the_screen_awake(app, display):
    assert display.isVisible()
    assert not display.isFullScreen()
    awake = app.window.display.awake
    app.qtbot.waitUntil(awake.held.is_set)
    display.close()
    app.qtbot.waitUntil(lambda: not awake.held.is_set())
    assert not app.window.commands.display.isChecked()


def test_titles_open_a_story_and_a_key_skips_them(app, display):
    assert "COLD OPEN PRESENTS" in words(display)
    display._timer.timeout.emit()
    assert words(display) == "Mara as The Agent Ines as The Dealer Tom as A witness STARRING"
    app.key(Key.Key_Escape)
    assert "Mara, tell how the Agent dies" in words(display)


def test_it_captions_the_latest_narration_and_announces_each_round(app, display):
    app.make(0, "fall")
    app.tell("Down <b>and</b> down")
    assert "AGENT DOWN" in words(display)
    display._timer.timeout.emit()
    assert "Ines Down <b>and</b> down" in words(display)
    app.make(1, "deal")
    assert words(display).endswith("Memory 1")
    display._timer.timeout.emit()
    assert "Hear the images" in words(display)


def test_credits_close_a_story(app, display):
    app.play_out(Random(1))
    assert "THAT WAS" in words(display)
    while display.shots:
        last = words(display)
        display._timer.timeout.emit()
    assert "The End" in last


def test_the_blank_key_blacks_it_out(app, display):
    app.key(Key.Key_F7)
    image = display.grab().toImage()
    assert {image.pixelColor(x, x // 2).name() for x in range(0, 900, 9)} == {"#000000"}
    app.key(Key.Key_F7)
    assert display.grab().toImage() != image


def test_high_contrast_and_the_margin_change_the_display_alone(app, display):
    app.key(Key.Key_Escape)
    app.settings.set(high_contrast=True, margin=10)
    image = display.grab().toImage()
    edge = [image.pixelColor(x, y) for x in range(0, 960, 5) for y in (*range(0, 53, 4), 500, 530)]
    assert min(colour.lightness() for colour in edge) > 230
    assert app.screen.table.grab().toImage().pixelColor(3, 3).lightness() < 60


@pytest.mark.parametrize(
    "size", [(1024, 768), (1280, 800), (1920, 1080), (3440, 1440), (3840, 2160)]
)
def test_no_text_is_under_a_fortieth_of_the_screen(size):
    canvas, transform = proportions(*size, True, 100)
    assert canvas.least * transform.scale >= size[1] / 40


@pytest.mark.parametrize("game", GAMES)
def test_titles_and_credits_hold_the_most_players_and_the_longest_names(themed, new_story, game):
    story = new_story(game, LONG_NAMES[: GAMES[game].players[-1]], title="W" * 60)
    cast = story, story.view(None), story.whos_who()
    shots = titles.opening_titles(*cast) + titles.closing_credits(*cast)
    for shot in (*shots, titles.title_card(story, story.whos_who(), "A long chapter " * 9)):
        for room in ROOMS[:2]:
            assert not problems(shot.drawing, room)


def test_a_title_can_be_read_across_the_sun(themed, new_story):
    story = new_story("hangover", title="The Goat Who Loved Me Until Tuesday")
    shot = titles.closing_credits(story, story.view(None), story.whos_who())[0]
    canvas, _ = laid_out(shot.drawing, ROOMS[0])
    sprites, look = canvas.sprites.values(), Look()
    place = next(sprite for sprite in sprites if isinstance(sprite.art, Set))
    title = max((s.box for s in sprites if isinstance(s.art, TextArt)), key=lambda box: box.h)
    image = QImage(round(place.box.w), round(place.box.h), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        sunny = replace(place.art, picture=Flat(Ink.TEXT))
        sunny.paint(painter, QRectF(image.rect()), look)
    behind = image.pixelColor(0, round(title.bottom - place.box.y))
    assert (luminance(look.colour(Ink.TEXT)) + 0.05) / (luminance(behind) + 0.05) >= 3


def test_the_picture_command_draws_the_step_and_size_asked_for(qapp, new_story, tmp_path):
    story = new_story("agent-down")
    play_out(story, Random(1), steps=5)
    for step in "25":
        out = str(tmp_path / f"{step}.png")
        assert (
            main(["picture", str(story.path), "-o", out, "--step", step, "--size", "801x601"]) == 0
        )
    early, late = (QImage(str(tmp_path / f"{step}.png")) for step in "25")
    assert (late.width(), late.height()) == (801, 601)
    assert early != late


def test_a_replay_is_projected_too(app, display):
    app.play_out(Random(1), steps=3)
    app.window.commands.replay.trigger()
    app.key(Key.Key_Right)
    assert "falls into limbo" in words(display)
    app.key(Key.Key_Escape)
    assert "play the scene" in words(display)
