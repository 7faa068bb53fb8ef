"""The exact odds of a roll, counted face by face."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from coldopen.errors import InvalidInput
from coldopen.games.dtyb.conflict import Pool, pool_named

__all__ = ["Odds", "odds"]

_Level = tuple[Pool, ...]
"""The pools that have shown the same dice so far, and better than any other, in rank order."""


@dataclass(frozen=True)
class Odds:
    success: Fraction
    dominance: Mapping[Pool, Fraction]
    """Every pool has an entry. They add up to 1, unless no dice are rolled."""


def odds(sizes: Mapping[Pool, int], helpers: int = 0) -> Odds:
    """`sizes` and `helpers` are numbers of dice. A pool that is left out is empty."""
    given = {pool_named(name): dice for name, dice in sizes.items()}
    pools = {pool: _size(pool.label, given.get(pool, 0)) for pool in Pool}
    rolled, against = sum(pools.values()), pools[Pool.OPPOSITION]
    wins = _dominating_rolls(pools)
    return Odds(
        success=_success(rolled + _size("Help", helpers), against),
        dominance={pool: Fraction(wins[pool], 6**rolled) for pool in Pool},
    )


def _size(label: str, dice: object) -> int:
    if type(dice) is not int or dice < 0:
        raise InvalidInput(f"{label} must be a whole number of dice, not “{str(dice)[:20]}”.")
    return dice


def _success(dice: int, against: int) -> Fraction:
    """Call a die good if it is the agent’s success or the Opposition’s failure.

    Each is good half the time, and the agent wins when at least `against` of them are.
    """
    return Fraction(sum(comb(dice, good) for good in range(against, dice + 1)), 2**dice)


def _dominating_rolls(sizes: Mapping[Pool, int]) -> Counter[Pool]:
    """Deal out the 6s, then the 5s, and so on. Only the pools with most of a face stay level.

    Level pools have used the same number of dice, so that number and their names are all there
    is to remember.
    """
    wins: Counter[Pool] = Counter()
    rolled = tuple(pool for pool in Pool if sizes[pool])
    races: Counter[tuple[_Level, int]] = Counter({(rolled, 0): 1} if rolled else {})
    for face in range(6, 0, -1):
        later: Counter[tuple[_Level, int]] = Counter()
        for (level, used), ways in races.items():
            left = {pool: sizes[pool] - used for pool in level}
            for ahead, most, more_ways in _leaders(left, face):
                if len(ahead) == 1 or face == 1:
                    rest = sum(left[pool] - most for pool in ahead)
                    wins[ahead[0]] += ways * more_ways * (face - 1) ** rest
                else:
                    later[ahead, used + most] += ways * more_ways
        races = later
    return wins


def _leaders(left: Mapping[Pool, int], face: int) -> Iterator[tuple[_Level, int, int]]:
    """Which pools may show `face` most often, how often, and in how many ways.

    A pool that falls behind is counted whole. A leader’s lower dice are left for later.
    """
    fewer = dict.fromkeys(left, 0)
    for most in range(max(left.values()) + 1):
        splits: list[tuple[_Level, int]] = [((), 1)]
        for pool, dice in left.items():
            exactly, behind = comb(dice, most), fewer[pool]
            leading = [((*ahead, pool), ways * exactly) for ahead, ways in splits if exactly]
            splits = leading + [(ahead, ways * behind) for ahead, ways in splits if behind]
            if exactly:
                fewer[pool] += exactly * (face - 1) ** (dice - most)
        yield from ((ahead, most, ways) for ahead, ways in splits if ahead)
