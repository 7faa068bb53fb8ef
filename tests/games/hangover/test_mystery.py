"""Clues and what explains them, the order inside a blackout scene, and M's task."""

import re
from pathlib import Path
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move
from coldopen.demo import play_out
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.scenes import Passage
from coldopen.service import StoryService
from coldopen.service.checking import loose_ends
from tests.games.hangover.felt import Felt
from tests.service.hands import delete_entry, give_words

RICH = {"holiday_rounds": 2, "blackout_rounds": 2, "min_budget": 20}
OLD = Path(__file__).parents[2] / "saves/format-1/hangover-half-played.coldopen"


@pytest.fixture
def felt():
    """The blackout's first narrator has the word. The clues are #1 and #2."""
    return Felt(3, **RICH).until("telling", phase=1)


def explained(felt):
    return {clue.number: clue.explained_by for clue in felt.view.clues}


def flashbacks(felt):
    scenes = (scene for scene in felt.view.timeline if scene.phase == 1)
    return [[element.number for element in scene.elements] for scene in scenes]


def explaining(felt, *clues):
    felt.play("buy:detail")
    for clue in clues:
        felt.play("explain", clue=str(clue))
    return felt


def test_a_clue_is_marked_and_unmarked_for_nothing_and_a_second_mark_changes_nothing(felt):
    explaining(explaining(felt, 1), 1, 2)
    with pytest.raises(IllegalMove, match="marked already"):
        felt.play("explain", clue="1")
    assert explained(felt) == {1: (3, 4), 2: (4,)}
    felt.play("unexplain:1").play("explain", clue="2", element="3")
    with pytest.raises(IllegalMove):
        felt.play("unexplain:1", element="4")
    assert explained(felt) == {1: (3,), 2: (3, 4)}
    assert felt.stage.spent == 2


def test_a_clue_cannot_explain_a_clue_and_nothing_from_before_them_is_presumed_to():
    felt = Felt(3, **RICH).until("telling").play("buy:detail").until("telling", phase=1)
    for values in ({"clue": "2"}, {"clue": "2", "element": "3"}):
        with pytest.raises(IllegalMove):
            felt.play("explain", **values)
    assert explained(felt.play("explain", clue="2", element="1")) == {2: (1,), 3: ()}


def test_a_cancelled_element_explains_nothing(felt):
    explaining(felt, 1).play("done").answer("no", 3)
    assert explained(felt) == {1: (), 2: ()}
    assert felt.view.elements[3].explains == ()
    assert felt.view.panels[2].title == "The clues: 2 of 2 open"


def test_wrapping_up_the_blackout_points_out_the_open_clues_and_never_blocks(felt):
    explaining(felt, 1)
    assert "clue" not in felt.view.hint
    preview = felt.preview("wrap_up")
    assert (preview.refusal, len(preview.lines)) == (None, 1)
    assert "1 clue " in preview.warnings[0]
    assert "explains 1 clue " in felt.play("wrap_up").view.hint
    assert "1 clue open" in felt.play("done", "done").offers()["done"].detail
    assert felt.play("done").state.phase == 2


def test_nothing_is_pointed_out_once_every_clue_is_explained(felt):
    assert not explaining(felt, 1, 2).preview("wrap_up").warnings
    assert "clue" not in felt.play("wrap_up").view.hint


@pytest.mark.parametrize(("move", "done"), [("close", True), ("close_undone", False)])
def test_the_table_says_whether_the_task_was_done_as_it_closes_the_file(felt, move, done):
    assert felt.until("epilogue").view.task_done is None
    assert "task done?" in felt.view.hint
    view = felt.play(move).view
    assert (view.finished, view.task_done) == (True, done)
    assert ("not done" in view.cue, "not done" in felt.events[-1].line) == (not done, not done)
    assert view.panels[0].title == f"M’s task: {'done' if done else 'never done'}"


@pytest.mark.parametrize("real_chips", [False, True])
def test_the_ending_has_each_clue_the_cast_and_such_stacks_as_are_known(real_chips):
    felt = Felt(3, real_chips=real_chips, **RICH).until("telling", phase=1)
    felt.play("buy:character").play("explain", clue="2").until("closed")
    panels = {panel.title: panel.lines for panel in felt.view.panels}
    first, second = (p.lines[1:] for p in felt.view.panels if p.title == "He woke up to")
    assert (first, len(second)) == (("Nothing explained it.",), 1)
    assert second[0].endswith("A new character")
    assert len(panels["The cast"]) == 1
    assert len(panels.get("The stacks", ())) == (0 if real_chips else 3)


def test_a_story_that_is_cut_short_still_counts_the_shares_that_it_owes(felt):
    felt.state.ended_early = True
    assert (felt.view.looks_back, sum(felt.view.last_stacks)) == (True, 300)


