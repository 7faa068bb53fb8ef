"""Blackjack hands, played against each other with no house."""

from collections.abc import Sequence
from typing import Final

from coldopen.pieces.cards import ACE, Card

BEST: Final = 21


def total(cards: Sequence[Card]) -> int:
    """One ace counts 11 where that does not bust the hand."""
    hard = sum(1 if card.rank == ACE else min(card.rank, 10) for card in cards)
    soft = any(card.rank == ACE for card in cards) and hard + 10 <= BEST
    return hard + 10 * soft


def standing(cards: Sequence[Card]) -> tuple[bool, int, int]:
    """Sorts the best hand first: no bust, then nearest to 21, then fewest cards."""
    points = total(cards)
    return points > BEST, abs(BEST - points), len(cards)


def is_natural(cards: Sequence[Card]) -> bool:
    return (total(cards), len(cards)) == (BEST, 2)


def describe(cards: Sequence[Card]) -> str:
    points = total(cards)
    if points > BEST:
        return f"bust on {points}"
    return "Blackjack" if is_natural(cards) else str(points)
