"""Every ending, every career, and players who come and go."""

from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move, random_values
from coldopen.demo import play_out
from coldopen.engine.rules import CarryOver
from coldopen.engine.upgrades import StoredStep
from coldopen.errors import InvalidInput
from coldopen.games.dtyb import upgrades
from coldopen.journal.scenes import passages
from tests.contract.secrets.dtyb import check_conserved
from tests.games.dtyb.mission import Mission


def falls(mission, seat=1):
    return [name for name in mission.ids(seat) if name.startswith("fall:")]


def ended(begun, rating, fate):
    """A mission that is won by an agent who then meets this fate."""
    mission = begun(rating)
    if fate in ("come_in", "pensioned"):
        for _ in range(rating):
            mission.throw("support", support=1)
    elif fate:
        while mission.agent.exhaustion < 6:
            mission.throw("exhaustion", push=True)
    mission.close("averted")
    if fate:
        mission.play(1, f"fall:{fate}")
    mission.play(0, "file")
    return mission


@pytest.mark.parametrize(
    ("rating", "fate", "standing", "next_rating"),
    [
        (2, None, "agent", 2),
        (3, "come_in", "agent", 2),
        (2, "come_in", "agent", 1),
        (1, "pensioned", "asset", 1),
        (1, "hardened", "agent", 2),
        (2, "hardened", "agent", 3),
        (2, "retired", "asset", 2),
        (3, "rogue", "henchman", 3),
    ],
)
def test_each_career_carries_into_the_next_mission(
    begun, new_story, rating, fate, standing, next_rating
):
    first = ended(begun, rating, fate).story
    assert first.finished
    assert first.view(None).averted
    story = new_story("dtyb", 2, 2, options={"starting_menace": 1}, carry_overs=first.carry_overs())
    mission = Mission(story)
    assert ("recall" in mission.ids(1)) == (standing == "agent")
    mission.play(1, "recall" if standing == "agent" else "enlist")
    mission.play(0, "orders")
    if standing == "henchman":
        del mission.state.plan.entries[:-1]  # the mission’s own henchmen come first
        mission.play(0, "hire")
    pieces = story.view(None).pieces
    if standing == "agent":
        back = pieces.agent(1)
        assert (back.experience, back.converted, back.exhaustion) == (
            next_rating,
            0,
            next_rating - 1,
        )
    else:
        back = pieces.henchman if standing == "henchman" else pieces.assets[0]
        assert back.value == next_rating
    assert back.name == "Agent 1"


def test_a_career_keeps_its_key_and_its_answers_and_waits_for_the_end(new_story):
    first = new_story("dtyb", 2)
    first.play(1, "enlist", {"cover": "<b>Tuner</b>"})
    assert not first.carry_overs()
    first.play(None, "end_story")
    second = new_story("dtyb", 3, 2, carry_overs=first.carry_overs())
    second.play(2, "recall")
    second.play(1, "enlist")
    second.play(None, "end_story")
    assert second.view(None).pieces.agent(2).answers == (("Cover", "<b>Tuner</b>"),)
    assert [kept.key == first.carry_overs()[0].key for kept in second.carry_overs()] == [
        True,
        False,
    ]


def test_a_retired_agent_who_is_killed_is_gone_from_later_missions(begun):
    retired, _lisbon = ended(begun, 2, "retired").story.carry_overs()
    mission = begun(carry_overs=[retired], seed=2)
    mission.throw("opposition", asset="0")
    mission.play(0, "kill:0")
    mission.close("averted")
    assert [kept.key for kept in mission.story.carry_overs() if kept.gone] == [retired.key]


def test_a_carry_over_that_is_no_career_is_refused(new_story):
    with pytest.raises(InvalidInput, match="“Q” is not a career"):
        new_story("dtyb", 2, carry_overs=[CarryOver(key="q", label="Q", data={"rating": 9})])


@pytest.mark.parametrize("outcome", ["achieved", "twist", "own_twist", "dead_end", "averted"])
def test_falls_are_checked_however_an_objective_closes_and_only_then(begun, outcome):
    mission = begun()
    mission.tracks(exhaustion=6)
    mission.play(0, "end_scene")
    assert not falls(mission)
    assert mission.story.preview(0, "close").warnings == ("Agent 1 will burn out.",)
    mission.close(outcome)
    assert falls(mission) == ["fall:rogue"]


def test_the_player_picks_when_both_falls_apply(begun):
    mission = begun(2)
    mission.tracks(converted=2, exhaustion=6)
    mission.close()
    assert falls(mission) == ["fall:come_in", "fall:hardened", "fall:retired"]


@pytest.mark.parametrize("tracks", [{"converted": 3}, {"exhaustion": 6}])
def test_a_last_sacrifice_prevents_either_fall(begun, tracks):
    mission = begun()
    mission.tracks(**tracks)
    mission.recruit()
    mission.close()
    mission.play(1, "sacrifice")
    assert (mission.state.step, mission.state.fallen) == ("orders", ())