def test_each_turn_comes_before_the_last_and_keeps_its_own_order(felt):
    assert flashbacks(felt.play("buy:detail", "buy:detail", "done")) == [[3, 4]]
    assert flashbacks(felt.play("buy:detail", "buy:detail", "done")) == [[5, 6, 3, 4]]
    assert flashbacks(felt.answer("and", 5).play("buy:detail")) == [[5, 6, 7, 8, 3, 4]]
    panel = next(panel for panel in felt.view.panels if "flashback" in panel.title)
    assert panel.targets == tuple(f"element:{number}" for number in (5, 6, 7, 8, 3, 4))


def test_a_replacement_stands_where_the_cancelled_element_did_even_in_another_scene(felt):
    felt.play("buy:detail", "buy:detail", "buy:scene", "done")
    assert flashbacks(felt.answer("no", 3)) == [[5], [3, 6, 4]]


def test_no_but_follows_every_link_and_tying_back_keeps_those_that_stand(felt):
    felt.play("buy:detail", "buy:detail").answer("and", 4, also=[3])
    assert felt.answer("and", 1, also=[5]).play("done").view.elements[6].parents == (1, 5)
    assert felt.answer("no", 3, None).stage.pending.falling == (2, 4, 5)
    felt.play("withdraw").answer("no", 3, tied=[5], stands=[6]).play("accept")
    assert felt.view.elements[5].parents == (7, 4)


@pytest.mark.parametrize("seed", range(6))
def test_random_tellings_keep_to_the_ruling_and_move_nothing_that_was_told(seed):
    felt = Felt(6, **RICH).until("telling", phase=1)
    rng, before = Random(seed), []
    for _ in range(6):
        mine = []
        for _ in range(rng.randint(1, 5)):
            under = rng.sample(before, rng.choice([0, 0, 1, 2]) if before[1:] else 0)
            felt.answer("and", under[0], also=under[1:]) if under else felt.play("buy:detail")
            (now,) = flashbacks(felt)
            new = max(now)
            assert [number for number in now if number != new] == before
            assert all(now.index(number) < now.index(new) for number in (*under, *mine))
            assert under or mine or now[0] == new
            before, mine = now, [*mine, new]
        felt.play("done")


def test_nobody_is_shown_an_elements_number(new_story):
    story, rng, shown = new_story("hangover", 3, options=RICH), Random(2), []
    while not story.finished:
        move = random_move(story, rng)
        shown.append(story.preview(move.seat, move.offer_id, move.values))
        story.play(move.seat, move.offer_id, move.values)
        shown += [story.view(None), *(story.offers(who) for who in (None, 0, 1, 2))]
    lines = [item.text for scene in story.journal(None).scenes() for item in scene.items]
    assert any("explains a clue" in line for line in lines)
    assert not re.search(r"#\d", str([shown, lines]))


def to_the_blackout(story):
    rng = Random(1)
    while (story.state.step, story.state.phase) != ("telling", 1):
        play_out(story, rng, story.step + 1)
    return story.view(None).narrators


def open_flashback(story, order="story"):
    heading = story.journal(None).scenes(last=1)[0].heading
    (scene,) = [s for s in gather(story, Choices(order=order)).scenes if s.heading == heading]
    return scene.items


def words(items):
    return [item.text for item in items if isinstance(item, Passage)]


def test_the_case_file_keeps_free_passages_late_words_and_replacements_with_their_elements(
    new_story,
):
    story = new_story("hangover", 2, options=RICH)
    first, second = to_the_blackout(story)
    story.narrate(None, "Scene-setting")
    story.play(first, "buy:detail")
    story.play(first, "buy:detail", {"words": "Four o’clock"})
    story.play(None, "explain", {"clue": str(len(story.state.elements) - 2)})
    story.narrate(second, "A remark")
    story.narrate(first, "Its answer")
    story.play(first, "buy:detail", {"words": "Five o’clock"})
    service = StoryService(story)
    give_words(service, loose_ends(story)[-1], "Three o’clock")
    story.play(first, "done")
    story.narrate(second, "A lead-in")
    story.play(second, "buy:detail", {"words": "Two o’clock"})
    story.play(second, "answer:no", {"element": str(len(story.state.elements) - 1)})
    story.play(second, "buy:detail", {"words": "Half past five"})
    assert words(open_flashback(story)) == [
        *("Scene-setting", "A lead-in", "Two o’clock", "Three o’clock"),
        *("Four o’clock", "A remark", "Its answer", "Half past five"),
    ]
    assert words(open_flashback(story, "play"))[-3:] == [
        "A lead-in",
        "Two o’clock",
        "Half past five",
    ]
    assert open_flashback(story)[:4] == open_flashback(story, "play")[:4]  # the hand comes first

    def answers():
        return [clue.explained_by for clue in gather(story, Choices()).clues]

    assert answers() == [("Four o’clock",)]
    told = (item for item in open_flashback(story) if item.text == "Four o’clock")
    delete_entry(story, next(told).entry)
    assert answers() == [(f"A detail or prop, told aloud by {story.players[first]}.",)]
