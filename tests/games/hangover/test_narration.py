"""The rulings on narration, and the story that comes of it."""

from itertools import permutations
from random import Random

import pytest

from coldopen import IllegalMove
from coldopen.demo import play_out
from coldopen.journal.scenes import passages, story_order
from tests.games.hangover.felt import Felt, dealt


def telling(**options):
    """After the largest pot there can be, seat 2 narrates first, then 1, then 0."""
    felt = dealt(3, **options).rig("2c 7d 9h Js 3s", "As Ad", "Ks Kd", "Qs Qd")
    while felt.stage.name != "telling":
        offers = felt.offers()
        felt.play(next((verb for verb in ("bet", "raise") if verb in offers), next(iter(offers))))
    return felt


def fates(felt):
    return [element.fate for scene in felt.view.timeline for element in scene.elements]


@pytest.fixture
def chain():
    """#2 builds on #1 and #3 on #2, #4 stands alone, and the winner has the word."""
    felt = telling().play("buy:character").answer("and", 1, "event").play("done")
    return felt.answer("and", 2).play("buy:event", "done")


def test_narration_goes_from_last_place_up_and_a_share_is_kept_whole():
    felt, turns = telling(), []
    while felt.stage.name == "telling":
        seat, budget = felt.actor, felt.view.left
        before = felt.state.stacks[seat]
        felt.play("buy:twist", "done")
        turns.append((seat, budget, felt.state.stacks[seat] - before))
    assert turns == [(2, 36, 36), (1, 72, 72), (0, 180, 180)]


@pytest.mark.parametrize(
    ("small_blind", "prices"),
    [(2, [1, 2, 3, 3, 5, 8, 4]), (1, [1, 1, 2, 2, 3, 4, 2]), (5, [3, 5, 8, 8, 13, 20, 10])],
)
def test_costs_scale_with_the_small_blind_rounded_up(small_blind, prices):
    felt, paid = telling(small_blind=small_blind, stack=1000), []
    for kind in ("detail", "event", "character", "place", "scene", "twist", None):
        before = felt.view.left
        felt.play(f"buy:{kind}") if kind else felt.answer("but", 1, "event")
        paid.append(before - felt.view.left)
    assert paid == prices


def test_yes_and_costs_nothing_more():
    felt = telling().play("buy:detail").answer("and", 1, "place")
    assert felt.stage.spent == 1 + 3


@pytest.mark.parametrize(("least", "kinds"), [(3, 4), (0, 0)])
def test_a_tiny_share_may_still_spend_the_least_budget(least, kinds):
    felt = dealt(3, min_budget=least).play("fold", "fold").until("telling")
    assert felt.view.players[felt.actor].share == 0
    assert sum(offer_id.startswith("buy:") for offer_id in felt.offers()) == kinds


def test_nothing_can_be_bought_beyond_the_budget():
    felt = dealt(3).play("fold", "fold").until("telling").play("buy:event")
    assert {"answer:and", "answer:but"} & set(felt.offers()) == {"answer:and"}
    with pytest.raises(IllegalMove):
        felt.play("buy:event")


def test_a_character_is_claimed_only_in_the_turn_that_brings_it_in():
    felt = telling().play("buy:character", claim=True).play(*["buy:character"] * 2, "claim:2")
    assert "claim:3" in felt.offers(2)
    assert "claim:3" not in {**felt.play("done").offers(2), **felt.offers(1)}
    assert [one.owner for one in felt.view.characters] == [2, 2, None]
    assert felt.play("reassign", element="1", owner="1").view.characters[0].owner == 1


def test_no_but_follows_the_links_down_and_stands_at_once_if_nothing_is_tied_back(chain):
    chain.answer("no", 1, kind=None)
    assert chain.offers()["buy:event"].cost == f"Costs {2 * (3 + 2 + 1) + 2}"
    assert fates(chain) == ["falling", "falling", "falling", ""]
    assert fates(chain.play("buy:event")) == ["fallen", "fallen", "fallen", "", ""]
    assert (chain.stage.name, chain.actor, chain.stage.spent) == ("telling", 0, 14)


def test_the_narrator_says_what_falls_and_the_table_judges_what_is_tied_back(chain):
    chain.answer("no", 1, falls=[4], tied=[2, 3])
    assert (chain.actor, fates(chain)) == (None, ["falling", "tied", "tied", "falling"])
    assert chain.play("accept").stage.spent == 2 * (3 + 2) + 1
    assert [e.parents for e in chain.view.timeline[0].elements] == [(), (5,), (5,), (), ()]


