"""What the window asks of the loudspeaker."""

from random import Random

import pytest
from playwright.sync_api import expect

from coldopen.bots import sensible_move
from coldopen.engine.inputs import MoveRequest
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.shell.sounds import Sounds
from coldopen_ui.table import motion
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.sounds import sounds_of
from tests.service.stories import play_until
from tests.ui.driver import Key
from tests.ui.layouts import ROOMS, laid_out


class Ear:
    """Stands for the loudspeaker."""

    def __init__(self):
        self.played, self.orders, self.volume = [], [], None

    def play(self, sounds, volume):
        self.played += sounds
        self.volume = volume

    def __getattr__(self, order):
        return lambda *_: self.orders.append(order)

    def take(self):
        names, self.played, self.orders = [sound.name for sound in self.played], [], []
        return names


@pytest.fixture
def ear(app):
    app.settings.set(reduced_motion=False)
    Sounds(app.window).loudspeaker = ear = Ear()
    return ear


def deal(app, ear):
    service = app.window.controller.service
    app.window.controller.skipped.emit()
    ear.take()
    service.play(1, "deal")


@pytest.fixture
def limbo(app, ear, new_story):
    story = new_story("agent-down", 4)
    story.play(0, "fall")
    app.open(story)


@pytest.mark.parametrize("display", ["off", "on", "blank"])
def test_a_deal_is_heard_once_however_many_windows_show_it(app, ear, limbo, display):
    app.settings.set(titles=False)
    app.window.projector().switch(display != "off")
    app.window.projector().set_blank(display == "blank")
    deal(app, ear)
    assert sorted(ear.take()) == ["card"] * 3 + ["flip"] * 3


def test_it_waits_with_the_display_for_a_title_card(app, ear, limbo):
    app.window.projector().switch(True)
    deal(app, ear)
    assert not ear.take()
    app.window.display.window._timer.timeout.emit()
    assert ear.take().count("card") == 3


def test_a_skip_drops_what_is_to_come_and_a_pause_silences_all(app, ear, limbo):
    deal(app, ear)
    app.key(Key.Key_Escape)
    assert ear.orders == ["cancel"]
    covered = []
    app.window.controller.pausing.connect(lambda: covered.append(app.screen.pause.isVisible()))
    app.key(Key.Key_F8)
    assert ear.orders[-1] == "silence"
    assert covered == [False], "The sound should not wait for the screen."
    ear.take()
    app.settings.set(volume=100)
    app.window.controller.service.rewind(1)
    assert not ear.played


def test_without_motion_each_kind_is_heard_once(app, ear, limbo):
    app.settings.set(reduced_motion=True)
    deal(app, ear)
    assert ear.take() == ["card", "flip"]


def test_one_key_mutes_it_and_a_new_volume_is_tried_out(app, ear, limbo):
    assert ear.orders == ["open"]
    app.key(Key.Key_F12)
    assert ear.orders == ["open", "close"]
    assert app.window.commands.top_bar.switched_on.text() == "Muted"
    deal(app, ear)
    assert not ear.played
    app.key(Key.Key_F12)
    app.settings.set(volume=30)
    assert (ear.volume, ear.take()) == (30, ["chip"])
    app.window.go_home()
    assert ear.orders[-1] == "close"


def test_the_theme_plays_under_the_titles_and_the_credits_and_goes_with_them(app, ear):
    app.set_up("agent-down", 3)
    assert not ear.take()
    app.window.projector().switch(True)
    display = app.window.display.window
    display._timer.timeout.emit()
    assert ear.take() == ["theme"]
    display.skip()
    assert "fade" in ear.orders and "theme" not in ear.take()
    app.window.controller.service.play(None, "end_story")
    assert ear.take() == ["theme"]
    app.window.projector().set_blank(True)
    assert "fade" in ear.orders


def test_a_moment_has_its_own_sound_which_goes_with_it(app, ear, new_story):
    app.open(new_story("agent-down", 3))
    app.window.projector().switch(True)
    display, service = app.window.display.window, app.window.controller.service
    display.skip()
    ear.take()
    service.play(0, "fall")
    service.narrate(1, "Down and down.")
    display.table.pieces.finish()
    app.idle()
    assert ear.take() == ["fall"]
    service.undo()
    assert "fade" in ear.orders and not ear.take()


def test_no_theme_plays_under_a_replay_when_a_phone_ends_the_story(app, ear, limbo):
    app.window.projector().switch(True)
    app.window.replay_open_story()
    app.window.controller.service.play(None, "end_story")
    assert not ear.take()


def sounds_and_tracks(story, move):
    def sprites():
        return laid_out(TableDrawing(story.game, story.view(None)), ROOMS[0])[0].sprites

    before = sprites()
    story.play(move.seat, move.offer_id, move.values)
    tracks = motion.plan(before, sprites())
    return sounds_of(tracks), tracks


def test_the_widow_sounds_as_it_turns_and_the_same_for_life_and_death(themed, new_story):
    by_fate = {}
    for seed in (1, 19):
        story = new_story("agent-down", 3, seed)
        play_until(story, "turn")
        rng, heard = Random(1), []
        while story.view(None).lives is None:
            sounds, tracks = sounds_and_tracks(story, sensible_move(story, [0, 1, 2, None], rng))
            (sting,) = (sound for sound in sounds if sound.name == "widow")
            (track,) = (track for track in tracks if track.sting)
            faces = (track.pose(track.progress(sting.after * 1000 + n)).art for n in (-1, 1))
            assert [face == CardArt(None) for face in faces] == [True, False]
            heard.append(sounds)
        by_fate[story.view(None).lives] = heard
    assert by_fate[True] == by_fate[False] and len(by_fate[True]) == 5


@pytest.mark.parametrize(
    ("game", "offer", "sound"), [("hangover", "call", "chip"), ("dtyb", "roll", "die")]
)
def test_chips_and_dice_are_heard_while_they_move(themed, new_story, game, offer, sound):
    story = new_story(game, 4)
    who = play_until(story, offer)
    sounds, tracks = sounds_and_tracks(story, MoveRequest(who, offer))
    assert sound in {each.name for each in sounds}
    assert all(any(t.start <= s.after * 1000 + 1e-6 < t.end for t in tracks) for s in sounds)


def test_a_phone_buzzes_when_its_turn_comes_unless_it_is_told_not_to(evening):
    def script():
        phone = evening.seated(1)
        phone.page.evaluate("window.buzzes = 0, navigator.vibrate = () => ++window.buzzes, 0")
        phone.touch("#to-table")
        for _ in range(2):
            evening.laptop(lambda: evening.service.play(0, "fall"))
            expect(phone["#to-table"]).to_have_text("Your move")
            assert phone.page.evaluate("buzzes") == 1
            evening.laptop(evening.service.undo)
            expect(phone["#to-table"]).to_have_text("Table")
            phone.touch("#me")
            phone.wait_for_taps()
            phone.page.get_by_label("Buzz when it is my move").uncheck()
            phone.tap("Back")

    evening.open("agent-down", 3)
    evening.run(script)
