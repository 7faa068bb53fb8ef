"""Playing cards."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Final

from coldopen.errors import InvalidInput

__all__ = ["parse_cards"]

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
_LETTERS: Final = "23456789TJQKA"
_NAMES: Final = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_RANKS: Final = {letter: rank for rank, letter in enumerate(_LETTERS, 2)}


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["cdhs".index(self)]


_SUITS: Final = {suit.value: suit for suit in Suit}


class Card(str):
    """A card is its two-letter code, such as "As" or "Td". Twins from two decks are equal."""

    __slots__ = ()

    def __new__(cls, code: str) -> Card:
        letter, suit = code[:-1].upper().replace("10", "T"), code[-1:].lower()
        if letter not in _RANKS or suit not in _SUITS:
            advice = "Write a rank and a suit, as in As or Td."
            raise InvalidInput(f"“{code[:20]}” is not a card. {advice}")
        return super().__new__(cls, letter + suit)

    def __deepcopy__(self, memo: object) -> Card:
        """The usual copy would go through `__new__`, which refuses UNSEEN."""
        return self

    @property
    def rank(self) -> int:
        """2 to 14, the ace being 14."""
        return _RANKS[self[0]]

    @property
    def suit(self) -> Suit:
        return _SUITS[self[1]]

    @property
    def corner(self) -> str:
        """The rank as it is printed on the card."""
        return self[0].replace("T", "10")

    @property
    def label(self) -> str:
        return self.corner + self.suit.symbol

    @property
    def name(self) -> str:
        return f"{rank_name(self.rank)} of {self.suit.name.lower()}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_after_validator_function(
            lambda code: _BY_CODE.get(code) or cls(code), core_schema.str_schema()
        )


DECK: Final = tuple(Card(letter + suit) for suit in Suit for letter in _LETTERS)
UNSEEN: Final = str.__new__(Card, "??")
"""A real card that nobody has shown. It has no rank or suit, and a view gives it as None."""
_BY_CODE: Final[dict[str, Card]] = {card: card for card in (*DECK, UNSEEN)}


def rank_name(rank: int, plural: bool = False) -> str:
    name = _NAMES[rank - 2]
    return name + ("es" if name == "six" else "s") * plural


def parse_cards(text: str) -> list[Card]:
    """Read cards written as "As Td 2c"."""
    return [Card(code) for code in text.replace(",", " ").split()]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)
