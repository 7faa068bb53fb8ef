"""The rulings on a roll, on Menace and on assets."""

import pytest

from coldopen import IllegalMove
from coldopen.games.dtyb.conflict import Pool


@pytest.mark.parametrize(("ratings", "opposition"), [((1,), 1), ((2, 3), 4), ((1, 2, 2, 1), 5)])
def test_opposition_starts_at_the_highest_experience_plus_further_agents(
    begun, ratings, opposition
):
    state = begun(*ratings).state
    assert (state.opposition, state.menace, state.bowl) == (opposition, 0, 0)
    assert [agent.exhaustion for agent in state.agents.values()] == [r - 1 for r in ratings]


def test_control_rolls_from_one_die_to_the_whole_pool_and_it_is_not_used_up(begun):
    mission = begun()
    for dice in (0, 4):
        with pytest.raises(IllegalMove, match="from 1 to 3"):
            mission.play(0, "call", {"dice": dice})
    mission.play(0, "call", {"dice": 1})
    mission.play(1, "gather")
    mission.play(1, "real", {"experience": "444", "opposition": "6"})
    assert mission.gather() == {"experience": 3, "opposition": 3}


def test_exhaustion_is_rolled_whole_or_not_at_all(begun):
    assert begun().gather(exhaustion=True)["exhaustion"] == 2
    assert "exhaustion" not in begun().gather()
    assert begun(always_roll_exhaustion=True).gather()["exhaustion"] == 2


def test_a_push_raises_exhaustion_when_the_dice_fall_and_never_past_six(begun):
    mission = begun(1)
    assert mission.gather(push=True)["exhaustion"] == 1
    mission.play(1, "gather", {"push": True})
    assert mission.agent.exhaustion == 0
    mission.play(1, "real", {"experience": "4", "exhaustion": "4", "opposition": "6"})
    assert mission.agent.exhaustion == 1
    mission.tracks(exhaustion=6)
    mission.play(0, "call")
    assert "push" not in mission.inputs(1, "gather")


def test_converted_dice_are_always_rolled_with_up_to_six_more(begun):
    mission = begun()
    mission.throw("support", support=1)
    assert mission.gather(support=6) == {"experience": 2, "support": 7, "opposition": 3}
    with pytest.raises(IllegalMove, match="from 0 to 6"):
        mission.play(1, "gather", {"support": 7})


def test_support_and_exhaustion_can_do_no_more_at_the_end_of_their_tracks(begun):
    mission = begun()
    mission.tracks(converted=3, exhaustion=5)
    mission.throw("support")
    for _ in range(2):
        mission.throw("exhaustion", exhaustion=True)
    assert (mission.agent.converted, mission.agent.exhaustion) == (3, 6)


@pytest.mark.parametrize(
    ("choice", "exhaustion", "lives"), [("rest", 1, True), ("slay", 2, False), ("decline", 2, True)]
)
def test_the_agent_chooses_what_experience_does_even_on_a_loss(begun, choice, exhaustion, lives):
    mission = begun(starting_menace=1)
    mission.play(0, "hire")
    mission.gather()
    mission.play(1, "real", {"experience": "654", "opposition": "11111"})
    assert mission.story.view(None).acting == (1,)
    mission.play(1, choice)
    assert (mission.agent.exhaustion, bool(mission.state.henchman)) == (exhaustion, lives)
    assert mission.story.view(None).hint.startswith(
        "Agent 1 hits trouble, but Experience dominates."
    )


def test_a_henchman_counts_and_can_die_only_in_their_scenes(begun):
    mission = begun(starting_menace=2)
    mission.play(0, "hire")
    assert "hire" not in mission.ids(0)
    for move in ("end_scene", "scene"):
        mission.play(0, move)
    mission.throw("experience")
    mission.play(0, "stand")
    assert len(mission.state.roll.faces["opposition"]) == 3
    assert "slay" not in mission.ids(1)
    mission.play(1, "decline")
    mission.play(0, "enter")
    assert mission.gather()["opposition"] == 5


def test_an_asset_is_not_used_up_and_grows_when_it_dominates(begun):
    mission = begun()
    luka = mission.recruit(value=7)
    mission.throw("asset", asset=luka)
    assert mission.state.bowl == 0
    assert mission.gather(asset=luka)["asset"] == 8


