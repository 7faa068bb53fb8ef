"""The plan in play, edited as a board through the service."""

from random import Random

import pytest

from coldopen.engine.boards import Edit
from coldopen.errors import IllegalMove, InvalidInput
from coldopen.games.dtyb.mission import MOST_ENTRIES, Mission
from coldopen.packs.reading import read_pack
from coldopen.packs.shelf import write_pack
from coldopen.service import StoryService
from coldopen.story.story import Story
from tests.games.dtyb.test_desk import BLANK, FIRST, ahead, public

GOALS = [objective.goal for objective in FIRST.objectives]


class Desk:
    def __init__(self, story):
        self.story, self.service = story, StoryService(story)

    def section(self, name="objectives"):
        return self.service.boards.of(0).section(name)

    def keys(self, name="objectives"):
        return [card.key for card in self.section(name).cards]

    def goals(self):
        return [card.values["goal"] for card in self.section().cards]

    def edit(self, kind, card="", section="objectives", **more):
        self.service.boards.edit(0, Edit(kind=kind, section=section, card=card, **more))

    def answer(self, text, section="objectives"):
        self.edit("add", section=section, text=text, before=self.section(section).asks_before)


def test_the_board_is_controls_alone_and_no_edit_shows(begun):
    mission = begun()
    desk, heard = Desk(mission.story), []
    desk.service.listen(lambda change: heard.append(change.kind))
    before = public(mission), mission.story.step, mission.story.offers(1)
    now, second, third, *_ = desk.keys()
    desk.edit("write", now, cell="twist", text="It was the dog.")
    desk.edit("move", third, before=second)
    desk.edit("drop", second)
    desk.edit("restore", second)
    desk.answer("The Florist", "henchmen")
    assert (public(mission), mission.story.step, mission.story.offers(1)) == before
    assert [kind for kind in heard if kind != "draft"] == ["secret"] * 5
    assert (desk.service.boards.of(1), desk.service.boards.pinned(1)) == (None, [])
    with pytest.raises(IllegalMove):
        desk.service.boards.edit(1, Edit(kind="drop", section="objectives", card=third))
    mission.close("twist")
    assert mission.lines()[-1] == "A twist: It was the dog."
    assert ahead(mission)[:2] == [GOALS[2], GOALS[1]]


def test_it_leads_backwards_even_while_the_agents_are_being_made(new_story):
    desk = Desk(new_story("dtyb", 2, pack=BLANK))
    assert "Start at the end" in desk.section().question
    for goal in ("Take the island", "Reach the island", "Find the island"):
        desk.answer(goal)
        assert f"get to “{goal}”" in desk.section().question
    desk.answer("A storm", "events")
    desk.edit("write", desk.keys("events")[0], "events", cell="rise", text="2")
    desk.story.play(1, "enlist", {"experience": 3})
    assert desk.goals() == ["Find the island", "Reach the island", "Take the island"]
    assert desk.section("events").cards[0].mark == "At Opposition 5"


def test_a_drop_is_undone_after_a_restart_with_its_words_and_place(begun):
    desk = Desk(begun().story)
    keys, whole = desk.keys(), desk.story.own_pack(0)
    for key in (keys[2], keys[3], keys[3], keys[0]):  # twice, and one that is in play
        desk.edit("drop", key)
    assert desk.goals() == [*GOALS[:2], GOALS[4]]
    desk.story.close()
    with Story.open(desk.story.path) as story:
        desk = Desk(story)
        while dropped := desk.section().dropped:
            desk.edit("restore", dropped[-1].key)
        assert story.own_pack(0) == whole


