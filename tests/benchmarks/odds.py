"""The exact odds of 40 dice, beside a rough estimate by sampling."""

from random import Random

from coldopen.games.dtyb.conflict import Pool, resolve
from coldopen.games.dtyb.odds import odds
from tests.benchmarks.measure import Result, interleaved, milliseconds

ROLLS = {
    "Exact odds of 40 dice, as a late roll has them (3, 6, 6, 7 v. 18)": (3, 6, 6, 7, 18),
    "Exact odds of 40 dice in five equal pools, the most that can stay level": (8, 8, 8, 8, 8),
}
SAMPLES = 1000


def sample(sizes):
    """Good to about three points either way."""
    rng = Random(1)
    for _ in range(SAMPLES):
        resolve({pool: rng.choices(range(1, 7), k=dice) for pool, dice in sizes.items()})


def compare(what, sizes):
    ours, sampled = interleaved(
        lambda: milliseconds(lambda: odds(sizes)), lambda: milliseconds(lambda: sample(sizes)), 9
    )
    return Result(what, ours, sampled, f"{SAMPLES:,} sampled rolls", "ms", most=1)


def run():
    for what, dice in ROLLS.items():
        yield compare(what, dict(zip(Pool, dice, strict=True)))