def test_opposition_earns_menace_or_kills_an_asset_rolled_in_this_scene(begun):
    mission = begun()
    luka, _ = mission.recruit(), mission.recruit("Odile")
    mission.throw("opposition", asset=luka)
    mission.play(0, "brood")
    mission.throw("opposition")
    mission.play(0, "stand")
    assert [name for name in mission.ids(0) if name.startswith("kill")] == ["kill:0"]
    mission.play(0, "kill:0")
    assert mission.state.menace == 1
    with pytest.raises(IllegalMove):
        mission.gather(asset=luka)


def test_an_asset_is_safe_again_in_the_next_scene(begun):
    mission = begun()
    mission.throw("asset", asset=mission.recruit())
    for move in ("end_scene", "scene"):
        mission.play(0, move)
    mission.throw("opposition")
    assert (mission.state.step, mission.state.menace) == ("scene", 1)


def test_each_spend_moves_one_die_from_menace_to_the_asset_bowl(begun):
    mission = begun(starting_menace=5)
    mission.play(0, "escalate")
    mission.play(0, "hire")
    mission.throw("opposition")
    assert {"escalate", "hire", "recruit"}.isdisjoint(mission.ids(0) + mission.ids(1))
    mission.play(0, "take_six", {"pool": "opposition"})
    mission.play(0, "add_six", {"pool": "experience"})
    assert (mission.state.menace, mission.state.bowl, mission.state.opposition) == (1, 4, 4)


def test_opposition_stops_at_its_cap(begun):
    mission = begun(starting_menace=2, opposition_cap=4)
    mission.play(0, "escalate")
    with pytest.raises(IllegalMove, match="capped at 4"):
        mission.play(0, "escalate")


def test_a_six_previews_its_change_and_never_alters_who_wins(begun):
    mission = begun(starting_menace=3)
    mission.gather(support=1)
    mission.play(1, "real", {"experience": "641", "support": "5", "opposition": "522"})
    adding, taking = (mission.inputs(0, verb)["pool"].choices for verb in ("add_six", "take_six"))
    assert {choice.name: choice.detail for choice in adding} == {
        "experience": "Experience would still dominate",
        "support": "Support would dominate",
        "opposition": "Opposition would dominate",
    }
    assert [choice.name for choice in taking] == ["experience"]
    assert mission.story.preview(0, "add_six", {"pool": "support"}).lines[1] == (
        "One of Agent 1’s Experience dice turns into Support."
    )
    mission.play(0, "add_six", {"pool": "support"})
    mission.play(0, "stand")
    assert (mission.agent.converted, mission.state.roll.result.success) == (1, False)
    *_, recorded = (
        line.dice for line in mission.story.journal(None).scenes()[-1].items if line.dice
    )
    assert [(pool.label, pool.faces) for pool in recorded if pool.dominant] == [("Support", (6, 5))]


def test_control_earns_nothing_from_a_roll_that_menace_touched_but_may_kill(begun):
    mission = begun(starting_menace=2)
    mission.throw("opposition")
    mission.play(0, "add_six", {"pool": "opposition"})
    mission.play(0, "stand")
    assert mission.state.menace == 1
    mission.throw("opposition", asset=mission.recruit())
    mission.play(0, "add_six", {"pool": "opposition"})
    assert "brood" not in mission.ids(0)
    assert {"kill:0", "decline"} <= set(mission.ids(0))


def test_helpers_add_successes_but_never_dominate_or_take_the_effect(begun):
    mission = begun(1, 3)
    mission.gather(helpers=["2"], support=1)
    faces = {"experience": "4", "support": "5", "helper_2": "661", "opposition": "4441"}
    mission.play(1, "real", faces)
    result = mission.state.roll.result
    assert (result.success, result.dominant) == (True, Pool.SUPPORT)
    assert [agent.converted for agent in mission.state.agents.values()] == [1, 0]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"experience": "1 2 7"}, "Experience: a die shows 1 to 6, not “7”"),
        ({"helper_2": "1"}, r"Help \(Agent 2\) has 2 dice, and you gave 1"),
        ({"opposition": ""}, "Opposition has 4 dice, and you gave 0"),
    ],
)
def test_impossible_real_dice_are_refused_by_name(begun, wrong, message):
    mission = begun(3, 2)
    mission.gather(helpers=["2"])
    with pytest.raises(IllegalMove, match=message):
        mission.play(
            1, "real", {"experience": "123", "helper_2": "12", "opposition": "1234"} | wrong
        )


