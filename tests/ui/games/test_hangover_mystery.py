"""Looking through a long Hangover, and marking its clues, on the laptop and on a phone."""

from random import Random

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QCursor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from coldopen.games.hangover.state import Element
from coldopen.words import EVERYONE
from coldopen_ui.games.hangover.art import SlipArt
from coldopen_ui.games.hangover.trail import Trail, pages_of
from coldopen_ui.games.table_drawing import TableDrawing
from coldopen_ui.screens.replay import ReplayScreen
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.art.text import TextArt
from coldopen_ui.table.browsing import Way
from coldopen_ui.table.view import proportions
from tests.games.hangover.felt import Felt
from tests.ui.controls import in_sight
from tests.ui.driver import NOTHING, Key
from tests.ui.layouts import ROOMS, laid_out, problems

RICH = {"holiday_rounds": 2, "blackout_rounds": 2, "min_budget": 20}
LONG = " ".join(f"W{n}m 東京" for n in range(150))


@pytest.fixture
def night(new_story):
    """A story in its blackout, set down whole, since telling it would take hundreds of steps.

    The clues come first, and the narrator told none of the rest. The last element is long.
    """

    def made(players, elements):
        story = new_story("hangover", players, options=RICH)
        state = Felt(players, **RICH).until("telling", phase=1).state
        state.cast, state.fresh = story.state.cast, elements
        teller, clues = (state.stage.narrator + 1) % players, len(state.elements)
        with story.file.transaction():
            for fact in state.premise.values():
                fact.text, fact.name = story.texts.add("A plan", EVERYONE), None
            for index in range(clues, elements):
                words = LONG if index == elements - 1 else f"Thing {index + 1} " + "more " * 9
                text, scene = story.texts.add(words, EVERYONE), index * 3 // elements
                state.elements += (Element(kind="detail", seat=teller, scene=scene, text=text),)
            story.steps.write_state(0, state)
        story.state = state
        return story

    return made


def written(canvas):
    arts = [sprite.art for sprite in canvas.sprites.values()]
    arts += [text for art in arts if isinstance(art, SlipArt) for text, _ in art.words]
    return " ".join(line for a in arts if isinstance(a, TextArt) for line, _ in a.fitted.lines)


def wheel(app, turn):
    at, still = QPointF(50, 200), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(
        at, at, QPoint(), QPoint(0, turn), Qt.MouseButton.NoButton, NOTHING, still, False
    )
    QApplication.sendEvent(app.screen.table.viewport(), event)


def test_every_element_of_a_long_story_can_be_reached_and_read_whole(themed, night):
    story = night(10, 250)
    view, (canvas, _), read = story.view(None), proportions(*ROOMS[0]), {}
    place = Trail(canvas, view).ways()[Way.FIRST]
    while place:
        canvas.looking = place
        trail = Trail(canvas, view)
        read.setdefault(trail.element.number, []).append(pages_of(trail.element)[trail.page])
        place = trail.ways().get(Way.ON)
    assert list(read) == [*range(10, 168), *range(250, 167, -1), *range(1, 10)]
    assert len(read[250]) > 2
    assert "".join(read[250]) == LONG
    for room in ROOMS:
        table = TableDrawing(story.game, view, looking="element:250/1")
        assert not problems(table, room)
        assert read[250][1].replace(" ", "") in written(laid_out(table, room)[0]).replace(" ", "")


def test_the_laptop_looks_back_builds_and_cancels_and_the_display_follows(app, night):
    app.open(night(3, 250))
    app.key(Key.Key_F5)
    display, controller = app.window.display.window, app.window.controller
    app.activate()
    for key in (Key.Key_Home, Key.Key_PageDown, Key.Key_Down):
        app.key(key)
    for turn in (-120, -60, -60):
        wheel(app, turn)
    assert controller.looking == "element:88"
    assert "Thing 88 more" in written(display.table.canvas)

    app.click_table("answer:and")
    app.click_table("look:element:87")
    app.click_table("also")
    app.move_key("1")
    assert app.story.view(None).elements[251].parents == (88, 87)
    assert not controller.looking
    assert "Thing 88 more" not in written(display.table.canvas)

    app.click_table("look:element:3")  # the first scene's bead
    app.click_table("look:")
    assert not controller.looking
    controller.look_at("element:87")
    app.move_key("9")
    assert app.story.state.stage.pending.falls == [250]
    for number, key in ((249, "7"), (251, "8")):
        controller.look_at(f"element:{number}")
        app.move_key(key)
    assert app.story.state.stage.pending.fates == {86: "falling", 248: "falling", 250: "tied"}


