"""Which shot the display chooses, and what a scene, its caption and a moment promise."""

import re
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import get_args

import pytest
from PySide6.QtCore import QEvent, QObject

from coldopen.bots import sensible_move
from coldopen.engine.shots import Moment, MomentKind
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen_ui.display import moments
from coldopen_ui.display.art import Flat, Photo, Portrait
from coldopen_ui.display.scene import SceneDrawing
from coldopen_ui.display.shots import still_of
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.games.captions import captions_of
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.table import motion
from coldopen_ui.table.art.pieces import CardArt, DieArt
from coldopen_ui.table.look import Ink
from tests.pictures.samples import noise
from tests.service.stories import play_until
from tests.ui.layouts import ROOMS, laid_out, overlap, problems, texts
from tests.ui.test_display import words
from tests.ui.test_tables import LONG_NAMES

WORDY_NAMES = [f"{letter} de la Cruz y San Martín del Río" for letter in "ABCDEFGHIJ"]
PROSE = "The rain came sideways off the lagoon while she counted the boats again"


def ramble(rng, most):
    return " ".join(rng.choices(PROSE.split(), k=rng.randint(1, 40)))[:most].strip()


def talkative_move(story, rng):
    """A bot's move, with words of any length in every box that takes them."""
    move = sensible_move(story, [*story.state.seats, None], rng)
    if move:
        offer = next(o for o in story.offers(move.seat) if o.id == move.offer_id)
        boxes = (box for box in offer.inputs if box.kind == "words" and rng.random() < 0.8)
        return (
            move.seat,
            move.offer_id,
            {**move.values, **{b.name: ramble(rng, b.limit) for b in boxes}},
        )
    return None


def squeezed(text):
    return re.sub(r"[\s\u200b\u2060-\u2069]", "", text).casefold()


@pytest.mark.parametrize("names", [WORDY_NAMES, LONG_NAMES], ids=["many words", "long words"])
@pytest.mark.parametrize("game", GAMES)
def test_a_scene_has_at_most_forty_words_and_cuts_no_name(themed, new_story, game, names, thorough):
    for seed in range(6 if thorough else 1):
        story = new_story(game, names[: min(GAMES[game].players[-1], 5)], seed)
        service, rng, scenes = StoryService(story), Random(seed), 0
        while (move := talkative_move(story, rng)) and (thorough or scenes < 12):
            service.play(*move)
            if rng.random() < 0.15:
                service.figures.add(rng.choice(["person", "place"]), rng.choice(names[5:]))
            if not isinstance(scene := still_of(story), SceneDrawing):
                continue
            scenes, room = scenes + 1, ROOMS[story.step % 2]
            canvas, _ = laid_out(replace(scene, caption=None), room)
            drawn = " ".join(texts(canvas))
            assert 0 < len(re.findall(r"\S*\w\S*", drawn)) <= 40, drawn
            assert not problems(scene, room), story.step
            whole = [
                squeezed(one.figure.name + one.player) in squeezed(drawn)
                for one in scene.shot.people
            ]
            plates = [s for s in canvas.sprites.values() if s.art == Flat(Ink.PAPER)]
            assert sum(whole) >= len(plates) >= any(one.plate for one in scene.shot.people), drawn
        assert scenes > 5


@pytest.mark.parametrize("game", GAMES)
def test_the_caption_is_the_latest_line_that_stands_in_this_scene(new_story, game, thorough):
    """The test keeps its own account of what was said, and of which images were turned down."""
    for seed in range(8 if thorough else 1):
        story, rng, said, offered = new_story(game, 4, seed), Random(seed), [], {}
        scene = story.entries.open_scene()
        while move := sensible_move(story, [*story.state.seats, None], rng):
            seat, line = rng.randrange(4), f"line {story.step}"
            story.narrate(seat, line)
            pitching = game == "agent-down" and story.state.step == "images"
            if pitching:
                offered = {n: f"image {story.step} {n}" for n in (1, 2, 3)}
                for n, image in offered.items():
                    story.narrate(n, image)
                said += [line] * (seat == 0)
                assert [c.text for c in captions_of(story)] == said
            else:
                assert captions_of(story)[-1].text == line
                said.append(line)
            story.play(move.seat, move.offer_id, move.values)
            if pitching:
                chosen = story.view(None).followed
                said += [*[line] * (seat == chosen), offered[chosen]]
                assert [c.text for c in captions_of(story)] == said
            if scene != (scene := story.entries.open_scene()):
                said = []
            ours = {
                c.text for c in captions_of(story) if re.fullmatch(r"(line|image) [\d ]+", c.text)
            }
            assert ours <= set(said)
            if not thorough and story.step > 36:
                break


