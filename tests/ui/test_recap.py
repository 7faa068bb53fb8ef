"""“Previously…” on the laptop, the display and a phone."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect
from PySide6.QtCore import Qt

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.service.recap import Part, Recap, Told, recap_of
from coldopen_ui.display.recap import draw_recap
from coldopen_ui.table.art.text import TextArt
from tests.service.hands import delete_entry
from tests.ui.driver import CONTROL, Key
from tests.ui.layouts import ROOMS, laid_out, problems
from tests.ui.test_display import words
from tests.ui.test_tables import LONG_NAMES, steps

BOTH = CONTROL | Qt.KeyboardModifier.ShiftModifier
DEATH, FALL = "Shot on the <b>bridge</b>.", "The river is far below."


def fallen(new_story):
    story = new_story("agent-down", ["Mara", "Ines", "Tom"])
    story.narrate(0, DEATH)
    story.play(0, "fall")
    story.narrate(1, FALL)
    return story


def last_passage(story):
    return passages(story.journal(None).scenes())[-1]


@pytest.fixture
def display(app, new_story):
    app.open(fallen(new_story))
    app.key(Key.Key_F5)
    app.activate()
    return app.window.display.window


def test_the_display_plays_it_unasked_and_the_laptop_keeps_its_table(app, display):
    assert f"PREVIOUSLY, IN {app.story.title}" in words(display) and DEATH in words(display)
    assert "PREVIOUSLY" not in words(app.screen)
    display._timer.timeout.emit()
    assert app.story.view(None).cue in words(display)


def test_the_button_holds_it_on_both_screens_and_the_next_press_makes_no_move(app, display):
    app.double_click(app.button("Previously…"))
    assert FALL in words(app.screen) and FALL in words(display)
    assert not display._timer.isActive()
    app.go_on()
    assert app.story.step == 1
    assert "PREVIOUSLY" not in words(app.screen) + words(display)
    assert app.screen.recap_button.isHidden()
    app.go_on()
    assert app.story.step == 2


def test_with_titles_off_it_waits_to_be_asked_for(app, new_story):
    app.settings.set(titles=False)
    app.open(fallen(new_story))
    app.key(Key.Key_F5)
    app.activate()
    display = app.window.display.window
    assert "PREVIOUSLY" not in words(display)
    app.key(Key.Key_R, BOTH)
    assert "PREVIOUSLY" in words(display)


@pytest.mark.parametrize("held", [False, True])
@pytest.mark.parametrize("how", ["delete", "strike"])
def test_words_that_are_taken_back_leave_it_at_once(app, display, held, how):
    service, passage = app.window.controller.service, last_passage(app.story)
    app.window.controller.show_recap(held)
    assert FALL in words(display)
    delete_entry(service, passage.entry) if how == "delete" else service.strike(passage.text_id)
    assert FALL not in words(display) + words(app.screen)


@pytest.mark.parametrize("end", [lambda s: s.play(1, "deal"), lambda s: s.pause()])
def test_a_move_from_elsewhere_or_a_pause_ends_it(app, display, end):
    app.key(Key.Key_R, BOTH)
    end(app.window.controller.service)
    assert "PREVIOUSLY" not in words(app.screen) + words(display)
    assert app.screen.recap_button.isHidden()


def test_both_screens_still_hold_it_after_a_replay(app, display):
    app.key(Key.Key_R, BOTH)
    app.window.replay_open_story()
    assert "PREVIOUSLY" not in words(display)
    app.window.leave_replay()
    assert "PREVIOUSLY" in words(app.screen) and "PREVIOUSLY" in words(display)


def test_it_plays_once_for_a_newcomer(app, new_story):
    app.set_up("dtyb", 2)
    app.key(Key.Key_F5)
    app.activate()
    display, service = app.window.display.window, app.window.controller.service
    service.play(1, "enlist", {"experience": 3, "name": "Wren"})
    service.play(0, "orders")
    display.skip()
    assert app.screen.recap_button.isHidden()
    service.play(None, "join", {"name": "Late"})
    assert "PREVIOUSLY" in words(display)
    service.play(0, "call")
    assert "PREVIOUSLY" not in words(display)
    app.press(app.button("No need"))
    assert app.screen.recap_button.isHidden() and service.recaps.offer(2)


@pytest.mark.parametrize("game", GAMES)
def test_it_fits_with_a_full_table(themed, new_story, game):
    story = new_story(game, LONG_NAMES[: GAMES[game].players[-1]])
    for _ in zip(range(45), steps(story, Random(1)), strict=False):
        if story.step % 15 == 14:
            drawing = partial(draw_recap, recap=recap_of(story))
            assert [problem for room in ROOMS for problem in problems(drawing, room)] == []


def test_what_cannot_fit_is_counted(themed):
    lines = tuple(f"Clue {number}: " + "very " * 50 for number in range(30))
    told = (Told(speaker=LONG_NAMES[0], words="so " * 100),) * 3
    recap = Recap(title="W" * 200, parts=(Part(title="A", lines=lines),) * 3, told=told, begun=True)
    for room in ROOMS:
        assert problems(partial(draw_recap, recap=recap), room) == []
        canvas, _ = laid_out(partial(draw_recap, recap=recap), room)
        arts = (sprite.art for sprite in canvas.sprites.values())
        firsts = [art.fitted.lines[0][0] for art in arts if isinstance(art, TextArt)]
        shown = sum(line.startswith("Clue") for line in firsts) // 3
        assert shown >= 3 and f"and {30 - shown} more" in firsts


def test_what_is_shortened_to_fit_ends_at_a_sentence(themed):
    lines = ("The key is a copy. " * 15 + "End.",) * 5
    told = (Told(speaker="Mara", words="It left by boat. " * 17 + "End."),) * 3
    recap = Recap(title="T", parts=(Part(title="A", lines=lines),) * 4, told=told, begun=True)
    for room in ROOMS:
        canvas, _ = laid_out(partial(draw_recap, recap=recap), room)
        arts = (sprite.art for sprite in canvas.sprites.values())
        lasts = [art.fitted.lines[-1][0] for art in arts if isinstance(art, TextArt)]
        assert sum(line.endswith(("copy.", "boat.", "End.")) for line in lasts) == 23


def test_a_phone_is_offered_it_once_and_keeps_it_in_the_journal(evening, new_story):
    def script():
        phone = evening.seated(2)
        phone.tap("The story so far")
        expect(phone["#sheet"]).to_contain_text(DEATH)
        expect(phone["#sheet blockquote"]).to_have_text(f"Ines{FALL}")
        assert not phone.spills()
        editing = evening.service.editing
        for change, left in ((editing.delete, 0), (editing.restore, 1)):
            evening.laptop(partial(change, fall.entry))
            expect(phone["#sheet blockquote"]).to_have_count(left)
        evening.laptop(lambda: evening.service.strike(fall.text_id))
        expect(phone["#sheet blockquote"]).to_have_count(0)
        phone.tap("Back")
        phone.page.reload()
        expect(phone["#cue"]).to_be_visible()
        expect(phone["#previously"]).to_be_hidden()
        phone.tap("Journal")
        phone.tap("Previously…")
        expect(phone["#sheet"]).to_contain_text(DEATH)

    story = fallen(new_story)
    fall = last_passage(story)
    while len(story.journal(None).scenes()) < 4:  # further back than the phone's journal goes
        move = sensible_move(story, [0, 1, 2, None], Random(1))
        story.play(move.seat, move.offer_id)
    evening.carry_on(story)
    evening.run(script)