def test_a_replacement_finds_the_mission_as_it_stood(begun):
    mission = begun(starting_menace=3)
    for move in ("escalate", "hire"):
        mission.play(0, move)
    mission.tracks(converted=3)
    mission.close()
    before = mission.story.view(None).pieces
    mission.play(1, "fall:come_in")
    mission.play(1, "enlist", {"experience": 1})
    after = mission.story.view(None).pieces
    assert after.model_dump(exclude={"agents"}) == before.model_dump(exclude={"agents"})
    assert (mission.state.step, after.agent(1).rating) == ("orders", 1)


def test_the_mission_fails_only_when_no_agent_is_left(begun):
    mission = begun(3, 3)
    for seat in (1, 2):
        mission.tracks(seat, exhaustion=6)
    mission.close()
    for seat in (1, 2):
        mission.play(seat, "fall:rogue")
    mission.play(1, "stand_down")
    assert mission.story.view(None).averted is None
    mission.play(2, "stand_down")
    assert mission.story.view(None).averted is False
    assert mission.lines()[-1] == "No agent is left, and the mission fails."


def test_players_come_and_go_between_scenes(begun):
    mission = begun()
    mission.play(0, "end_scene")
    assert "sit_out" not in mission.ids(None)
    mission.play(None, "join", {"name": "Zed"})
    mission.play(2, "enlist")
    mission.tracks(exhaustion=4)
    mission.play(None, "sit_out", {"seat": "1"})
    mission.play(0, "scene")
    mission.play(0, "call")
    assert mission.story.view(None).acting == (2,)
    mission.story.undo()
    mission.play(0, "end_scene")
    mission.play(None, "rejoin", {"seat": "1"})
    assert (mission.state.in_field, mission.agent.exhaustion) == ([1, 2], 4)
    assert mission.state.opposition == 3


def test_there_are_never_more_than_four_agents(briefed):
    with pytest.raises(IllegalMove, match="four agents’ seats already"):
        briefed(3, 3, 3, 3).play(None, "join", {"name": "Zed"})


def test_corrected_dice_resolve_afresh(begun):
    mission = begun()
    mission.throw("experience")
    mission.play(None, "correct_roll", {"experience": "444", "opposition": "611"})
    assert (mission.state.step, mission.state.menace) == ("scene", 1)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_no_run_of_overrides_leaves_the_game_stuck(new_story, players, thorough):
    for seed in range(20 if thorough else 1):
        rng = Random(f"{players} {seed}")
        story = new_story("dtyb", players, seed, options={"starting_menace": 4})
        while story.step < 150 and not story.finished:
            move = random_move(story, rng)
            ends = move.offer_id in ("stand_down", "avert")
            if not ends and move.values.get("outcome") != "averted":
                story.play(move.seat, move.offer_id, move.values)
            offer = rng.choice(story.offers(None))
            values = random_values(offer, rng)
            if offer.id != "end_story" and not story.preview(None, offer.id, values).refusal:
                story.play(None, offer.id, values)
            check_conserved(story)
            assert any(
                offer.kind == "advance" and not offer.blocked
                for seat in story.view(None).acting
                for offer in story.rules.offers_to(story.state, [seat])[seat]
            )


@pytest.mark.parametrize("players", [2, 5])
def test_bots_tell_a_whole_mission(new_story, players):
    story = new_story("dtyb", players, 3)
    play_out(story, Random(3))
    assert story.view(None).averted
    assert (len(story.state.objectives), story.state.rolls) == (5, 10)
    scenes = [scene for scene in story.journal(None).scenes() if "Objective" in scene.heading]
    assert all(len(passages([scene])) >= 3 for scene in scenes)


def test_an_unnamed_agent_goes_by_the_players_name_until_they_fall(new_story):
    mission = Mission(new_story("dtyb", 2))
    mission.play(1, "enlist")
    mission.play(0, "orders")
    mission.play(None, "rename", {"seat": "1", "name": "Mara"})
    assert "Mara reports for duty with Experience 3." in mission.lines()
    mission.tracks(exhaustion=6)
    mission.close()
    mission.play(1, "fall:rogue")
    mission.play(1, "enlist")
    mission.play(None, "end_story")
    replacement, rogue, _lisbon = (career.label for career in mission.story.carry_overs())
    assert replacement != rogue == "Mara"


def test_a_newcomer_may_still_stand_down_as_in_the_first_release(begun):
    mission = begun()
    mission.play(0, "end_scene")
    mission.play(None, "join", {"name": "Zed"})
    mission.play(2, "stand_down")
    assert (mission.state.away, mission.ids(2)) == ([2], [])
    assert "scene" in mission.ids(0)


def test_an_upgrade_counts_an_asset_who_was_lost_twice_once():
    def state(**more):
        return {"agents": {"1": {"career": "1.0", **more}}, "fallen": [], "roll": None}

    step = StoredStep(state(), [], state(lost=[0]), {}, None, 1, "sacrifice", {"asset": "0"})
    upgrades._keep_service_records(step)
    assert step.state["agents"]["1"]["lost"] == [0]
