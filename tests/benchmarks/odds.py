"""The exact odds of 40 dice, beside a rough estimate by sampling."""

from random import Random

from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.odds import odds
from tests.benchmarks.measure import Result, interleaved, milliseconds

ROLLS = {
    "Exact odds of 40 dice, as a late roll has them (3, 6, 6, 7 v. 18)": (3, 6, 6, 7, 18),
    "Exact odds of 40 dice in five equal pools, the most that can stay level": (8, 8, 8, 8, 8),
}
SAMPLES = 1000


def sample(sizes):
    """How often the roll succeeds and each pool dominates. Good to about three points."""
    rng, faces, successes, dominance = Random(1), (1, 2, 3, 4, 5, 6), 0, [0] * len(sizes)
    for _ in range(SAMPLES):
        pools = [sorted(rng.choices(faces, k=dice), reverse=True) for dice in sizes]
        hits = [pool.count(1) + pool.count(2) + pool.count(3) for pool in pools]
        successes += sum(hits[:-1]) >= hits[-1]
        dominance[pools.index(max(pools))] += 1
    return [count / SAMPLES for count in (successes, *dominance)]


def compare(what, dice):
    sizes = dict(zip(Pool, dice, strict=True))
    exact = odds(sizes)
    pairs = zip((exact.success, *exact.dominance.values()), sample(dice), strict=True)
    assert all(abs(chance - seen) < 0.05 for chance, seen in pairs), "The two disagree."
    ours, sampled = interleaved(
        lambda: milliseconds(lambda: odds(sizes)), lambda: milliseconds(lambda: sample(dice)), 25
    )
    return Result(what, ours, sampled, f"{SAMPLES:,} sampled rolls", "ms", most=1)


def run():
    for what, dice in ROLLS.items():
        yield compare(what, dice)
