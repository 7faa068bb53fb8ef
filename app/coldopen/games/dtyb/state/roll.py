"""A roll, as it is stored: what was staked, how the dice fell and what they did."""

from functools import lru_cache
from typing import Annotated, Final, Literal

from pydantic import Field

from coldopen.engine.model import Mutable
from coldopen.games.dtyb.conflict import Pool, Result, resolve
from coldopen.games.dtyb.state.people import MOST_DICE, DiceCount, Price
from coldopen.words import TextId

EffectKind = Literal[
    "undecided",
    "free",
    "rested",
    "slain",
    "declined",
    "converted",
    "blown",
    "tired",
    "burnt_out",
    "spent",
    "raised",
    "menace",
    "unpaid",
    "killed",
    "spared",
]
PRICES: Final[dict[EffectKind, Price]] = {
    "converted": "cover",
    "blown": "cover",
    "tired": "strain",
    "burnt_out": "strain",
    "slain": "killing",
}
"""The effects that go in a service record."""


class Stake(Mutable):
    """What the leading agent adds to a roll."""

    support: DiceCount = 0
    exhaustion: bool = False
    push: bool = False
    asset: int | None = None
    helpers: list[int] = Field(default_factory=list)


class Score(Mutable):
    successes: int
    against: int
    dominant: Pool | None


class Effect(Mutable):
    """What dominance did: to whom, if not the agent, and what a track or value came to."""

    kind: EffectKind
    name: TextId | None = None
    to: int = 0


class Roll(Mutable):
    lead: int
    faces: dict[Pool, list[int]]
    """As they fell. Menace changes only `sixes`."""
    helpers: dict[int, list[int]] = Field(default_factory=dict)
    asset: int | None = None
    sixes: dict[Pool, Annotated[int, Field(le=MOST_DICE)]] = Field(default_factory=dict)
    """How many each pool has gained or lost. It has an entry once Menace has been spent."""
    score: Score | None = None
    """As it was told, whatever becomes of the rules."""
    effect: Effect | None = None
    shared: dict[int, Effect] = Field(default_factory=dict)
    """What it did to helpers, where they share the price."""
    cleared: bool = False
    """News has taken its place on the table."""

    def judge(self) -> None:
        self.score = None
        now = self.result
        self.score = Score(successes=now.successes, against=now.against, dominant=now.dominant)

    def with_six(self, pool: Pool, change: int) -> "Roll":
        sixes = self.sixes | {pool: self.sixes.get(pool, 0) + change}
        return self.model_copy(update={"sixes": sixes, "score": None})

    def standing(self, pool: Pool) -> list[int]:
        change = self.sixes.get(pool, 0)
        dice = sorted(self.faces.get(pool, ()), reverse=True)
        return [6] * change + dice if change >= 0 else dice[-change:]

    @property
    def result(self) -> Result:
        helping = tuple(face for dice in self.helpers.values() for face in dice)
        pools = tuple((pool, tuple(self.standing(pool))) for pool in self.faces)
        now, told = _resolved(pools, helping), self.score
        reason = now.reason if told and told.dominant == now.dominant else ""
        return Result(told.successes, told.against, told.dominant, reason) if told else now


@lru_cache(maxsize=32)
def _resolved(pools: tuple[tuple[Pool, tuple[int, ...]], ...], helping: tuple[int, ...]) -> Result:
    """The cue, the view and the offers all ask about the same dice."""
    return resolve(dict(pools), helping)
