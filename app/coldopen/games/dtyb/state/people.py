"""Agents, assets and henchmen, as they are stored."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal

from pydantic import Field

from coldopen.engine import context
from coldopen.engine.model import Mutable
from coldopen.words import TextId, name_of, quote

VETERAN: Final = 3
BURNT_OUT: Final = 6
HENCHMAN_VALUE: Final = 2
MOST_DICE: Final = 1000
"""Far more than a table can roll. Without a bound, a damaged story’s odds could take hours."""
DiceCount = Annotated[int, Field(ge=0, le=MOST_DICE)]

Fate = Literal["come_in", "pensioned", "hardened", "retired", "rogue"]
"""The first two follow a blown cover, and the rest a burn-out."""
FATES: Final[dict[Fate, tuple[str, str]]] = {
    "come_in": ("Come in", "is called in with a blown cover, to return at Experience {lower}"),
    "pensioned": ("Come in for good", "is called in with a blown cover, and retired for good"),
    "hardened": ("Come to terms with it", "burns out, to return harder at Experience {higher}"),
    "retired": ("Retire", "burns out and retires, perhaps to be an asset one day"),
    "rogue": ("Go rogue", "burns out and goes rogue, perhaps to be an enemy one day"),
}
AssetStatus = Literal["ready", "sacrificed", "turned", "dead"]
Price = Literal["cover", "strain", "killing"]
Ending = Literal["averted", "failed", "cut_short"]


class Tour(Mutable):
    """One mission in an agent’s service record."""

    title: TextId | None = None
    ending: Ending | None = None
    fate: Fate | None = None
    prices: dict[Price, int] = Field(default_factory=dict)
    lost: dict[str, TextId] = Field(default_factory=dict)
    """Names, by their place among that mission’s assets."""


class Agent(Mutable):
    career: str
    """The key of this agent’s carry-over."""
    name: TextId | None
    """None for an agent who goes by the name of whoever has the seat."""
    seat: int = 0
    rating: DiceCount
    converted: DiceCount = 0
    exhaustion: DiceCount
    answers: dict[str, TextId] = Field(default_factory=dict)
    fate: Fate | None = None
    prices: dict[Price, int] = Field(default_factory=dict)
    """How often each has been paid in this mission."""
    lost: list[int] = Field(default_factory=list)
    """The assets who died beside them, whom they gave up, or whom they made and outlived."""
    past: dict[str, Tour] = Field(default_factory=dict)
    """Earlier missions, by their serials."""

    @classmethod
    def fresh(cls, career: str, name: TextId | None, rating: int, said: dict[str, int]) -> "Agent":
        return cls(career=career, name=name, rating=rating, exhaustion=rating - 1, answers=said)

    def said(self, struck: context.IsStruck) -> dict[str, TextId]:
        return {asked: answer for asked, answer in self.answers.items() if not struck(answer)}

    def pay(self, price: Price) -> None:
        self.prices[price] = self.prices.get(price, 0) + 1

    @property
    def called(self) -> str:
        return quote(self.name, name_of(self.seat))

    @property
    def experience(self) -> int:
        return self.rating - self.converted

    @property
    def blown(self) -> bool:
        return self.experience == 0

    @property
    def burnt_out(self) -> bool:
        return self.exhaustion == BURNT_OUT


@dataclass(frozen=True, slots=True)
class Asset:
    name: TextId
    role: TextId | None = None
    description: TextId | None = None
    value: DiceCount = 1
    status: AssetStatus = "ready"
    in_scene: bool = False
    career: str = ""
    """Set for someone from an earlier story."""
    maker: str = ""
    """The career of the agent who made them an asset."""

    @property
    def raised(self) -> int:
        return min(self.value + 1, MOST_DICE)


class Henchman(Mutable):
    name: TextId
    role: TextId | None = None
    value: DiceCount = HENCHMAN_VALUE
    in_scene: bool = False
    asset: int | None = None
    """The asset that this once was."""