def test_real_dice_resolve_as_the_same_rolled_dice_do(begun):
    for seed in range(5):
        rolled, typed = begun(seed=seed), begun(seed=seed)
        for mission in (rolled, typed):
            mission.gather(support=3, push=True)
        rolled.play(1, "roll")
        typed.play(1, "real", rolled.state.roll.faces)
        assert typed.story.view(None) == rolled.story.view(None)


def test_a_rewound_roll_keeps_its_dice_whatever_is_added(begun):
    mission = begun()
    mission.gather(support=2)
    mission.play(1, "roll")
    first = mission.state.roll.faces
    mission.story.rewind(mission.story.step - 1)
    mission.play(1, "gather", {"support": 5})
    mission.play(1, "roll")
    again = mission.state.roll.faces
    assert again | {"support": again["support"][:2]} == first


def test_the_odds_follow_the_dice_and_can_be_switched_off(begun):
    mission = begun()
    mission.play(0, "call")
    shown = mission.story.preview(1, "gather", {"support": 2, "exhaustion": True}).odds
    assert [round(100 * odds.chance, 1) for odds in shown] == [94.5, 35.4, 15.6, 14.7, 34.3]
    mission.play(None, "odds")
    never = begun(show_odds=False)
    never.play(0, "call")
    for story in (mission.story, never.story):
        assert not story.preview(1, "gather").odds
        assert story.view(None).tray.chance is None
        assert "%" not in repr(story.view(None).panels)


@pytest.mark.parametrize(
    ("tracks", "stake", "warning"),
    [
        ({"exhaustion": 5}, {}, None),
        ({"exhaustion": 4}, {"exhaustion": True}, None),
        ({"exhaustion": 5}, {"exhaustion": True}, "Agent 1 faces a burn-out"),
        ({"exhaustion": 4}, {"push": True}, "Agent 1 faces a burn-out"),
        ({"exhaustion": 5}, {"push": True}, "This push takes Agent 1 to 6"),
        ({"converted": 1}, {"support": 6}, None),
        ({"converted": 2}, {}, "Agent 1’s cover is blown"),
    ],
)
def test_a_roll_that_could_bring_a_fall_says_so(begun, tracks, stake, warning):
    mission = begun()
    mission.tracks(**tracks)
    mission.play(0, "call")
    warnings = mission.story.preview(1, "gather", stake).warnings
    assert [warning in line for line in warnings] == ([True] if warning else [])


def test_a_roll_warns_of_every_asset_whom_control_could_kill(begun):
    mission = begun()
    luka, yara = mission.recruit("Luka"), mission.recruit("Yara")
    mission.throw("asset", asset=luka)
    mission.play(0, "call")
    for stake, names in (({}, "Luka"), ({"asset": yara}, "Luka or Yara")):
        (warning,) = mission.story.preview(1, "gather", stake).warnings
        assert warning.endswith(f"Control may kill {names}.")


@pytest.mark.parametrize(
    ("gain", "options", "tracks"),
    [
        ("rest", {}, (1, 3)),
        ("rest", {"sacrifice_clears_exhaustion": True}, (1, 0)),
        ("restore", {}, (0, 4)),
        ("nothing", {}, (1, 4)),
    ],
)
def test_a_sacrifice_is_made_between_scenes(begun, gain, options, tracks):
    mission = begun(**options)
    mission.tracks(converted=1, exhaustion=4)
    mission.recruit()
    assert "sacrifice" not in mission.ids(1)
    mission.play(0, "end_scene")
    mission.play(1, "sacrifice", {"gain": gain})
    assert (mission.agent.converted, mission.agent.exhaustion) == tracks
    assert mission.story.view(None).cue == "Alfa, tell what becomes of Luka"


def test_a_sacrificed_asset_returns_once_as_a_henchman_of_its_old_value(begun):
    mission = begun(starting_menace=2)
    mission.recruit(value=4)
    mission.play(0, "end_scene")
    mission.play(1, "sacrifice")
    for move in ("scene", "turn"):
        mission.play(0, move)
    mission.throw("experience")
    assert (mission.state.menace, len(mission.state.roll.faces["opposition"])) == (1, 7)
    mission.play(0, "stand")
    mission.play(1, "slay")
    assert "hire" in mission.ids(0)
    assert "turn" not in mission.ids(0)
