"""Poker hands, from one deck or two."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final

from coldopen.errors import InvalidInput
from coldopen.pieces.cards import ACE, Card, rank_name
from coldopen.words import sentence

__all__ = ["best_hand"]
# Best first: the name, the meaning and an example of each.
HANDS: Final = (
    ("Five of a kind", "Only with two decks", "9s 9s 9h 9d 9c"),
    ("Straight flush", "Five in a row, in one suit", "Qh Jh Th 9h 8h"),
    ("Four of a kind", "Four of one rank", "7s 7h 7d 7c Kd"),
    ("Full house", "Three of one rank, two of another", "Ks Kh Kc 4d 4s"),
    ("Flush", "Five of one suit", "Ac Jc 8c 6c 2c"),
    ("Straight", "Five in a row; an ace may start or end it", "8d 7s 6h 5c 4s"),
    ("Three of a kind", "Three of one rank", "Qs Qd Qc 9h 3s"),
    ("Two pair", "Two of one rank, two of another", "Jh Js 5d 5c Ad"),
    ("A pair", "Two of one rank", "Th Tc Ks 6d 2h"),
    ("High card", "Nothing matches: the top card counts", "As Qd 9c 5h 3d"),
)


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9


# The sets of equal rank that each category needs, best category first.
_SETS = {
    Category.FIVE_OF_A_KIND: (5,),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FULL_HOUSE: (3, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.TWO_PAIR: (2, 2),
    Category.PAIR: (2,),
    Category.HIGH_CARD: (1,),
}


@dataclass(frozen=True, order=True, slots=True)
class Hand:
    """Hands compare by strength alone. `cards` has the ones that matter most first."""

    category: Category
    ranks: tuple[int, ...]
    cards: tuple[Card, ...] = field(compare=False)

    @property
    def name(self) -> str:
        top, tops = rank_name(self.ranks[0]), rank_name(self.ranks[0], plural=True)
        match self.category:
            case Category.HIGH_CARD:
                return f"{top} high"
            case Category.PAIR:
                return f"a pair of {tops}"
            case Category.TWO_PAIR:
                return f"two pair, {tops} and {rank_name(self.ranks[2], plural=True)}"
            case Category.FULL_HOUSE:
                return f"a full house, {tops} over {rank_name(self.ranks[3], plural=True)}"
            case Category.STRAIGHT_FLUSH if self.ranks[0] == ACE:
                return "a royal flush"
            case Category.STRAIGHT | Category.FLUSH | Category.STRAIGHT_FLUSH:
                return f"a {self.category.name.lower().replace('_', ' ')}, {top} high"
            case _:
                return f"{rank_name(self.making)} {tops}"

    @property
    def making(self) -> int:
        """How many of the cards make the hand. The rest are kickers."""
        return sum(_SETS.get(self.category, (5,)))


def best_hand(cards: Iterable[Card]) -> Hand:
    """The best five of five or more cards."""
    held = [card if isinstance(card, Card) else Card(card) for card in cards]
    if len(held) < 5:
        raise InvalidInput(f"A poker hand needs five cards, not {len(held)}.")
    return hand_so_far(held)


def hand_so_far(cards: Iterable[Card]) -> Hand:
    """The best that one or more cards make."""
    return max(_candidates(sorted(cards, key=lambda card: card.rank, reverse=True)))


def explain(better: Hand, worse: Hand) -> str:
    """Say why the first hand wins, or that the two are equal."""
    if better == worse:
        return f"Both hands are {better.name}, equal card for card"
    if better.name != worse.name:
        return f"{sentence(better.name)}{',' * (',' in better.name)} beats {worse.name}"
    high, low = next((a, b) for a, b in zip(better.ranks, worse.ranks, strict=True) if a != b)
    deciding = f"{rank_name(high)} beats {rank_name(low)}"
    return f"Both hands are {better.name}, so the next best card decides: {deciding}"


def _candidates(descending: Sequence[Card]) -> Iterator[Hand]:
    yield _sets(descending)
    if run := _straight(descending):
        yield _hand(Category.STRAIGHT, run)
    suits = [card[1] for card in descending]
    for suit in set(suits):
        if suits.count(suit) >= 5:
            suited = [card for card in descending if card[1] == suit]
            run = _straight(suited)
            yield _hand(Category.STRAIGHT_FLUSH, run) if run else _hand(Category.FLUSH, suited)


def _hand(category: Category, cards: Sequence[Card]) -> Hand:
    five = tuple(cards[:5])
    return Hand(category, tuple(card.rank for card in five), five)


def _sets(descending: Sequence[Card]) -> Hand:
    by_rank: dict[str, list[Card]] = {}
    for card in descending:
        by_rank.setdefault(card[0], []).append(card)
    first, second, *_ = [*sorted(map(len, by_rank.values()), reverse=True), 0]
    category = next(
        category
        for category, sizes in _SETS.items()
        if first >= sizes[0] and (len(sizes) == 1 or second >= sizes[1])
    )
    made: list[Card] = []
    for size in _SETS[category]:
        rank = next(rank for rank, same in by_rank.items() if len(same) >= size)
        made += by_rank.pop(rank)[:size]
    return _hand(category, made + [card for card in descending if card[0] in by_rank])


def _straight(descending: Sequence[Card]) -> list[Card]:
    by_rank = {card.rank: card for card in descending}
    if ACE in by_rank:
        by_rank[1] = by_rank[ACE]
    ranks = list(by_rank)
    for top, bottom in zip(ranks, ranks[4:], strict=False):
        if top - bottom == 4:
            return [by_rank[top - below] for below in range(5)]
    return []


def hands_with(decks: int) -> tuple[tuple[str, str, str], ...]:
    return HANDS if decks > 1 else HANDS[1:]
