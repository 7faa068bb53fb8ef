"""Resolution and odds, against brute force and the rules page’s table."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod, sqrt
from random import Random

import pytest

from coldopen.errors import InvalidInput
from coldopen.games.dtyb.conflict import Pool, resolve
from coldopen.games.dtyb.odds import odds
from coldopen.games.dtyb.state import MOST_DICE
from coldopen.words import percent


def sized(*sizes):
    return dict(zip(Pool, sizes, strict=True))


def judged(pools, helpers=()):
    """The rules another way round: a pool is a number with a digit for each face."""
    strength = [sum(100**face for face in dice) for dice in pools]
    hits = [len([face for face in dice if face in (1, 2, 3)]) for dice in (helpers, *pools)]
    dominant = list(Pool)[strength.index(max(strength))] if any(pools) else None
    return sum(hits[:-1]) >= hits[-1], dominant


def hands(dice):
    """Every way that a pool can lie, and how many rolls give it."""
    for hand in combinations_with_replacement(range(1, 7), dice):
        yield hand, factorial(dice) // prod(map(factorial, Counter(hand).values()))


def brute_force(sizes, helpers=0):
    wins, dominance = 0, Counter()
    for *pools, (helping, ways) in product(*(list(hands(dice)) for dice in (*sizes, helpers))):
        faces, ways = [hand for hand, _ in pools], ways * prod(ways for _, ways in pools)
        success, dominant = judged(faces, helping)
        wins += ways * success
        dominance[dominant] += ways
    total = 6 ** (sum(sizes) + helpers)
    return Fraction(wins, total), {pool: Fraction(dominance[pool], total) for pool in Pool}


def test_the_odds_of_every_small_roll_equal_brute_force(thorough):
    most = 6 if thorough else 4
    for sizes in product(range(most + 1), repeat=5):
        if sum(sizes) <= most:
            found = odds(sized(*sizes))
            assert (found.success, found.dominance) == brute_force(sizes), sizes


@pytest.mark.parametrize(
    ("sizes", "helpers"),
    [((1, 1, 1, 1, 1), 1), ((2, 0, 2, 0, 2), 0), ((3, 0, 0, 0, 7), 0), ((0, 2, 0, 0, 3), 2)],
)
def test_the_odds_of_larger_rolls_and_helpers_equal_brute_force(sizes, helpers):
    found = odds(sized(*sizes), helpers)
    assert (found.success, found.dominance) == brute_force(sizes, helpers)


@pytest.mark.parametrize(
    ("sizes", "success", "dominance"),
    [
        ((3, 0, 0, 0, 3), 65.6, [51.1, 0, 0, 0, 48.9]),
        ((3, 2, 2, 0, 3), 94.5, [35.4, 15.6, 14.7, 0, 34.3]),
        ((3, 6, 2, 0, 8), 82.0, [7.5, 32.4, 3.0, 0, 57.1]),
    ],
)
def test_the_odds_match_the_rules_table(sizes, success, dominance):
    found = odds(sized(*sizes))
    assert round(float(found.success) * 100, 1) == success
    assert [round(float(found.dominance[pool]) * 100, 1) for pool in Pool] == dominance


def test_the_odds_of_forty_dice_add_up_and_agree_with_sampling():
    sizes, rng, tries = (3, 8, 6, 9, 14), Random(4), 5000
    found = odds(sized(*sizes))
    assert sum(found.dominance.values()) == 1
    rolls = [judged([rng.choices(range(1, 7), k=dice) for dice in sizes]) for _ in range(tries)]
    seen = Counter(pool for _, pool in rolls) + Counter(won for won, _ in rolls)
    for outcome, chance in {**found.dominance, True: found.success}.items():
        assert abs(seen[outcome] / tries - chance) < 4 * sqrt(chance * (1 - chance) / tries)


def test_resolution_agrees_with_the_rules_worked_another_way():
    rng = Random(1)
    for _ in range(5000):
        faces = rng.sample(range(1, 7), rng.randint(1, 6))  # few faces make many ties
        *pools, helpers = (rng.choices(faces, k=rng.randrange(5)) for _ in range(6))
        result = resolve(sized(*pools), helpers)
        assert (result.success, result.dominant) == judged(pools, helpers)


@pytest.mark.parametrize(
    ("ours", "theirs", "dominant", "reason"),
    [
        ([6, 6, 1], [6, 5, 5], "experience", "two 6s beat one"),
        ([5, 5, 5], [6], "opposition", "the only 6"),
        ([6, 4], [6, 4, 1], "opposition", "level with Experience, then more 1s"),
        ([3, 5], [5, 3], "experience", "ties with Opposition, and outranks it"),
        ([], [1], "opposition", "the only pool rolled"),
        ([], [], None, ""),
    ],
)
def test_the_dominant_pool_comes_with_its_reason(ours, theirs, dominant, reason):
    result = resolve({"experience": ours, "opposition": theirs})
    assert (result.dominant, result.reason) == (dominant, reason)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: resolve({Pool.SUPPORT: [7]}), "Support: a die shows 1 to 6, not “7”"),
        (lambda: resolve({}, [True]), "Help: a die shows 1 to 6"),
        (lambda: resolve({"luck": [1]}), "no pool “luck”"),
        (lambda: odds({Pool.ASSET: -1}), "Asset must be a whole number"),
        (lambda: odds({}, 1.5), "Help must be a whole number"),
    ],
)
def test_impossible_dice_are_refused_by_name(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_a_chance_is_never_rounded_to_a_certainty():
    assert list(map(percent, (0, 0.004, 0.5, 0.996, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_the_odds_have_no_limit_of_their_own():
    assert odds({Pool.OPPOSITION: 1}, helpers=2001).success == 1 - Fraction(1, 2**2002)


def test_play_never_passes_the_most_dice_that_a_story_may_store(begun):
    mission = begun(starting_menace=2)
    asset = mission.recruit()
    mission.bowls(bowl=1)
    mission.state.opposition = MOST_DICE
    mission.state.change_asset(0, value=MOST_DICE)
    mission.story.steps.write_state(mission.story.step, mission.state)
    mission.play(1, "promote", {"asset": asset})
    assert "capped at 1000" in mission.offer(0, "escalate").blocked
    assert mission.story.state_at(mission.story.step).assets[0].value == MOST_DICE