def test_one_click_marks_a_clue_or_unmarks_it_and_so_does_the_keyboard(app, night):
    app.open(night(3, 9))

    def explained():
        return [clue.explained_by for clue in app.story.view(None).clues]

    app.move_key("1")
    app.click_table("clue:2")
    assert (explained(), app.screen.dispatcher.form) == ([(), (10,)], None)
    assert "Clues: 1 of 2 open" in written(app.screen.table.canvas)
    app.click_table("look:element:9")
    app.click_table("clue:1")
    app.click_table("unexplain:2")
    assert explained() == [(9,), ()]
    app.screen.setFocus()
    app.move_key("J")
    assert not [name for name in in_sight(app.window) if name.startswith("Thing")]
    app.type("2\n")
    assert explained() == [(9,), (10,)]

    app.click_table("look:element:8")
    app.click_table("explain")
    app.click_table("look:element:7")  # the question was about the other card
    assert not app.screen.dispatcher.form
    app.move_key("J")
    app.type("\n\n")
    assert explained() == [(7, 9), (10,)]


def test_a_scene_with_no_card_yet_says_how_to_answer_an_older_one(themed, night):
    story = night(3, 9)
    story.state.elements = story.state.elements[:6]
    for room in ROOMS:
        table = TableDrawing(story.game, story.view(None))
        canvas = laid_out(table, room)[0]
        assert not problems(table, room)
        assert ("“Yes, and”" in written(canvas)) != canvas.display


def test_only_the_card_under_the_pointer_is_ringed_after_the_cards_have_moved(app, night):
    app.open(night(3, 9))
    spots = app.screen.table.spots
    card = next(b for b in spots.buttons if b.spot.target == "answer:and")
    at = card.mapTo(app.window, card.rect().center())
    QCursor.setPos(app.window.mapToGlobal(at))
    QTest.mouseMove(app.window.windowHandle(), at)
    assert [b for b in spots.buttons if b.updatesEnabled()] == [card]
    for key in "71":
        app.move_key(key)
        ringed = [b for b in spots.buttons if b.updatesEnabled()]
        assert all(b.rect().contains(b.mapFrom(app.window, at)) for b in ringed)


@pytest.mark.parametrize("players", [2, 4, 7, 10])
def test_the_ending_fits_with_each_clue_beside_what_explained_it(themed, night, players):
    story, rng = night(players, 30), Random(players)
    state = story.state
    state.marks = [
        (clue, n) for clue in range(0, players - 1, 2) for n in rng.sample(range(9, 30), clue + 1)
    ]
    state.ended_early = True
    table = TableDrawing(story.game, story.view(None))
    for room in ROOMS:
        assert not problems(table, room)
        canvas = laid_out(table, room)[0]
        slips = {k: s.box for k, s in canvas.sprites.items() if isinstance(s.art, SlipArt)}
        for clue in table.view.clues[::2]:
            left = slips[f"slip {clue.number}"]
            right = slips[f"slip {clue.explained_by[0]} for {clue.number}"]
            nearest = min(
                table.view.clues, key=lambda c: abs(slips[f"slip {c.number}"].cy - right.cy)
            )
            assert (left.right < right.x, nearest) == (True, clue)
        assert written(canvas).count("Nothing explained it.") == (players - 1) // 2


def test_two_taps_on_a_phone_mark_a_clue_and_two_take_the_mark_off(evening, night):
    evening.carry_on(night(3, 20))
    story = evening.app.story
    seat = story.view(None).speaker

    def script():
        phone = evening.seated(seat)

        def tap(selector):
            phone.wait_for_taps()
            phone[selector].first.tap()

        for move, tally in (("Still open", 1), ("Unmark the clue", 2)):
            tap(".thing:has-text('Thing 17 ')")
            tap(f"#sheet .big:has-text('{move}')")
            expect(phone["#panels"]).to_contain_text(f"{tally} of 2 open", ignore_case=True)
        expect(phone["#dock .pill:has-text('Yes')"]).to_have_count(0)
        tap(".thing:has-text('Thing 5 ')")
        tap("#sheet .big:has-text('Yes, and')")
        expect(phone["#cue"]).to_contain_text("how do you build on")
        assert story.state.stage.pending.target == 4
        assert not phone.spills()

    evening.run(script)


def test_a_replay_can_be_looked_through_too(qtbot, themed, night):
    replay = ReplayScreen(night(3, 9), Settings(), lambda: None)
    qtbot.addWidget(replay)
    qtbot.keyClick(replay.table, Key.Key_Home)
    assert "Thing 3 more" in written(replay.table.canvas)
    assert replay.for_the_display().looking == "element:3"


def test_a_phase_keeps_its_name_beside_one_with_many_scenes(themed, night):
    story = night(3, 250)
    view = story.view(None)
    more = [view.timeline[0].model_copy(update={"key": 100 + n, "elements": ()}) for n in range(60)]
    table = TableDrawing(story.game, view.model_copy(update={"timeline": (*more, *view.timeline)}))
    for room in ROOMS:
        assert not problems(table, room)
