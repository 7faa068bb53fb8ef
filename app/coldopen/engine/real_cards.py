"""Real cards that a person enters with a move. All of one move's come from the same deck."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from coldopen.engine.offers import Cards, Offer
from coldopen.errors import InvalidInput
from coldopen.pieces.cards import DECK, Card, parse_cards
from coldopen.words import count


def asks_for_cards(offer: Offer) -> bool:
    return any(isinstance(wanted, Cards) for wanted in offer.inputs)


def sends_itself(offer: Offer) -> bool:
    """Whether entering the last card makes the move. Undo is there for a slip."""
    return offer.kind != "override" and {type(wanted) for wanted in offer.inputs} == {Cards}


def cards_by_target(offer: Offer, values: Mapping[str, Any]) -> dict[str, str]:
    """Where on the table each card of a half-built move will lie."""
    return {
        target: card
        for wanted in offer.inputs
        if isinstance(wanted, Cards) and isinstance(cards := values.get(wanted.name), list)
        for target, card in zip(wanted.targets, cards, strict=False)
        if card in DECK
    }


def cards_left(wanted: Cards, entered: Iterable[Card] = ()) -> list[Card]:
    """What can still turn up, once the move's other inputs have had theirs."""
    return list((Counter(DECK * wanted.decks) - Counter([*wanted.out, *entered])).elements())


def why_not(wanted: Cards, card: Card) -> str:
    if wanted.out_as and card in wanted.out:
        return f"The {card.name} {wanted.out_as}."
    return f"The {card.name} is already out{', from both decks' if wanted.decks > 1 else ''}."


def checked_cards(wanted: Cards, value: object, entered: Iterable[Card]) -> list[Card]:
    cards, left = _read(wanted, value), cards_left(wanted, entered)
    for card in cards:
        if card not in left:
            raise InvalidInput(why_not(wanted, card))
        left.remove(card)
    if len(cards) != wanted.count and (cards or not wanted.optional):
        needed = count(wanted.count, "card") + " or none" * wanted.optional
        raise InvalidInput(f"{wanted.label}: enter {needed}. You gave {len(cards)}.")
    return cards


def _read(wanted: Cards, value: object) -> list[Card]:
    if value is None or isinstance(value, str):
        return parse_cards(value or "")
    if isinstance(value, list | tuple) and all(isinstance(code, str) for code in value):
        return [Card(code) for code in value]
    raise InvalidInput(f"{wanted.label}: give the cards, as in qh 10s.")
