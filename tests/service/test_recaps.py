"""Who is offered a recap."""

from coldopen.service import StoryService
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.export.campaign import MARK, begin, finish
from tests.service.stories import play_until


def offered(service):
    return [seat for seat in service.seats if service.recaps.offer(seat) is not None]


def under_way(new_story):
    service = StoryService(new_story("dtyb", 2))
    service.play(1, "enlist", {"experience": 3, "name": "Wren"})
    service.play(0, "orders")
    return service


def test_a_resumed_story_offers_it_to_all_until_the_next_step(new_story, restart):
    service = under_way(new_story)
    assert service.recaps.offer() is None
    service = restart(service)
    assert offered(service) == [0, 1]
    service.narrate(0, "Where were we?")
    assert offered(service) == [0, 1]
    assert service.recaps.now.told[-1].words == "Where were we?"
    service.play(0, "call")
    assert service.recaps.offer() is None


def test_a_story_with_nothing_told_or_one_that_has_ended_offers_none(new_story, restart):
    service = StoryService(new_story("agent-down"))
    service.play(0, "fall")
    assert not offered(restart(service))
    service = under_way(new_story)
    service.play(None, "end_story")
    assert not offered(restart(service))


def test_a_newcomer_has_it_while_play_goes_on_until_they_answer(new_story, restart):
    service = under_way(new_story)
    service.play(None, "join", {"name": "Late"})
    first = service.recaps.offer()
    service.play(0, "call")
    assert (offered(service), service.recaps.offer()) == ([2], first)
    service.play(None, "join", {"name": "Later"})
    assert offered(service) == [2, 3] and service.recaps.offer() != first
    service.undo()
    assert offered(service) == [2]
    service.play(2, "enlist", {"experience": 2, "name": "Finch"})
    service = restart(service)
    service.play(None, "correct_bowls", {"menace": 2})
    assert offered(service) == [2] and service.recaps.offer()
    service.recaps.answer()
    assert offered(service) == [2] and not service.recaps.offer()
    service.play(None, "join", {"name": "Last"})
    service.recaps.answer(3)
    assert offered(service) == [2] and not service.recaps.offer()
    service = restart(service)
    service.play(None, "correct_bowls", {"menace": 3})
    assert offered(service) == [2] and not service.recaps.offer()


def test_so_has_one_who_takes_a_seat_over_but_not_one_who_is_renamed(new_story):
    service = under_way(new_story)
    service.play(None, "rename", {"seat": "1", "name": "Inès"})
    assert not offered(service)
    service.play(None, "hand_over", {"seat": "1", "name": "Otto"})
    assert offered(service) == [1]
    service.undo()
    assert not offered(service)


def test_so_has_one_who_comes_back_but_not_one_whose_leaving_is_undone(new_story):
    story = new_story("hangover", 4)
    play_until(story, "deal")
    service, seat = StoryService(story), "2"
    service.play(None, "sit_out", {"seat": seat})
    service.undo()
    assert not offered(service)
    service.redo()
    service.play(None, "sit_in", {"seat": seat})
    assert offered(service) == [int(seat)]


def test_a_sequel_recalls_the_mission_before_until_its_first_orders(tmp_path):
    with finish(begin("Deep Water")) as first, finish(begin("Thin Ice", first)) as second:
        kept = [c.model_copy(update={"seat": 1}) for c in second.carry_overs() if c.player][:1]
    setup = Setup("dtyb", ["Tom", "Mara"], title="Third", carry_overs=kept)
    with Story.create(tmp_path / "third.coldopen", setup) as story:
        service = StoryService(story)
        recap = service.recaps.now
        assert offered(service) == [0, 1] and recap.told[-1].words == "Told in Thin Ice"
        assert (recap.parts[-1].title, recap.parts[-1].lines[0]) == (
            "How it ended",
            "The Threat was averted",
        )
        assert MARK not in repr(recap) and story.pack.briefing[:30] not in repr(recap)
        service.strike(next(text for text, body in story.texts.typed() if body == "Auctioneer"))
        assert "Auctioneer" in repr(recap) and "Auctioneer" not in repr(service.recaps.now)
        for earlier in (first, second):
            earlier.path.unlink()
        assert (
            StoryService(story).recaps.now.parts[0].lines[0].startswith("Vesna, in Thin Ice: the")
        )
        service.play(0, "orders")
        assert not offered(service) and service.recaps.now.title == "Third"
