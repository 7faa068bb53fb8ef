"""Requests for chance. The seed answers one, unless the move came with a person's answer.

A move lets a person answer by putting the request's `question` among its offer's inputs.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Cards, Faces
from coldopen.engine.seed import Key, Seed
from coldopen.pieces.cards import DECK, UNSEEN, Card

T = TypeVar("T")


class Request(ABC, Generic[T]):
    @abstractmethod
    def from_seed(self, seed: Seed) -> T: ...

    def from_person(self, answers: Values) -> T | None:
        """None leaves it to the seed."""
        return None


@dataclass(frozen=True)
class Roll(Request[list[int]]):
    """A handful of dice."""

    name: str
    label: str
    count: int
    key: tuple[Key, ...]

    @property
    def question(self) -> Faces:
        return Faces(name=self.name, label=self.label, count=self.count)

    def from_seed(self, seed: Seed) -> list[int]:
        return [seed.below(6, *self.key, self.name, die) + 1 for die in range(self.count)]

    def from_person(self, answers: Values) -> list[int] | None:
        faces: list[int] | None = answers.get(self.name)
        return faces


@dataclass(frozen=True)
class Draw(Request[list[Card]]):
    """Cards off the top of a deck, which is shuffled for the purpose."""

    deck: Sequence[Card]
    count: int
    key: tuple[Key, ...]
    name: str = "drawn"
    label: str = "The cards"
    real: bool = False
    """The table has the deck, so cards that nobody enters stay unseen.

    Whoever is asked sees what `deck` lacks, so it must lack only cards that they have seen.
    """
    decks: int = 1
    optional: bool = False
    slots: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    out_as: str = ""

    @classmethod
    def whole(cls, deck: Sequence[Card], key: tuple[Key, ...]) -> "Draw":
        return cls(deck, len(deck), key)

    @property
    def question(self) -> Cards:
        return Cards(
            name=self.name,
            label=self.label,
            count=self.count,
            slots=self.slots,
            targets=self.targets,
            out=tuple((Counter(DECK * self.decks) - Counter(self.deck)).elements()),
            out_as=self.out_as,
            decks=self.decks,
            optional=self.optional,
        )

    def from_seed(self, seed: Seed) -> list[Card]:
        return seed.shuffled(self.deck, *self.key)[: self.count]

    def from_person(self, answers: Values) -> list[Card] | None:
        codes: Any = answers.get(self.name)
        return list(map(Card, codes)) if codes else [UNSEEN] * self.count if self.real else None


@dataclass(frozen=True)
class Number(Request[int]):
    """From 0 to `below` - 1, for the app's own needs. No person is asked."""

    below: int
    key: tuple[Key, ...]

    def from_seed(self, seed: Seed) -> int:
        return seed.below(self.below, *self.key)