@pytest.fixture
def watch(qtbot, themed):
    def display_of(story, **values):
        settings, controller = Settings(), Controller(story)
        settings.set(**{"reduced_motion": True, "titles": True, **values})
        display = DisplayWindow(settings)
        qtbot.addWidget(display)
        display.resize(480, 270)
        display.show()
        display.attach(controller)
        display.skip()
        return controller.service, display

    return display_of


def queued(display):
    return ["table" if shot.on_the_table else shot.sound or "card" for shot in display.shots]


def pieces(display, kind):
    return [s.art for s in display.table.canvas.sprites.values() if isinstance(s.art, kind)]


def test_the_widow_turns_on_the_table_before_the_fate_is_told(watch, new_story):
    story = new_story("agent-down", 3)
    who = play_until(story, "turn_all")
    service, display = watch(story, reduced_motion=False)
    service.play(who, "turn_all")
    assert queued(display) == ["table", "fate"]
    assert display._timer.interval() > display.table.pieces.duration > 0
    display._timer.timeout.emit()
    assert ("Lives" if service.view.lives else "Dies") in words(display)
    display._timer.timeout.emit()
    assert not pieces(display, CardArt)
    assert not watch(story)[1].shots


def test_finished_blackjack_hands_are_seen_and_then_leave(watch, new_story):
    story, rng = new_story("hangover", 4), Random(1)
    play_until(story, "stand")
    service, display = watch(story)
    while service.view.step == "blackjack":
        move = sensible_move(story, [0, 1, 2, 3, None], rng)
        service.play(move.seat, move.offer_id, move.values)
    assert queued(display) == ["table", "entrance"]
    assert len(pieces(display, CardArt)) > 6
    display.skip()
    assert not pieces(display, CardArt)


def test_a_moment_plays_on_over_talk_and_gives_way_to_dice_an_undo_and_a_pause(watch, new_story):
    service, display = watch(story := new_story("dtyb", 3))
    service.play(1, "enlist", {"name": "Edith Vane"})
    first = display.shots[0]
    service.play(2, "enlist", {"name": "Kit Okafor"})
    assert display.shots[0] is first and queued(display)[:2] == ["entrance"] * 2
    assert "Edith Vane" in words(display)
    service.undo()
    assert not display.shots
    service.play(2, "enlist", {"name": "Kit Okafor"})
    service.pause(True)
    service.pause(False)
    assert not display.shots
    service.play(0, "orders")
    service.figures.add("person", "The Gondolier")
    assert queued(display) == ["card", "entrance"]
    service.play(0, "call", {"dice": 2, "lead": "1"})
    assert not display.shots and pieces(display, DieArt)
    assert story.view(None).hint not in words(display)


def test_dice_are_seen_on_the_table_before_anything_that_follows(watch, new_story):
    story, rng, rolls = new_story("dtyb", 3), Random(1), 0
    service, display = watch(story)
    while rolls < 5 and (move := sensible_move(story, [0, 1, 2, None], rng)):
        service.play(move.seat, move.offer_id, move.values)
        if move.verb == "roll":
            rolls += 1
            assert any(die.face for die in pieces(display, DieArt))
    assert rolls