def test_any_run_of_edits_matches_a_plain_list(briefed, thorough):
    desk, rng = Desk(briefed().story), Random(3)
    model = dict(zip(desk.keys(), GOALS, strict=True))
    order = list(model)
    for number in range(60 if thorough else 15):
        key, other, kind = rng.choice(order), rng.choice([*order, ""]), rng.randrange(4)
        if kind == 0:
            desk.edit("add", text=f"New {number}", before=other)
            (new,) = set(desk.keys()) - set(order)
            order.insert(order.index(other) if other else len(order), new)
            model[new] = f"New {number}"
        elif kind == 1 and key != other:
            desk.edit("move", key, before=other)
            order.remove(key)
            order.insert(order.index(other) if other else len(order), key)
        else:
            desk.edit("drop", key)
            desk.edit("write", key, cell="goal", text=f"Late {number}")
            desk.edit("restore", key)
            model[key] = f"Late {number}"
        assert desk.goals() == [model[key] for key in order]


def test_words_that_do_not_fit_stay_on_the_board_and_off_the_plan(briefed):
    desk, long = Desk(briefed().story), "x" * 101
    desk.edit("write", desk.keys()[0], cell="goal", text=long)
    desk.edit("write", desk.keys("events")[0], "events", cell="rise", text="²")
    with pytest.raises(InvalidInput, match="limit is 100"):
        desk.answer(long)
    card = desk.section().cards[0]
    assert (card.values["goal"], desk.section().answer) == (long, long)
    assert "limit is 100" in card.problems["goal"]
    assert desk.story.own_pack(0) == FIRST
    for number in range(MOST_ENTRIES - len(GOALS)):
        desk.answer(f"Step {number}")
    with pytest.raises(InvalidInput, match="room for 30"):
        desk.answer("One too many")


def test_an_answer_to_a_question_whose_card_has_gone_does_not_land_at_the_end(briefed):
    desk = Desk(briefed().story)
    first = desk.keys()[0]
    desk.edit("drop", first, before="anything")
    desk.edit("drop", desk.keys()[0])
    desk.edit("add", text="Get a visa", before=first)
    assert desk.goals() == ["Get a visa", *GOALS[2:]]


def test_a_draft_that_was_left_behind_joins_the_plan(briefed):
    desk = Desk(briefed().story)
    desk.edit("type", desk.keys()[1], cell="twist", text="Half a thought")
    assert desk.story.own_pack(0) == FIRST
    desk.service.boards.write_drafts(0)
    assert desk.story.own_pack(0).objectives[1].twist == "Half a thought"


def test_a_strike_takes_every_wording_and_draft_from_the_board(begun):
    desk = Desk(begun().story)
    key, heard = desk.keys()[0], desk.story.state.objective.goal
    desk.edit("write", key, cell="goal", text=f"{GOALS[0]}, Xanthe")
    desk.edit("type", key, cell="goal", text=f"{GOALS[0]}, Xanthe and")
    desk.service.flush()
    desk.service.strike(heard)
    assert desk.goals()[0] == "[struck]"
    assert b"Xanthe" not in desk.story.path.read_bytes()


def test_pinned_notes_follow_the_objective_and_the_next_event(begun):
    mission = begun(starting_menace=1)
    desk, (first, second, *_) = Desk(mission.story), FIRST.objectives
    lines = [panel.lines[0] for panel in desk.service.boards.pinned(0)]
    assert lines == [first.notes, first.twist, FIRST.events[0].text]
    mission.play(0, "escalate")
    mission.close()
    lines = [panel.lines[0] for panel in desk.service.boards.pinned(0)]
    assert lines == [second.notes, second.twist, FIRST.events[1].text]


def test_a_saved_mission_has_the_objectives_that_were_made_up(briefed, tmp_path):
    mission = briefed()
    for values in ({"goal": "Lose the tail"}, {}):
        mission.play(0, "orders", values)
        mission.close()
    mission.play(1, "propose", {"goal": "Ask my mother"})
    write_pack(tmp_path / "ours.toml", mission.story.own_pack(0))
    saved = [each.goal for each in read_pack(tmp_path / "ours.toml", Mission).objectives]
    assert saved == ["Lose the tail", GOALS[0], "Ask my mother", *GOALS[1:]]


def test_at_the_debriefing_the_pinned_notes_look_back(begun):
    mission = begun()
    mission.close("averted")
    (panel,) = Desk(mission.story).service.boards.pinned(0)
    assert (panel.title, panel.lines) == ("What was really going on", (FIRST.notes,))
