"""What a card suggests, and the prompts for a player who is stuck."""

import tomllib
from enum import Enum
from functools import cache

import coldopen_resources
from coldopen.pieces.cards import ACE, JACK, Card, Suit

_THEMES = {
    Suit.CLUBS: "Violence",
    Suit.HEARTS: "Romance",
    Suit.SPADES: "Deceit",
    Suit.DIAMONDS: "Luxury",
}


class Period(Enum):
    TRAINING = "in training"
    ABROAD = "on a mission abroad"
    LAST = "on the last mission"


def theme(card: Card) -> str:
    return _THEMES[card.suit]


def age(card: Card) -> int:
    """How late in the Agent's life a card falls. Here the ace is low."""
    return 1 if card.rank == ACE else card.rank


def period(card: Card) -> Period:
    return Period.TRAINING if age(card) <= 5 else Period.ABROAD if age(card) < JACK else Period.LAST


def meaning(card: Card) -> str:
    return f"{theme(card)} {period(card).value}"


def prompts(about: Card | str, kind: str = "ideas") -> tuple[str, ...]:
    """The "ideas" or the "stock" lines for a card, or for a named moment of the story."""
    if isinstance(about, Card):
        about = f"{theme(about)}-{period(about).name}".lower()
    return tuple(_written()[about][kind])


@cache
def _written() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(coldopen_resources.read("ideas/agent-down.toml"))
