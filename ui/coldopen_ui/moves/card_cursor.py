"""The real cards in a form so far, and where the next one goes. phone/cards.js does the same."""

from collections.abc import Sequence

from coldopen.engine.offers import Cards
from coldopen.engine.real_cards import cards_left
from coldopen.pieces.cards import Card


class CardCursor:
    """Each input's cards have no gaps: the cursor is on one of them, or just after the last."""

    def __init__(self, inputs: Sequence[Cards]) -> None:
        self.inputs = inputs
        self.cards: list[list[Card]] = [[] for _ in inputs]
        self.at: tuple[int, int] | None = None
        """An input and a slot of it, or None when nothing is awaited."""
        self._move_on(0)

    def load(self, hand: int, cards: Sequence[Card]) -> None:
        self.cards[hand] = list(cards)
        self._move_on(max((n for n, held in enumerate(self.cards) if held), default=0))

    def allowed(self) -> set[Card]:
        """What may go where the cursor is, the card that is there now included."""
        if not self.at:
            return set()
        others = (
            card
            for hand, cards in enumerate(self.cards)
            for slot, card in enumerate(cards)
            if (hand, slot) != self.at
        )
        return set(cards_left(self.inputs[self.at[0]], others))

    def swaps(self) -> dict[Card, tuple[int, int]]:
        """With the cursor on a card, where each of the others is that may change places with it."""
        if not self.at or self.at[1] >= len(self.cards[self.at[0]]):
            return {}
        allowed = self.allowed()
        return {
            card: (hand, slot)
            for hand, cards in enumerate(self.cards)
            for slot, card in enumerate(cards)
            if card not in allowed
        }

    def go_to(self, hand: int, slot: int) -> None:
        self.at = hand, min(slot, len(self.cards[hand]))

    def step(self, by: int) -> None:
        stops = [
            (hand, slot)
            for hand, wanted in enumerate(self.inputs)
            for slot in range(min(len(self.cards[hand]) + 1, wanted.count))
        ]
        here = stops.index(self.at) if self.at else len(stops)
        self.at = stops[min(max(here + by, 0), len(stops) - 1)]

    def put(self, card: Card) -> None:
        assert self.at
        hand, slot = self.at
        if other := self.swaps().get(card):
            self.cards[other[0]][other[1]] = self.cards[hand][slot]
        self.cards[hand][slot : slot + 1] = [card]
        self._move_on(hand)

    @property
    def may_skip(self) -> bool:
        return self.at is not None and self.inputs[self.at[0]].optional

    def skip(self) -> None:
        assert self.at
        self.cards[self.at[0]].clear()
        self._move_on(self.at[0] + 1)

    def take_back(self) -> Card | None:
        """The last card of this input, or failing that of the nearest one before it."""
        for hand in range(self.at[0] if self.at else len(self.inputs) - 1, -1, -1):
            if cards := self.cards[hand]:
                self.at = hand, len(cards) - 1
                return cards.pop()
        return None

    def _move_on(self, start: int) -> None:
        """To the next empty slot, then back to any that may not stay empty."""
        short = [n for n, wanted in enumerate(self.inputs) if len(self.cards[n]) < wanted.count]
        owed = [n for n in short if self.cards[n] or not self.inputs[n].optional]
        hand = next(iter([n for n in short if n >= start] + owed), None)
        self.at = None if hand is None else (hand, len(self.cards[hand]))
