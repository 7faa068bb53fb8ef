"""Late words for elements, and what is offered at a break."""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.errors import InvalidInput
from coldopen.export import html, json, markdown
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.games import GAMES
from coldopen.service import StoryService
from coldopen.service.checking import loose_ends, summary
from tests.service.hands import delete_entry, give_words, restore_entry
from tests.service.stories import hangover_at, journal_text, told
from tests.service.test_editing import buy, slips
from tests.service.test_heard import hear


def steps(service):
    """Play on in silence, giving each change."""
    rng, changes = Random(1), []
    service.listen(changes.append)
    while move := sensible_move(service.story, [*service.seats, None], rng):
        values = {
            n: v for n, v in move.values.items() if n != "words" or "buy" not in move.offer_id
        }
        service.play(move.seat, move.offer_id, {} if "clue:" in move.offer_id else values)
        yield changes[-1]


def test_every_element_and_clue_can_have_words_after_the_end(new_story, restart):
    service = StoryService(
        new_story("hangover", 2, options={"holiday_rounds": 2, "blackout_rounds": 3})
    )
    *_, _ = steps(service)
    bare = [e for e in service.story.state.elements if e.text is None and not e.fallen]
    ends = loose_ends(service.story)
    assert service.breaks.offer() == ends
    assert len(ends) == len(bare)
    clue = next(end for end in ends if "Clue" in end.label)
    for end in (ends[0], clue):
        give_words(service, end, f"Words for {end.label}")
    with pytest.raises(InvalidInput, match="has words already"):
        give_words(service, clue, "Twice")
    service = restart(service)
    assert len(loose_ends(service.story)) == len(ends) - 2
    scenes = {scene.id: scene for scene in service.story.journal(None).scenes()}
    for end in (ends[0], clue):
        name = service.story.steps.standing(end.step).events[end.event].element
        (item,) = [i for i in scenes[end.scene].items if i.element and i.element.name == name]
        assert (item.speaker, item.text) == (end.speaker, f"Words for {end.label}")
        assert item.text in slips(service)


def test_late_words_are_no_step_and_go_with_their_element(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    buy(service, who)
    buy(service, who)
    give_words(service, loose_ends(story)[0], "A flare gun.")
    service.undo()
    assert slips(service) == ["A flare gun."]
    assert not loose_ends(story)
    service.undo()
    buy(service, who)
    assert slips(service) == [""]
    assert "flare" not in journal_text(story)
    assert [passage.text for passage in story.journal(None).set_aside()] == ["A flare gun."]


def test_late_words_that_are_deleted_leave_the_table(new_story):
    story, who = hangover_at(new_story, "buy:detail")
    service = StoryService(story)
    buy(service, who)
    give_words(service, loose_ends(story)[0], "A flare gun.")
    entry = story.journal(None).scenes()[-1].items[-1].entry
    delete_entry(service, entry)
    assert slips(service) == [""]
    restore_entry(service, entry)
    assert slips(service) == ["A flare gun."]


@pytest.mark.parametrize("game", GAMES)
def test_a_passage_is_offered_at_the_first_break_alone(new_story, game):
    service = StoryService(new_story(game, GAMES[game].players[0]))
    hear(service)
    chapters = 0
    for change in steps(service):
        chapters += bool(change.chapter)
        first_break = bool(change.chapter) and chapters == 1
        assert summary(service.breaks.offer()) == "1 heard passage to check" * first_break
        if chapters == 1 and not first_break:
            return
    pytest.fail("No chapter was opened.")


@pytest.mark.parametrize("talk", [False, True])
def test_an_offer_is_repeated_only_for_something_new_and_not_a_third_time(new_story, talk):
    service = StoryService(new_story("agent-down", 3))
    hear(service)
    offers = []
    for change in steps(service):
        if change.chapter or service.story.finished:
            offers.append(bool(service.breaks.offer()))
            if talk:
                hear(service)
    assert offers == [True, talk, False, False, False, False, True]


def test_a_table_that_takes_up_the_offer_gets_it_at_every_break(new_story):
    service = StoryService(new_story("agent-down", 3))
    playing = steps(service)
    for _ in range(4):
        hear(service)
        next(change for change in playing if change.chapter)
        assert service.breaks.offer()
        service.editing.keep_all(service.breaks.offer())


def test_an_offer_leaves_out_the_new_chapter_and_can_be_put_off_to_the_end(new_story):
    service = StoryService(new_story("agent-down", 3))
    offered = []
    for _ in steps(service):
        hear(service)
        if ends := service.breaks.offer():
            offered.append(len(ends))
            service.breaks.put_off()
    assert offered == [1, service.story.step]


def test_keeping_them_all_changes_no_export(new_story):
    service = StoryService(new_story("agent-down", 3))
    hear(service)
    hear(service, 1, "Olives.")

    def exports():
        document = gather(service.story, Choices())
        return [kind.write(document, lambda *_: None) for kind in (html, json, markdown)]

    before = exports()
    service.editing.keep_all(loose_ends(service.story))
    assert loose_ends(service.story) == service.heard.recordings() == []
    assert len(told(service.story)) == 2
    assert all(b"Olives" in export for export in before)
    assert exports() == before
