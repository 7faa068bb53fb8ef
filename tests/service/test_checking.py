"""Late words for elements."""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.errors import InvalidInput
from coldopen.games.hangover.elements import label
from coldopen.service import StoryService
from coldopen.service.checking import loose_ends, summary
from tests.service.hands import delete_entry, edit_entry, give_words, restore_entry
from tests.service.stories import hangover_at, journal_text
from tests.service.test_editing import buy, slips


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


def test_a_guess_is_a_loose_end_until_its_mark_has_gone(new_story):
    service = StoryService(new_story("agent-down"))
    service.heard.add(0, {"a": "Wait. [?] She ran.", "b": "Sure."})
    service.heard.add(None, {"c": "Zero already. [?]"}, likely=())
    ends = loose_ends(service.story)
    assert summary(ends) == "1 passage without a speaker, and 2 passages with a guess, marked [?]"
    edit_entry(service, ends[0].entry, "Wait. She ran.")
    assert loose_ends(service.story) == ends[1:]


def test_every_element_and_clue_can_have_words_after_the_end(new_story, restart):
    service = StoryService(
        new_story("hangover", 2, options={"holiday_rounds": 2, "blackout_rounds": 3})
    )
    *_, _ = steps(service)
    bare = [e for e in service.story.state.elements if e.text is None and not e.fallen]
    ends = loose_ends(service.story)
    assert summary(ends) == f"{len(bare)} elements without words"
    assert len(ends) == len(bare)
    told = {f"#{n}": one for n, one in enumerate(service.story.state.elements, 1)}
    clue = next(end for end in ends if "Clue" in label(told[end.element]))
    for end in (ends[0], clue):
        give_words(service, end, f"Words for {end.element}")
    with pytest.raises(InvalidInput, match="has words already"):
        give_words(service, clue, "Twice")
    service = restart(service)
    assert len(loose_ends(service.story)) == len(ends) - 2
    scenes = {scene.id: scene for scene in service.story.journal(None).scenes()}
    for end in (ends[0], clue):
        name = service.story.steps.standing(end.step).events[end.event].element
        (item,) = [i for i in scenes[end.scene].items if i.element and i.element.name == name]
        assert (item.person, item.text) == (end.person, f"Words for {end.element}")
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
