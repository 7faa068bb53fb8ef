"""The exact odds of a roll, counted face by face."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from coldopen.errors import InvalidInput
from coldopen.games.dtyb.conflict import Pool, pool_named

__all__ = ["Odds", "odds"]

_SETS = range(1 << len(Pool))
"""Every set of pools, with a bit for each pool."""
_WITH_AND_WITHOUT = [
    [(level, level ^ 1 << pool) for level in _SETS if level >> pool & 1]
    for pool in range(len(Pool))
]
_Ways = list[int]
"""In how many ways each set can be level in the lead."""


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
    wins, rolled = [0] * len(sizes), sum(1 << pool for pool, dice in enumerate(sizes) if dice)
    if not rolled:
        return wins
    # If only 1s are left, the pool with most dice takes the lead, and then the first in rank.
    by_size = sorted(range(len(sizes)), key=lambda pool: -sizes[pool])
    leader = {level: next(p for p in by_size if level >> p & 1) for level in _SETS[1:]}
    largest, contested = by_size[0], sizes[by_size[1]]
    races: dict[int, _Ways] = {0: [int(level == rolled) for level in _SETS]}
    for face in range(6, 1, -1):
        later: dict[int, _Ways] = defaultdict(lambda: [0] * len(_SETS))
        for used, levels in races.items():
            left = [dice - used for dice in sizes]
            for most, leaders in enumerate(_leaders(levels, left, face, contested - used)):
                for level, pool in leader.items():
                    if not (ways := leaders[level]):
                        continue
                    if face > 2 and level.bit_count() > 1:
                        later[used + most][level] += ways
                    else:
                        wins[pool] += ways * (face - 1) ** (left[pool] - most)
        races = later
    # No race was followed past the second largest pool's dice, where only the largest can win.
    wins[largest] += 6 ** sum(sizes) - sum(wins)
    return wins


def _leaders(levels: _Ways, left: list[int], face: int, limit: int) -> Iterator[_Ways]:
    """Who stays level if the most that any of them shows of `face` is 0, then 1, up to `limit`.

    A pool that falls behind is counted whole. A leader’s lower dice are left for later.
    """
    fewer = [0] * len(left)
    for most in range(limit + 1):
        leaders = levels.copy()
        for pool, dice in enumerate(left):
            if dice < 0:  # it fell behind long ago
                continue
            exactly, behind = comb(dice, most), fewer[pool]
            for level, without in _WITH_AND_WITHOUT[pool]:
                if ways := leaders[level]:
                    leaders[level] = ways * exactly
                    leaders[without] += ways * behind
            if exactly:
                fewer[pool] += exactly * (face - 1) ** (dice - most)
        yield leaders
