"""What a card suggests, and the prompts for a player who is stuck."""

from enum import Enum

from coldopen.engine.prompts import Prompts
from coldopen.pieces.cards import ACE, JACK, Card, Suit

PROMPTS = Prompts("agent-down")
THEMES = {
    Suit.CLUBS: "Violence",
    Suit.HEARTS: "Romance",
    Suit.SPADES: "Deceit",
    Suit.DIAMONDS: "Luxury",
}


class Period(Enum):
    TRAINING = "in training"
    ABROAD = "on a mission abroad"
    LAST = "on the last mission"


RANKS = {Period.TRAINING: "A to 5", Period.ABROAD: "6 to 10", Period.LAST: "J, Q, K"}
KEY = (
    *(f"{suit.name.capitalize()}: {words.lower()}" for suit, words in THEMES.items()),
    *(f"{ranks}: {when.value}" for when, ranks in RANKS.items()),
)
"""For players who hold a real card that the app has not seen."""


def theme(card: Card) -> str:
    return THEMES[card.suit]


def age(card: Card) -> int:
    """How late in the Agent's life a card falls. Here the ace is low."""
    return 1 if card.rank == ACE else card.rank


def period(card: Card) -> Period:
    return Period.TRAINING if age(card) <= 5 else Period.ABROAD if age(card) < JACK else Period.LAST


def meaning(card: Card) -> str:
    return f"{theme(card)} {period(card).value}"


def moment(card: Card) -> str:
    """The name of a card's prompts."""
    return f"{card.suit.name}-{period(card).name}".lower()
