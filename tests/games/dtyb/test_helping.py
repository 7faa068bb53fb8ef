"""Helpers, the house rules on them, and newcomers."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.bots import random_move, sensible_move
from coldopen.service import StoryService
from tests.listening.table import Table
from tests.service.hands import fill, form_of


@pytest.fixture
def called(begun):
    def start(*ratings, **options):
        mission = begun(*ratings or (3, 3, 2), **options)
        mission.play(0, "call", {"lead": "1", "dice": 2})
        return mission

    return start


def helpers(mission):
    return [row.helper for row in mission.story.view(None).tray.rows if row.helper]


def test_a_helper_is_asked_how_and_listened_to(called):
    mission = called()
    table = Table(mission.story).enrol(1, 2, 3)
    assert mission.story.view(None).hint.endswith("Others may help before the roll.")
    table.press(3, "help")
    assert mission.story.view(None).cue == "Delta, say how you help"
    table.say("I cut the lights.", by=3)
    table.press(2, "help", {"how": "I drive."})
    assert table.told() == [(3, "I cut the lights."), (2, "I drive.")]
    assert mission.story.view(None).cue == "Bravo, choose your dice, say what you do, and roll"


def test_of_two_who_help_at_once_both_are_asked_how(called):
    mission = called()
    mission.play(2, "help")
    mission.play(3, "help")
    view = mission.story.view(None)
    assert view.cue == "Delta, say how you help"
    assert view.hint.startswith("Charlie too, if that is still untold. Then Bravo")


def test_a_form_that_the_leader_opened_first_neither_goes_stale_nor_drops_the_help(called):
    mission = called()
    form = form_of(StoryService(mission.story), 1, "gather")
    form.show()
    mission.play(2, "help")
    fill(form, {"support": 2}).send()
    assert helpers(mission) == [2]
    mission.play(2, "step_back")
    mission.play(1, "gather")
    assert helpers(mission) == []


def test_the_limit_holds_and_the_odds_show_its_cost(called):
    mission = called(most_helpers=1)
    mission.play(3, "help")
    with pytest.raises(IllegalMove, match="only 1 may help"):
        mission.play(2, "help")
    wins = [sum(dice[:8]) >= sum(dice[8:]) for dice in product((0, 1), repeat=10)]
    assert (
        f"With no limit: {sum(wins) / len(wins):.0%}" in mission.story.preview(1, "gather").lines[1]
    )


@pytest.mark.parametrize(
    ("pool", "shared", "tracks"),
    [
        ("support", True, (1, 2)),
        ("exhaustion", True, (0, 3)),
        ("experience", True, (0, 1)),
        ("opposition", True, (0, 2)),
        ("support", False, (0, 2)),
    ],
)
def test_helpers_share_the_effect_only_by_the_house_rule(begun, pool, shared, tracks):
    mission = begun(3, 3, 3, helpers_share=shared)
    mission.throw(pool, support=1, exhaustion=True, helpers=["2"])
    if pool == "experience":
        mission.play(1, "decline")
    after = {seat: (a.converted, a.exhaustion) for seat, a in mission.state.agents.items()}
    assert (after[2], after[3], mission.state.menace) == (tracks, (0, 2), pool == "opposition")
    assert (2 in mission.story.view(None).next_speakers) == (tracks != (0, 2))


def test_the_odds_tell_a_helper_what_sharing_risks(called):
    mission = called(1, 1, helpers_share=True)
    mission.play(1, "gather", {"support": 1})
    rolls = list(product(range(1, 7), repeat=4))
    paying = Fraction(sum(s > e and s > max(o) for e, s, *o in rolls), len(rolls))
    preview = mission.story.preview(2, "help")
    assert (preview.odds[-1].label, preview.odds[-1].chance) == (
        "The helpers pay too",
        float(paying),
    )
    assert "Agent 1’s and Agent 2’s cover is blown" in preview.warnings[0]


def test_a_bot_offers_help_once(called):
    mission = called()
    move = sensible_move(mission.story, [2, 3], Random(1))
    mission.play(move.seat, move.offer_id)
    assert (helpers(mission), sensible_move(mission.story, [2, 3], Random(1))) == ([2], None)


def test_an_asset_belongs_to_its_maker_who_feels_the_loss(begun):
    mission = begun(3, 3, 3)
    mission.bowls(bowl=1)
    mission.play(2, "recruit", {"name": "Luka"})
    assert mission.lines()[-1] == "Luka becomes Agent 2’s asset."
    mission.throw("opposition", asset="0")
    mission.play(0, "kill:0")
    records = mission.story.view(None).records
    assert ["Lost Luka." in records[seat][0] for seat in (1, 2, 3)] == [True, True, False]


def test_play_goes_on_while_a_newcomer_fills_in_a_dossier(begun):
    mission = begun(starting_menace=1)
    assert mission.offer(None, "join").kind == "aside"
    mission.play(None, "join", {"name": "Zed"})
    token = mission.offer(2, "enlist").token
    mission.throw("opposition")
    mission.play(0, "stand")
    mission.play(0, "hire", {"name": "Pike"})
    mission.play(2, "enlist", {"name": "Nova"}, token)
    assert (mission.state.in_field, mission.state.opposition) == ([1, 2], 3)
    assert mission.story.view(None).cue == "Alfa, introduce Pike"


def test_a_mission_waits_for_a_newcomer_when_nobody_else_is_left(begun):
    mission = begun()
    mission.play(None, "join", {"name": "Zed"})
    mission.tracks(exhaustion=6)
    mission.close()
    mission.play(1, "fall:rogue")
    mission.play(1, "stand_down")
    assert mission.story.view(None).acting == (2,)
    mission.play(2, "enlist")
    assert mission.state.step == "orders"


def test_the_random_bot_invites_nobody(begun):
    story, rng = begun().story, Random(1)
    assert "join" not in {random_move(story, rng).offer_id for _ in range(40)}
