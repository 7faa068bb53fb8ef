"""Entries, undo and the table's overrides, as the journal shows them."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coldopen import IllegalMove
from coldopen.demo import play_out
from coldopen.errors import StaleMove
from coldopen.games import GAMES
from coldopen.journal.journal import strikable
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.words import clean, quote, quoted_in
from tests.service.hands import delete_entry, restore_entry, type_in
from tests.service.stories import play_until, write_on_plan


@pytest.fixture
def story(new_story):
    story = new_story("agent-down", ["Mara", "Ines", "Tom"])
    story.play(0, "fall")
    return story


def told(story, step=None):
    return [(p.speaker, p.text) for p in passages(story.journal(None, step).scenes())]


@given(st.text(st.characters(), max_size=40))
@settings(derandomize=True, database=None, deadline=None)
def test_cleaning_is_done_once_and_leaves_no_way_to_type_a_reference(text):
    cleaned = clean(text + quote(1))
    assert clean(cleaned) == cleaned == cleaned.encode().decode()
    assert not quoted_in(cleaned)


@pytest.mark.parametrize("name", ["<b>Q</b>", "\\u0002t1\\u0003", 'a"b\\', "{{x}} | *", "אבג 🕵"])
def test_a_name_stays_as_typed_in_views_and_lines(new_story, name):
    story = new_story("agent-down", [name, "B", "C"])
    shown = f"\u200e\u2067{name}\u2069" if "א" in name else name
    assert story.view(None).cue == f"{shown}, tell how the Agent dies"
    story = story.reading(isolating=False)  # as for a script
    assert story.view(None).cue == f"{name}, tell how the Agent dies"
    assert story.journal(0).scenes()[0].items[0].text.startswith(f"{name}’s secret")


def test_prose_from_an_undone_scene_is_set_aside_and_can_be_brought_back(story):
    entry = story.narrate(1, "Down through the passports")
    story.undo()
    assert told(story) == []
    assert [p.entry for p in story.journal(None).set_aside()] == [entry]
    restore_entry(story, entry)
    assert story.journal(None).scenes()[-1].items[-1].text == "Down through the passports"
    assert story.journal(None).set_aside() == []


def test_redo_brings_an_undone_scenes_prose_with_it(story):
    story.narrate(1, "Limbo")
    story.undo()
    story.redo()
    assert told(story) == [("Ines", "Limbo")]


def test_a_deleted_entry_is_restored_to_its_own_scene(story):
    entry = story.narrate(1, "Limbo")
    story.play(1, "deal")
    delete_entry(story, entry)
    assert told(story) == []
    restore_entry(story, entry)
    assert [len(passages([s])) for s in story.journal(None).scenes()] == [0, 1, 0]


def test_a_rewind_leaves_a_line(story):
    story.play(1, "deal")
    story.rewind(1, fresh=True)
    line = story.journal(None).scenes()[-1].items[-1]
    assert line.text == "The table rewound 1 step and asked for a fresh deal."


def test_a_replay_shows_only_what_had_been_told_by_then(story):
    story.narrate(1, "Early")
    story.play(1, "deal")
    story.narrate(2, "Late")
    assert told(story, 1) == [("Ines", "Early")]


def test_a_renaming_reaches_earlier_passages_and_can_be_undone(story):
    story.narrate(1, "Limbo")
    story.play(None, "rename", {"seat": "1", "name": "Inès"})
    assert told(story) == [("Inès", "Limbo")]
    story.undo()
    assert told(story) == [("Ines", "Limbo")]
    with pytest.raises(IllegalMove, match="cannot both be called"):
        story.play(None, "rename", {"seat": "1", "name": "tom"})


def test_a_seat_handed_over_leaves_earlier_passages_with_their_teller(story):
    story.narrate(1, "Before")
    story.play(None, "hand_over", {"seat": "1", "name": "Bea"})
    story.narrate(1, "After")
    assert told(story) == [("Ines", "Before"), ("Bea", "After")]
    assert story.players == ["Mara", "Bea", "Tom"]


@pytest.mark.parametrize("game", GAMES)
def test_a_story_ended_early_can_be_taken_up_again(new_story, game):
    story = new_story(game, 3)
    play_out(story, Random(1), steps=12)
    view = story.view(None)
    story.play(None, "end_story")
    assert story.finished
    assert story.view(None).cue == "The table ended the story here."
    story.undo()
    assert story.view(None) == view


def test_a_token_works_once_and_never_again_after_an_undo(new_story):
    story = new_story("agent-down")
    token = story.offers(0)[0].token
    story.play(0, "fall", token=token)
    story.undo()
    with pytest.raises(StaleMove):
        story.play(0, "fall", token=token)


def test_a_token_outlasts_someone_elses_unrelated_move(story):
    token = story.offers(1)[0].token
    story.play(None, "move_chip", {"giver": "0", "taker": "2"})
    story.play(1, "deal", token=token)
    assert story.view(None).round == 1


def test_what_can_be_struck_is_public_prose_and_never_a_name_or_a_secret(new_story):
    story = new_story("dtyb", 2)
    play_out(story, Random(1), steps=6)
    story.play(None, "rename", {"seat": "1", "name": "Newcomer"})
    story.narrate(1, "Too far")
    type_in(story, "laptop", "Unfinished")
    listed = strikable(story.journal(None))
    assert next(iter(listed.values())) == "Newcomer: Too far"
    assert not {"Alfa", "Bravo", "Newcomer", "Unfinished", story.title} & set(listed.values())
    everything = strikable(story.journal(0))
    assert set(listed) < set(everything)
    assert all(story.reader(None).may_read(text) for text in listed)


def test_a_rewind_sets_aside_what_was_told_since_even_in_a_scene_that_stays(story):
    story.play(1, "deal")
    story.narrate(2, "Before")
    story.play(0, "follow:2")
    entry = story.narrate(2, "Too far")
    story.rewind(2)
    assert told(story) == [("Tom", "Before")]
    restore_entry(story, entry)
    assert told(story)[-1] == ("Tom", "Too far")


def test_a_bots_seat_can_be_handed_to_a_person(new_story):
    story = new_story("agent-down", 3, bots=[1, 2])
    story.play(None, "hand_over", {"seat": 1, "name": "Zoë"})
    assert (story.bots, story.practice) == ((2,), True)


def test_a_strike_reaches_the_copies_on_controls_desk(new_story):
    story = new_story("dtyb", 2)
    story.play(1, "enlist")
    briefing = story.texts.body(story.state.briefing)
    write_on_plan(StoryService(story), briefing=f"{briefing} Go.")
    assert story.path.read_bytes().count(briefing[:40].encode()) >= 2
    story.strike(story.state.briefing)
    assert briefing[:40].encode() not in story.path.read_bytes()


def test_the_words_of_a_refused_no_but_stay_in_the_journal_crossed_out(new_story):
    story, words = new_story("hangover", options={"min_budget": 20}), "It snows."
    who = play_until(story, "buy:detail")
    for move in ("buy:detail", "buy:detail", "done"):
        story.play(who, move)
    story.play(who := story.view(None).speaker, "answer:no", {"element": "1"})
    story.play(who, "weigh:tied", {"element": "2"})
    story.play(who, "buy:detail", {"words": words})
    story.play(None, "refuse")
    last = passages(story.journal(None).scenes())[-1]
    assert (last.text, last.cancelled) == (words, True)


def test_an_agent_cannot_sit_out_to_escape_a_fall(new_story):
    story = new_story("dtyb", 3)
    play_out(story, Random(1), steps=3)
    story.play(0, "end_scene")
    story.state.agents[1].exhaustion = 6
    assert "about to fall" in story.preview(None, "sit_out", {"seat": "1"}).refusal
    assert not story.preview(None, "sit_out", {"seat": "2"}).refusal