def test_a_moment_lets_go_of_struck_words(watch, new_story):
    service, display = watch(new_story("dtyb", 2))
    service.play(1, "enlist", {"name": "Edith Vane"})
    service.strike(service.whos_who.played_by(1).name_id)
    assert "Edith" not in words(display)


@pytest.mark.parametrize("kind", get_args(MomentKind))
def test_each_moment_holds_the_longest_words(themed, kind):
    for title in ("W" * 60, WORDY_NAMES[0]) if kind != "fate" else ("Never done",):
        line = "Short." if kind == "fate" else "lagoon " * 300
        moment = Moment(kind=kind, label="Label", title=title, line=line, foot=title, dice=9)
        for room, face in zip(ROOMS[:2], ([Portrait(1)], []), strict=True):
            assert not problems(lambda c, m=moment, f=face: moments.draw(c, m, f), room)


def test_no_two_moments_move_alike_and_each_stops_in_time_to_be_read(themed):
    timings = set()
    for kind in get_args(MomentKind):
        moment = Moment(kind=kind, label="Label", title="Title", line="Line")
        canvas, _ = laid_out(lambda c, m=moment: moments.draw(c, m, [Portrait(1)]), ROOMS[0])
        tracks = motion.plan({}, canvas.sprites)
        assert 1000 < max(track.end for track in tracks) < moments.length(moment) - 1000
        timings.add(tuple((track.start, track.duration) for track in tracks))
    assert len(timings) == 7


def test_a_picture_is_shown_until_anyone_pauses(watch, new_story):
    service, display = watch(new_story("agent-down"))
    service.pictures.add_handout(0, noise(), "Only for Bravo", (1,))
    assert not pieces(display, Photo)
    service.pictures.add_handout(0, noise(2), "The map")
    assert pieces(display, Photo) and words(display) == "The map"
    service.pause(True)
    service.pause(False)
    assert not pieces(display, Photo) and "The map" not in words(display)


def test_a_still_scene_is_not_repainted(qapp, watch, new_story):
    class Paints(QObject):
        count = 0

        def eventFilter(self, watched, event):
            self.count += event.type() == QEvent.Type.Paint
            return False

    service, display = watch(new_story("agent-down"))
    for _ in range(3):
        qapp.processEvents()
    display.table.viewport().installEventFilter(paints := Paints(display))
    display._controller.journal_changed.emit()
    display._controller.pending_changed.emit()
    for _ in range(3):
        qapp.processEvents()
    assert paints.count == 0
    service.narrate(0, "A shot.")
    qapp.processEvents()
    qapp.processEvents()
    assert paints.count


def test_a_long_fact_stops_at_a_sentence_and_never_within_a_name(new_story):
    service = StoryService(story := new_story("dtyb", 2))
    service.play(1, "enlist", {"name": "Vane"})
    service.figures.add("place", "The old tuba works")

    def shown(threat):
        service.play(None, "reword_threat", {"threat": threat})
        return still_of(story).shot.facts[0].lines[0]

    rest = "hides Frau Brunhilde Stein in the old tuba works tonight"
    stops = {shown("Bo " + "now " * padding + rest).split()[-1] for padding in range(14, 28)}
    assert stops == {"tonight", "works…", "Stein…", "hides…", "now…"}
    assert shown("Bo " + "now " * 15 + "lies. " + "And so " * 15).endswith("now lies.")


@pytest.mark.parametrize("more", [4, 9, 30])
def test_everyone_in_a_crowd_is_seen(themed, new_story, more):
    service = StoryService(story := new_story("dtyb", 3))
    for seat in (1, 2):
        service.play(seat, "enlist")
    for number in range(more):
        service.figures.add("person", f"Guest no. {number}")
    for room in ROOMS[:2]:
        canvas, _ = laid_out(scene := still_of(story), room)
        faces = [s for s in canvas.sprites.values() if isinstance(s.art, Portrait)]
        assert len({face.art for face in faces}) == 2 + more
        assert not any(overlap(one.box, other.box) for one, other in combinations(faces, 2))
        assert not problems(scene, room)
