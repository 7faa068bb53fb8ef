"""What a recap says."""

from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.journal.journal import Journal
from coldopen.journal.scenes import passages
from coldopen.service.recap import recap_of
from tests.export.campaign import begin
from tests.service.hands import delete_entry
from tests.service.stories import hangover_at, play_until


def parts(story):
    return {part.title: part.lines for part in recap_of(story).parts}


def last_told(story):
    return [(told.speaker, told.words) for told in recap_of(story).told]


def tell(story, seat, words):
    story.narrate(seat, words)
    return passages(story.journal(None).scenes())[-1]


def test_the_agents_death_is_the_premise_and_is_not_told_twice(new_story):
    story = new_story("agent-down", ["Mara", "Ines", "Tom"], title="Last Drop")
    assert not recap_of(story).begun
    tell(story, 0, "Shot on the bridge.")
    story.play(0, "fall")
    tell(story, 1, "The river is far below.")
    assert recap_of(story).title == "Last Drop"
    assert parts(story)["The premise"] == ("Shot on the bridge.",)
    assert parts(story)["The cast"] == ("Mara, Agent", "Ines, Dealer", "Tom")
    assert last_told(story) == [("Ines", "The river is far below.")]


def test_it_lists_the_memories_that_were_taken_and_never_the_secret_card(new_story):
    story = new_story("agent-down", 3)
    play_until(story, "discard")
    stage, _, *memories = parts(story)["Where things stand"]
    assert stage == "The showdown"
    taken = [held for held in story.view(0).hand if held.round]
    whose = [f"Memory {held.round}, with {story.players[held.seat]}" for held in taken]
    assert [line.split(":")[0] for line in memories] == whose
    assert len(taken) == len(story.view(0).hand) - 1


def test_the_hangover_has_its_plan_and_the_characters_who_have_names(new_story):
    story, who = hangover_at(new_story, "buy:character")
    story.play(who, "buy:character", {"words": "A purser bows.", "name": "Mr Quill"})
    told = parts(story)
    assert told["The premise"] == tuple(f"{f.label}: {f.text}" for f in story.view(None).premise)
    bond, second, third = story.players
    assert told["The cast"] == (f"007: {bond}", f"Everyone Else: {second} and {third}", "Mr Quill")
    assert last_told(story)[-1] == (story.players[who], "A purser bows.")


def test_the_briefing_waits_until_play_has_gone_past_it(new_story):
    story = new_story("dtyb", ["Cato", "Ines"])
    briefing = story.rules.pack.briefing
    assert briefing[:40] not in repr(recap_of(story))
    story.play(1, "enlist", {"experience": 3, "name": "Wren", "cover": "Piano tuner"})
    assert briefing[:40] not in repr(recap_of(story))
    story.play(0, "orders")
    told = parts(story)
    assert told["The premise"][1].startswith(briefing[:40])
    assert told["The cast"] == ("Control: Cato", "Wren (Ines). Cover: Piano tuner")
    first, *ahead = story.rules.pack.objectives
    assert told["Where things stand"] == ("Objective 1", f"Now: {first.goal}")
    assert ahead and not any(objective.goal in repr(told) for objective in ahead)


def test_it_has_the_twists_and_events_that_were_read_out_and_not_struck(new_story):
    story = new_story("dtyb", 2)
    pack = story.pack
    story.play(1, "enlist")
    for outcome in ("twist", "achieved", "own_twist"):
        story.play(0, "orders")
        story.play(0, "close", {"outcome": outcome})
    story.play(0, "orders")
    story.play(None, "correct_bowls", {"opposition": 2 + pack.events[1].rise, "menace": 9})
    story.play(0, "escalate")
    heard = [
        event.text for event in pack.events if event.text in repr(story.journal(None).scenes())
    ]
    assert 0 < len(heard) < len(pack.events)
    twist = pack.objectives[0].twist
    assert parts(story)["Twists and events"] == (f"A twist: {twist}", *heard)
    story.strike(next(text for text, body in story.texts.typed() if body == twist))
    assert parts(story)["Twists and events"] == tuple(heard)


def test_what_was_struck_or_deleted_gives_way_to_what_came_before(new_story):
    story, _ = hangover_at(new_story, "buy:detail")
    one, two, three, four, five = (tell(story, None, word) for word in "abcde")
    assert [words for _, words in last_told(story)] == ["c", "d", "e"]
    story.strike(five.text_id)
    delete_entry(story, three.entry)
    assert last_told(story) == [("The table", p.text) for p in (one, two, four)]


@pytest.mark.parametrize("words", ["word " * 400, "字" * 2000, "a " + "b" * 900])
def test_a_long_passage_is_cut_short_and_says_so(new_story, words):
    story, _ = hangover_at(new_story, "buy:detail")
    tell(story, 0, words)
    shown = last_told(story)[-1][1]
    assert shown.endswith("…") and 250 < len(shown) <= 301
    assert words.startswith(shown[:-1])


def test_it_reads_back_only_as_far_as_the_last_passages(new_story, monkeypatch):
    story, rng, read = new_story("dtyb", 2), Random(1), []
    tell(story, 0, "Long ago.")
    while len(story.journal(None).scenes()) < 5:
        move = sensible_move(story, [0, 1, None], rng)
        story.play(move.seat, move.offer_id, move.values)
    for words in "abc":
        tell(story, 0, words)
    scene = Journal._scene
    monkeypatch.setattr(Journal, "_scene", lambda *given: read.append(1) or scene(*given))
    assert [words for _, words in last_told(story)] == ["a", "b", "c"]
    assert len(read) == 2


def test_what_an_agent_told_goes_under_the_agents_name(new_story):
    story = new_story("dtyb", ["Cato", "Ines"])
    story.play(1, "enlist", {"name": "Wren"})
    story.play(0, "orders")
    tell(story, 0, "The bar is full.")
    wren = tell(story, 1, "I order a drink.")
    assert last_told(story) == [("Cato", "The bar is full."), ("Wren", wren.text)]


def test_an_assets_role_may_be_any_words():
    with (mission := begin("Deep Water")).story as story:
        mission.bowls(bowl=1)
        mission.play(1, "recruit", {"name": "Pia", "role": "Drives a barge"})
        assert "Asset: Pia (Drives a barge)" in parts(story)["The cast"]
