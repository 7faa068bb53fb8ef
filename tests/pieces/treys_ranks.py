"""Poker hands as treys ranks them, which is independent of our own ranking."""

from functools import cache

from treys import Card, Evaluator

_evaluator, _card = cache(Evaluator), cache(Card.new)


def evaluate_cards(*cards):
    """From 1 for the best hand to 7,462, for five to seven cards."""
    return _evaluator().evaluate([_card(card) for card in cards], [])
