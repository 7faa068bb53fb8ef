"""The Agent's name, and a player who comes late."""

from random import Random

import pytest

from coldopen import IllegalMove, InvalidInput
from coldopen.demo import play_out
from tests.contract.secrets.agent_down import check_conserved
from tests.games.agent_down.test_rulings import remember
from tests.service.stories import play_until


@pytest.mark.parametrize("options", [{}, {"real_cards": True}, {"blind_memories": True}], ids=str)
def test_every_cue_and_the_ending_call_the_agent_by_name(new_story, options):
    story = new_story("agent-down", options=options, hero="Ilse")
    play_out(story, Random(2))
    for view in (story.view(None, step) for step in range(story.step + 1)):
        assert "the agent" not in f"{view.cue} {view.hint}".lower()
    first, *_, last = story.journal(None).scenes()
    assert first.items[0].text == "The Agent is Ilse."
    assert last.items[0].text.startswith(("Ilse lives", "Ilse dies"))


def test_the_name_may_be_left_out_given_later_or_struck(new_story):
    story = new_story("agent-down", hero=" ")
    unnamed = story.view(None)
    story.play(None, "name_agent", {"name": "Ilse"})
    assert story.view(None).cue == "Alfa, tell how Ilse dies"
    story.strike(story.state.agent_name)
    assert story.view(None) == unnamed
    with pytest.raises(InvalidInput, match="The Agent’s name is 61 characters"):
        new_story("agent-down", hero="x" * 61)


@pytest.mark.parametrize("options", [{}, {"real_cards": True}, {"blind_memories": True}], ids=str)
def test_a_latecomer_is_dealt_in_from_the_next_memory_with_no_chips(new_story, options):
    story = new_story("agent-down", 3, options=options)
    play_until(story, "take")
    with pytest.raises(IllegalMove, match="until this memory is over"):
        story.play(None, "join", {"name": "Zed"})
    story.play(0, "take")
    hint = story.view(None).hint
    story.play(None, "join", {"name": "Zed"})
    assert (story.view(None).hint, story.state.chips[3]) == (hint, 0)
    play_until(story, "follow:3")
    assert list(story.state.memories) == [2, 3, 1]
    play_out(story, Random(1))
    check_conserved(story)
    assert story.finished


def test_nobody_joins_a_table_of_five_or_after_the_last_deal(new_story):
    with pytest.raises(IllegalMove, match="five seats"):
        new_story("agent-down", 5).play(None, "join", {"name": "Zed"})
    story = new_story("agent-down")
    story.play(0, "fall")
    for _ in range(5):
        remember(story, 2)
    with pytest.raises(IllegalMove, match="last memory"):
        story.play(None, "join", {"name": "Zed"})


def test_two_real_cards_under_the_wrong_players_change_places(new_story):
    story = new_story("agent-down", options={"real_cards": True})
    story.play(0, "fall")
    story.play(1, "deal")
    story.play(None, "enter", {"cards": "qh 4c 9d"})
    story.play(0, "follow:2")
    assert story.preview(None, "correct_card", {"wrong": "Qh", "cards": "qh"}).refusal
    story.play(None, "correct_card", {"wrong": "Qh", "cards": "4c"})
    assert story.state.memories == {2: "4c", 3: "Qh", 1: "9d"}
    assert story.journal(None).scenes()[-1].subtitle == "Violence in training"
