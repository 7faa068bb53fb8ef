"""Control’s plan: its secrecy, its editing, and missions on file."""

from random import Random

import pytest

from coldopen.demo import play_out
from coldopen.engine.boards import Edit
from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.games.dtyb import prompts
from coldopen.games.dtyb.mission import Mission
from coldopen.packs.reading import read_pack
from coldopen.packs.shelf import write_pack
from coldopen.service import StoryService
from tests.service.stories import add_to_plan, plan, write_on_plan

*WRITTEN, BLANK = GAMES["dtyb"].packs
FIRST = read_pack(WRITTEN[0], Mission)


def public(mission):
    story = mission.story
    offers = [offer for who in (None, 0, 1) for offer in story.offers(who) if not offer.secret]
    return repr([offers, *((story.view(who), story.journal(who).scenes()) for who in (None, 1))])


def ahead(mission):
    return [choice.label for choice in mission.inputs(0, "orders")["entry"].choices]


def test_objectives_are_revealed_one_at_a_time_and_their_notes_never(begun):
    mission = begun()
    first, second, *_ = FIRST.objectives
    assert FIRST.threat in public(mission)
    assert first.goal in public(mission)
    for secret in (first.notes, first.twist, second.goal, FIRST.notes, FIRST.events[0].text):
        assert secret in mission.desk()
        assert secret not in public(mission)
    mission.close("twist")
    assert first.twist in public(mission)
    assert mission.story.undo_blocked
    assert first.notes not in public(mission)


def test_control_may_keep_the_planned_twist_back(begun):
    mission = begun()
    mission.close("own_twist")
    assert FIRST.objectives[0].twist not in public(mission)


@pytest.mark.parametrize("ratings", [(1,), (3, 3, 3, 3)])
def test_an_event_comes_up_once_when_opposition_has_risen_to_it(begun, ratings):
    mission = begun(*ratings, starting_menace=4)
    told = []
    for _ in range(4):
        mission.play(0, "escalate")
        told.append([mission.lines().count(event.text) for event in FIRST.events])
    assert told == [[1, 0, 0], [1, 1, 0], [1, 1, 0], [1, 1, 1]]
    assert mission.story.view(None).news[1] == FIRST.events[2].text


def test_an_unnamed_henchman_is_the_next_on_the_desk(begun):
    mission = begun(starting_menace=1)
    assert FIRST.henchmen[0].name not in public(mission)
    mission.play(0, "hire")
    assert mission.story.view(None).pieces.henchman.name == FIRST.henchmen[0].name


def test_agents_set_objectives_only_after_the_first_and_the_plan_waits(briefed):
    mission = briefed()
    assert not mission.ids(1)
    mission.play(0, "orders")
    mission.close()
    mission.play(1, "propose", {"goal": "Ask my mother"})
    mission.close("dead_end")
    mission.play(1, "contact")
    mission.close()
    goals = [goal.text for goal in mission.story.view(None).objectives[1:]]
    assert goals == ["Ask my mother", "Get in touch with Control"]
    assert ahead(mission)[0] == FIRST.objectives[1].goal


def test_a_blank_plan_is_written_backwards_saved_and_played_again(briefed, tmp_path):
    mission = briefed(pack=BLANK)
    mission.play(0, "threat", {"threat": 'The "Q" file\\ is loose'})
    service = StoryService(mission.story)
    for goal in ("Take the island", "Reach the island", "Find the island"):
        add_to_plan(service, goal, twist=f"Not: {goal}")
    add_to_plan(service, "A storm", "events", rise="2")
    add_to_plan(service, "島", "henchmen", role="a local")
    write_on_plan(service, title="Islands", notes="It is a whale.")
    assert mission.story.own_pack(1) is None
    write_pack(tmp_path / "islands.toml", mission.story.own_pack(0))
    again = briefed(pack=tmp_path / "islands.toml")
    assert ahead(again) == ["Find the island", "Reach the island", "Take the island"]
    assert "At Opposition 5: A storm" in again.desk()
    assert again.story.own_pack(0) == mission.story.own_pack(0)


def test_the_plan_changes_in_mid_play_unseen_and_outlasts_undo(begun):
    mission = begun()
    mission.play(0, "call")
    before = mission.story.view(None), mission.story.step
    service = StoryService(mission.story)
    now, second, third, _, fifth = plan(mission.story)
    write_on_plan(service, third, "objectives", goal="Run")
    service.boards.edit(0, Edit(kind="move", section="objectives", card=third, before=fifth))
    service.boards.edit(0, Edit(kind="drop", section="objectives", card=second))
    write_on_plan(service, now, "objectives", twist="It was the dog.")
    assert (mission.story.view(None), mission.story.step) == before
    mission.story.undo()
    mission.close("twist")
    assert mission.lines()[-1] == "A twist: It was the dog."
    assert ahead(mission) == [FIRST.objectives[3].goal, "Run", FIRST.objectives[4].goal]


@pytest.mark.parametrize("pack", WRITTEN, ids=lambda path: path.stem)
def test_a_written_mission_needs_no_preparation_and_saves_as_it_was_read(new_story, pack):
    written, story = read_pack(pack, Mission), new_story("dtyb", 2, pack=pack)
    assert all([written.threat, written.briefing, written.notes, written.events, written.henchmen])
    assert all(objective.notes and objective.twist for objective in written.objectives)
    play_out(story, Random(1))
    assert [goal.text for goal in story.view(None).objectives] == [
        objective.goal for objective in written.objectives
    ]
    assert story.own_pack(0) == written


def test_bots_can_play_a_blank_plan(new_story):
    story = new_story("dtyb", 2, pack=BLANK)
    play_out(story, Random(1))
    assert story.finished


def test_the_demo_has_a_script_for_the_first_mission():
    assert all(prompts.beat(objective.goal, 1) for objective in FIRST.objectives)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (
            '[[objectives]]\ngaol = "Run"',
            "entry 1, “gaol”: there is no such key. Did you mean “goal”",
        ),
        ('[[events]]\nrise = 0\ntext = "Rain"', "“rise”: it must be 1 or more"),
    ],
)
def test_a_mistake_in_a_mission_is_named(new_story, tmp_path, written, message):
    pack = tmp_path / "mine.toml"
    pack.write_text(f'game = "dtyb"\ntitle = "Mine"\n{written}\n', encoding="utf-16")
    with pytest.raises(InvalidInput, match=message):
        new_story("dtyb", 2, pack=pack)
