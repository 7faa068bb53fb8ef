"""The exact odds of a roll, counted face by face."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from coldopen.errors import InvalidInput
from coldopen.games.dtyb.conflict import Pool, pool_named

__all__ = ["Odds", "odds"]

_Ways = dict[int, int]
"""In how many ways each set of pools can be level in the lead. A set has a bit for each pool."""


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
    wins = dict(zip(Pool, _dominating_rolls(list(pools.values())), strict=True))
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


def _dominating_rolls(sizes: list[int]) -> list[int]:
    """Deal out the 6s, then the 5s, and so on. Only the pools with most of a face stay level.

    Level pools have used the same number of dice, so that number and which they are is all
    there is to remember.
    """
    wins = [0] * len(sizes)
    rolled = sum(1 << pool for pool, dice in enumerate(sizes) if dice)
    races: dict[int, _Ways] = {0: {rolled: 1}}
    for face in range(6, 0, -1):
        later: dict[int, _Ways] = defaultdict(lambda: defaultdict(int))
        for used, levels in races.items():
            left = [dice - used for dice in sizes]
            for most, leaders in enumerate(_leaders(levels, left, face)):
                for level, ways in leaders.items():
                    first = (level & -level).bit_length() - 1
                    if level.bit_count() > 1 and face > 1:
                        later[used + most][level] += ways
                    elif level:
                        wins[first] += ways * (face - 1) ** (left[first] - most)
        races = later
    return wins


def _leaders(levels: _Ways, left: list[int], face: int) -> Iterator[_Ways]:
    """Who stays level if the most that any of them shows of `face` is 0, then 1, and so on.

    A pool that falls behind is counted whole. A leader’s lower dice are left for later.
    """
    fewer = [0] * len(left)
    for most in range(max(left) + 1):
        leaders = dict(levels)
        for pool, dice in enumerate(left):
            bit, behind = 1 << pool, fewer[pool]
            exactly = comb(dice, most) if most <= dice and (face > 1 or most == dice) else 0
            for level in [level for level in leaders if level & bit]:
                ways = leaders.pop(level)
                if exactly:
                    leaders[level] = ways * exactly
                if behind:
                    leaders[level ^ bit] = leaders.get(level ^ bit, 0) + ways * behind
            if exactly:
                fewer[pool] += exactly * (face - 1) ** (dice - most)
        yield leaders