def test_the_narrator_is_told_of_what_is_left_standing_on_nothing(chain):
    assert "’s event resting on" in chain.answer("no", 1, None, stands=[2, 3]).view.hint


@pytest.mark.parametrize("moves", [["withdraw"], ["buy:detail", "refuse"]])
def test_a_no_but_that_does_not_stand_costs_nothing(chain, moves):
    chain.answer("no", 1, None, tied=[2]).play(*moves)
    assert (fates(chain), chain.stage.spent, chain.actor) == ([""] * 4, 0, 0)


@pytest.mark.parametrize("pot_prices", [False, True])
def test_a_better_place_can_always_spend_more(pot_prices, thorough):
    raised, hands = 0, 60 if thorough else 24
    for seed in range(hands):
        rng = Random(seed)
        options = {"small_blind": rng.choice([1, 2, 5]), "min_budget": rng.choice([0, 3, 20])}
        felt = dealt(rng.randint(2, 10), seed=seed, pot_prices=pot_prices, **options)
        while felt.stage.name != "split":
            bets = [verb for verb in ("fold", "call", "check", "bet") if verb in felt.offers()]
            felt.play(rng.choice(bets)) if bets else felt.onward()
        view = felt.view
        for one, other in permutations(view.players, 2):
            assert one.budget >= one.share
            if one.place < other.place:
                assert one.budget >= other.budget + view.prices["detail"] > other.budget, seed
            elif one.place == other.place:
                assert abs(one.budget - other.budget) <= 1, seed
        raised += len({player.share for player in view.players}) < len(view.players)
    assert raised > hands / 6  # so many hands had equal shares


def test_no_but_reaches_earlier_phases_but_not_clues_or_ones_own():
    felt = telling(min_budget=10).play("buy:detail").until("telling", phase=1)
    if felt.actor == 2:
        felt.play("done")
    targets = felt.play("buy:detail").offers()["answer:no"].inputs[0].choices
    assert len(felt.state.elements) == 4
    assert [choice.name for choice in targets] == ["1"]


def test_a_no_but_beyond_the_budget_is_refused_until_enough_is_tied_back(chain):
    chain.stage.spent = chain.view.left - 7
    assert not any(name.startswith("buy") for name in chain.answer("no", 1, None).offers())
    assert "cannot pay" in chain.view.hint
    assert chain.play("withdraw").answer("no", 1, tied=[2, 3]).play("accept").view.left == 0


def test_the_blackout_fills_backwards_from_the_clues():
    felt = Felt(2, holiday_rounds=2, blackout_rounds=2).until("telling", phase=1)
    felt.play("done", "buy:scene").until("epilogue")
    assert [scene.title for scene in felt.view.timeline] == [
        *("Scene 1", "Scene 2", "Flashback 3", "Flashback 2", "Flashback 1", "He wakes", "Scene 1")
    ]


def test_an_elements_words_fall_with_it(new_story):
    story, rng = new_story("hangover", 2, options={"min_budget": 20}), Random(1)
    while story.view(None).step != "telling":
        play_out(story, rng, story.step + 1)
    first, second = story.view(None).narrators
    story.play(first, "buy:event", {"words": "It rains."})
    story.play(first, "done")
    story.play(second, "answer:no")
    story.play(second, "buy:detail", {"words": "It snows."})
    told = passages(story.journal(None).scenes(last=1))
    assert [(p.speaker, p.text, p.label, p.cancelled) for p in told] == [
        (story.players[first], "It rains.", "Event", True),
        (story.players[second], "It snows.", "No, but · Detail", False),
    ]


def test_bots_tell_a_whole_story_that_reads_in_story_order(new_story):
    story = new_story("hangover", 4, options={"holiday_rounds": 2, "blackout_rounds": 4})
    play_out(story, Random(1))
    scenes = story_order(story.journal(None).scenes())
    assert [scene.heading for scene in scenes] == [
        *("The holiday", "M’s call", "Going sideways, scene 1", "Going sideways, scene 2"),
        *(f"The blackout, flashback {number}" for number in (4, 3, 2, 1)),
        *("The morning after", "The aftermath, scene 1", "The aftermath, scene 2", "Epilogue"),
    ]
    assert all(passages([scene]) for scene in scenes)
    texts = [passage.text for passage in passages(scenes)]
    assert len(set(texts)) == len(texts)
    assert "It took ten minutes." in texts
