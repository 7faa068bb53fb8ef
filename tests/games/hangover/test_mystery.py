"""Clues and what explains them, the order inside a blackout scene, and M's task."""

from pathlib import Path
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_values
from coldopen.demo import play_out
from coldopen.export.document import Choices
from coldopen.export.gather import gather
from coldopen.journal.scenes import Passage
from tests.games.hangover.felt import Felt
from tests.service.hands import delete_entry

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


def cancel(felt, number, **values):
    return felt.play("no_but", element=str(number)).play("propose", **values).play("accept")


def test_a_clue_is_marked_as_it_is_told_or_later_and_unmarked_for_nothing(felt):
    felt.play("buy:detail", explains=["1"]).play("build", kind="detail", explains=["1", "2"])
    assert explained(felt) == {1: (3, 4), 2: (4,)}
    felt.play("explain", clue="1").play("explain", clue="2", element="3")
    assert explained(felt) == {1: (3,), 2: (3, 4)}
    assert felt.stage.spent == 2


def test_a_clue_cannot_explain_a_clue_and_nothing_from_before_them_is_presumed_to():
    felt = Felt(3, **RICH).until("telling").play("buy:detail").until("telling", phase=1)
    for values in ({"clue": "2"}, {"clue": "2", "element": "3"}):
        with pytest.raises(IllegalMove):
            felt.play("explain", **values)
    assert explained(felt.play("explain", clue="2", element="1")) == {2: (1,), 3: ()}


def test_a_cancelled_element_explains_nothing(felt):
    cancel(felt.play("buy:detail", explains=["1"]).play("done"), 3)
    assert explained(felt) == {1: (), 2: ()}
    assert felt.view.elements[3].explains == ()
    assert felt.view.panels[1].title == "The clues: 2 of 2 open"


def test_wrapping_up_the_blackout_points_out_the_open_clues_and_never_blocks(felt):
    felt.play("buy:detail", explains=["1"])
    assert "#2" not in felt.view.hint
    preview = felt.preview("wrap_up")
    assert (preview.refusal, len(preview.lines)) == (None, 1)
    assert "clue #2 " in preview.warnings[0]
    assert "explain clue #2," in felt.play("wrap_up").view.hint
    assert "clue #2 open" in felt.play("done", "done").offers()["done"].detail
    assert felt.play("done").state.phase == 2


def test_nothing_is_pointed_out_once_every_clue_is_explained(felt):
    assert not felt.play("buy:detail", explains=["1", "2"]).preview("wrap_up").warnings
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
    felt.play("buy:character", explains=["2"]).until("closed")
    panels = {panel.title: panel.lines for panel in felt.view.panels}
    assert panels["Clue #1"][1:] == ("Nothing explained it.",)
    assert [line[:4] for line in panels["Clue #2"][1:]] == ["→ #3"]
    assert len(panels["The cast"]) == 1
    assert len(panels.get("The stacks", ())) == (0 if real_chips else 3)


def test_a_story_that_is_cut_short_still_counts_the_shares_that_it_owes(felt):
    felt.state.ended_early = True
    assert (felt.view.looks_back, sum(felt.view.last_stacks)) == (True, 300)


def test_each_element_comes_before_the_last_unless_it_builds_on_one_or_is_and_then(felt):
    felt.play("buy:detail", "buy:detail").play("buy:detail", and_then=True)
    assert flashbacks(felt) == [[4, 5, 3]]
    felt.play("build", element="3", kind="detail").play("build", element="4", kind="detail")
    assert flashbacks(felt.play("buy:detail")) == [[8, 4, 5, 7, 3, 6]]
    assert flashbacks(felt.play("and_then")) == [[4, 5, 7, 8, 3, 6]]
    assert flashbacks(felt.play("and_then")) == [[8, 4, 5, 7, 3, 6]]
    lines = next(panel for panel in felt.view.panels if "flashback" in panel.title).lines
    assert [line[:2] for line in lines] == ["#8", "#4", "#5", "#7", "#3", "#6"]
    assert "and_then" not in felt.play("done").offers()


def test_a_replacement_stands_where_the_cancelled_element_did_even_in_another_scene(felt):
    felt.play("buy:detail", "buy:detail", "buy:scene", "done")
    assert flashbacks(cancel(felt, 4)) == [[5], [4, 6, 3]]


def test_no_but_follows_every_link_and_tying_back_keeps_those_that_stand(felt):
    felt.play("buy:detail", "buy:detail").play("build", kind="detail", element="4", also=["3"])
    felt.play("build", kind="detail", element="1", also=["5", "1"]).play("done")
    assert felt.view.elements[6].parents == (1, 5)
    assert set(felt.preview("no_but", element="3").marks) == {f"element:{n}" for n in (3, 5, 6)}
    cancel(felt, 3, falls=["5"], tied=["5"])
    assert felt.view.elements[5].parents == (7, 4)


@pytest.mark.parametrize("seed", range(6))
def test_random_tellings_keep_to_the_ruling_and_move_nothing_that_was_told(felt, seed):
    rng, before = Random(seed), []
    for _ in range(25):
        felt.stage.spent, offer = 0, felt.offers()[rng.choice(["buy:detail", "build"])]
        values = random_values(offer, rng) | ({"kind": "event"} if offer.id == "build" else {})
        (now,) = flashbacks(felt.play(offer.id, **values))
        new = max(now)
        assert [number for number in now if number != new] == before
        under = {int(n) for n in (values.get("element", 0), *values.get("also", ()))} & set(before)
        if under or values.get("and_then"):
            assert all(now.index(number) < now.index(new) for number in under or [new - 1])
        elif before:
            assert now.index(new) < now.index(new - 1)
        before = now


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
    aloud = len(story.state.elements)
    story.play(first, "buy:detail", {"words": "Four o’clock", "explains": [str(aloud - 1)]})
    story.narrate(second, "A remark")
    story.narrate(first, "Its answer")
    story.play(first, "buy:detail", {"words": "Three o’clock"})
    story.play(None, "caption", {"words": "Five o’clock", "element": str(aloud)})
    story.play(first, "done")
    story.narrate(second, "A lead-in")
    story.play(second, "buy:detail", {"words": "Two o’clock"})
    story.play(second, "no_but", {"element": str(aloud + 2)})
    story.play(second, "propose", {"words": "Half past three"})
    story.play(None, "accept")
    assert words(open_flashback(story)) == [
        *("Scene-setting", "A lead-in", "Two o’clock", "Half past three"),
        *("Four o’clock", "A remark", "Its answer", "Five o’clock"),
    ]
    assert words(open_flashback(story, "play"))[:3] == ["Scene-setting", "Four o’clock", "A remark"]
    assert open_flashback(story)[:4] == open_flashback(story, "play")[:4]  # the hand comes first

    def answers():
        return [clue.explained_by for clue in gather(story, Choices()).clues]

    assert answers() == [("Four o’clock",)]
    told = (item for item in open_flashback(story) if item.text == "Four o’clock")
    delete_entry(story, next(told).entry)
    assert answers() == [(f"A detail or prop, told aloud by {story.players[first]}.",)]
