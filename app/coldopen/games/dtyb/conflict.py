"""Who wins a roll, and which pool dominates it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from coldopen.errors import InvalidInput
from coldopen.pieces.dice import check_faces
from coldopen.words import listed

__all__ = ["Pool", "Result", "resolve"]

HIGHEST_SUCCESS: Final = 3
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Pool(StrEnum):
    """In the order that ranks identical pools."""

    EXPERIENCE = "experience"
    SUPPORT = "support"
    EXHAUSTION = "exhaustion"
    ASSET = "asset"
    OPPOSITION = "opposition"

    @property
    def label(self) -> str:
        return self.value.capitalize()


@dataclass(frozen=True)
class Result:
    successes: int
    """The agent’s, helpers included."""
    against: int
    dominant: Pool | None
    reason: str
    """Why that pool dominates: "two 6s beat one"."""

    @property
    def success(self) -> bool:
        return self.successes >= self.against


def resolve(
    faces: Mapping[Pool, Sequence[int]], helpers: Sequence[int | Sequence[int]] = ()
) -> Result:
    """`helpers` are faces, or a list of them for each helper. They count but never dominate."""
    helping = [die for one in helpers for die in (one if isinstance(one, Sequence) else [one])]
    given = {pool_named(name): dice for name, dice in faces.items()}
    pools = {pool: _sorted(pool.label, given.get(pool, ())) for pool in Pool}
    against = successes(pools[Pool.OPPOSITION])
    ours = sum(map(successes, pools.values())) - against + successes(_sorted("Help", helping))
    # Lists compare die by die, and the sort is stable, so identical pools keep their rank.
    first, second, *_ = sorted(Pool, key=pools.__getitem__, reverse=True)
    if not pools[first]:
        return Result(ours, against, None, "")
    return Result(ours, against, first, _reason(pools[first], pools[second], second, helping))


def successes(dice: Iterable[int]) -> int:
    return sum(face <= HIGHEST_SUCCESS for face in dice)


def pool_named(name: str) -> Pool:
    try:
        return Pool(name)
    except ValueError:
        raise InvalidInput(f"There is no pool “{name}”. Choose {listed(Pool, 'or')}.") from None


def _sorted(label: str, dice: Sequence[int]) -> list[int]:
    check_faces(label, dice)
    return sorted(dice, reverse=True)


def _reason(winner: list[int], rival: list[int], rival_pool: Pool, helping: list[int]) -> str:
    if not rival:
        return "the only pool rolled"
    if winner == rival:
        return f"ties with {rival_pool.label}, and outranks it"
    face = next(face for face in range(6, 0, -1) if winner.count(face) != rival.count(face))
    more, fewer = winner.count(face), rival.count(face)
    if winner[0] == face:
        if not fewer:
            return f"the only {face}" + "s" * (more > 1) + ", help aside" * (face in helping)
        return f"{_number(more)} {face}s beat {_number(fewer)}"
    return f"level with {rival_pool.label}, then more {face}s"


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
