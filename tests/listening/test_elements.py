"""Say it and click its price."""

from random import Random

import pytest

from coldopen.service import StoryService
from coldopen.service.checking import loose_ends
from coldopen.speech.clips import ClipStore
from tests.listening.table import Table
from tests.service.hands import form_of, press, to_box
from tests.service.stories import hangover_at, journal_text, offer_of, times_told

SAID, OTHER = "A parrot knows the combination.", "The lift stops between floors."


@pytest.fixture
def table(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    table = Table(story)
    table.who = who
    return table


def elements(table):
    return [told.text for scene in table.story.view(None).timeline for told in scene.elements]


def as_read(story):
    """Everything that the table sees."""
    offers = [story.offers(who) for who in (*story.state.seats, None)]
    aside = [passage.text for passage in story.journal(None).set_aside()]
    return story.view(None), offers, journal_text(story), aside


@pytest.mark.parametrize("clicked", ["afterwards", "in transcription", "in mid-sentence"])
def test_what_was_said_is_the_element_and_nothing_else(table, clicked):
    table.start()
    if clicked != "in mid-sentence":
        table.stop()
    if clicked == "afterwards":
        table.transcribe(SAID)
    table.press(table.who, "buy:detail")
    if clicked != "afterwards":
        assert elements(table)[-1] == "…"
        table.stop()
        table.transcribe(SAID)
    (passage,) = table.service.heard.unchecked()
    assert (elements(table)[-1], passage.label, times_told(table.story, SAID)) == (
        SAID,
        "Detail",
        1,
    )
    table.service.undo()
    assert (table.told()[-1], times_told(table.story, SAID)) == ((table.who, SAID), 1)
    table.service.redo()
    assert (elements(table)[-1], times_told(table.story, SAID)) == (SAID, 1)


def test_a_move_that_takes_a_sentence_does_not_cut_it_short(new_story):
    story, who = hangover_at(new_story, "clue:place")
    table = Table(story)
    clip = table.start()
    table.press(who, "clue:place")
    table.listener.catch_up()
    assert table.voice.speaking == clip
    table.stop()
    table.transcribe(OTHER)
    table.say(SAID)
    assert table.told()[-2:] == [(who, OTHER), (story.view(None).speaker, SAID)]
    assert times_told(story, OTHER) == 1


def test_a_form_that_still_shows_the_dots_sends_the_words(table):
    table.speak()
    form = form_of(table.service, table.who, "buy:detail")
    assert form.show().boxes["words"].awaited
    table.transcribe(SAID)
    form.send()
    assert (elements(table)[-1], times_told(table.story, SAID)) == (SAID, 1)


def test_an_undone_elements_words_never_go_to_the_next(table):
    table.speak()
    table.press(table.who, "buy:detail")
    table.service.undo()
    table.speak()
    table.press(table.who, "buy:detail")
    table.transcribe(SAID, OTHER)
    assert (elements(table)[-1], table.told()[-2:]) == (
        OTHER,
        [(table.who, t) for t in (SAID, OTHER)],
    )


def test_a_cough_between_a_line_and_its_price_leaves_the_line_as_the_element(table):
    table.say(SAID)
    table.speak()
    table.press(table.who, "buy:detail")
    table.transcribe("")
    assert (elements(table)[-1], times_told(table.story, SAID)) == (SAID, 1)
    table.service.undo()
    assert (table.told()[-1], times_told(table.story, SAID)) == ((table.who, SAID), 1)


@pytest.mark.parametrize("how", ["noise", "discarded", "crash"])
def test_without_its_words_it_is_an_element_that_never_had_any(table, new_story, crash, how):
    plain, who = hangover_at(new_story, "buy:detail")
    table.start()
    table.press(who, "buy:detail")
    table.service.play(who, "done")
    plain.play(who, "buy:detail")
    plain.play(who, "done")
    if how == "noise":
        table.stop()
        table.transcribe("")
    elif how == "discarded":
        table.listener.discard_recordings()
    else:
        ClipStore().remove_all()  # it came before the clip was on the disk
        table = crash(table)
    assert [end.element for end in loose_ends(table.story)] == [
        f"#{len(table.story.state.elements)}"
    ]
    for change in ("undo", "undo", "redo", "redo"):
        assert as_read(table.story) == as_read(plain)
        getattr(table.story, change)()
        getattr(plain, change)()


def test_held_words_become_the_element_too(table):
    table.listener.switch("hold")
    table.box.type("Then", table.service.people[table.who])
    table.dictate(to_box(table.service, table.who))
    table.press(table.who, "buy:detail")
    table.transcribe(OTHER)
    assert (elements(table)[-1], table.box.text) == (f"Then {OTHER}", "")
    assert [passage.label for passage in table.service.heard.unchecked()] == ["Detail"]


@pytest.mark.parametrize("seed", [0, 1, 27])
def test_however_late_the_words_the_story_reads_as_if_they_had_been_typed(table, new_story, seed):
    typed, who = hangover_at(new_story, "buy:detail")
    typist, rng, backlog = StoryService(typed), Random(seed), []
    start, lines = typed.step, iter(rng.sample(range(10**9), 30))
    for _ in range(25):
        act = rng.choice(["say", "say", "cough", "buy", "buy", "undo", "redo", "hear"])
        if act in ("say", "cough"):
            words = "" if act == "cough" else f"{next(lines):x}"
            table.speak()
            backlog.append(words)
            if words:
                typist.narrate(who, words)
        elif act == "buy" and offer_of(typed, who, "buy:detail"):
            table.press(who, "buy:detail")
            press(typist, who, "buy:detail")
        elif (act == "undo" and typed.step > start) or (act == "redo" and typist.can_redo):
            getattr(table.service, act)()
            getattr(typist, act)()
        elif act == "hear" and backlog:
            table.transcribe(backlog.pop(0))
    table.transcribe(*backlog)
    assert as_read(table.story) == as_read(typed)
