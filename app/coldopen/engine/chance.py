"""Keyed chance: a result depends on the story's seed and its own key, and on nothing else.

The seed answers a request for chance, unless the move came with a person's answer.
"""

import hmac
import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Cards, Faces
from coldopen.pieces.cards import DECK, UNSEEN, Card

Item = TypeVar("Item", bound=str | int)
Key = str | int


class Seed:
    """`deal` counts the fresh deals that the table has asked for when rewinding."""

    def __init__(self, secret: bytes, deal: int = 0) -> None:
        self._secret = secret
        self._deal = deal
        self.used = False

    def below(self, bound: int, *key: Key) -> int:
        """A number from 0 to bound - 1. With 256 bits, the remainder's bias is negligible."""
        return int.from_bytes(self._digest(key)) % bound

    def shuffled(self, items: Iterable[Item], *key: Key) -> list[Item]:
        """Each item's place is its own: leaving some out keeps the order of the others."""
        seen: Counter[Item] = Counter()

        def place(item: Item) -> bytes:
            seen[item] += 1  # twins get places of their own
            return self._digest((*key, item, seen[item]))

        return sorted(items, key=place)

    def _digest(self, key: tuple[Key, ...]) -> bytes:
        self.used = True
        return hmac.digest(self._secret, json.dumps([self._deal, *key]).encode(), "sha256")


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
