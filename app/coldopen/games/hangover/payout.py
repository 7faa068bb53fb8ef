"""Ranking everyone in a hand, and halving the pot down the ranks."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from coldopen.errors import InvalidInput
from coldopen.games.hangover.state import RIVER, STREETS, Hole, Result
from coldopen.pieces.cards import UNSEEN, Card, rank_name
from coldopen.pieces.poker import Hand, best_hand
from coldopen.words import listed, sentence

__all__ = ["split_pot"]


def split_pot(pot: int, places: Sequence[Sequence[int]]) -> dict[int, int]:
    """Each seat’s share. Winners come first in `places`, and in a tie the first get odd chips."""
    if not all(isinstance(place, Sequence) for place in places):
        raise InvalidInput("Each place must be a list of seats, as in [[2], [0, 1]].")
    seats = [seat for place in places for seat in place]
    if type(pot) is not int or pot < 0:
        raise InvalidInput("A pot must be a whole number of chips, 0 or more.")
    if not seats or not all(places) or len(set(seats)) < len(seats):
        raise InvalidInput("Each place needs a seat, and no seat can have two places.")
    shares, won = _halves(pot, len(seats)), dict[int, int]()
    for place in places:
        each, odd = divmod(sum(shares[len(won) : len(won) + len(place)]), len(place))
        won |= {seat: each + (index < odd) for index, seat in enumerate(place)}
    return dict(sorted(won.items()))


def _halves(pot: int, players: int) -> list[int]:
    shares = []
    for _ in range(players - 1):
        shares.append(pot - pot // 2)
        pot //= 2
    shares.append(pot // 2)
    shares[0] += pot - pot // 2
    return shares


def _stayed(hole: Hole) -> int:
    return RIVER + 1 if hole.folded is None else hole.folded


def seen(hole: Hole) -> tuple[Card, ...]:
    return () if UNSEEN in hole.cards else tuple(hole.cards)


def _places(strength: Mapping[int, Any]) -> list[list[int]]:
    """The strongest first. Tied seats keep their order."""
    ranked = sorted(strength, key=strength.__getitem__, reverse=True)
    return [list(tied) for _, tied in groupby(ranked, key=strength.__getitem__)]


def by_cards(holes: Mapping[int, Hole], board: Sequence[Card]) -> list[list[int]]:
    """Among those who stayed equally long, a hand that is not shown loses to any that is."""
    return _places(
        {
            seat: (_stayed(hole), [best_hand([*hole.cards, *board])] if seen(hole) else [])
            for seat, hole in holes.items()
        }
    )


def share_out(holes: Mapping[int, Hole], places: Sequence[Sequence[int]], pot: int) -> list[Result]:
    """Everyone's place and share, in the order of narration."""
    shares, ranked = split_pot(pot, places), [seat for tied in places for seat in tied]
    return [
        Result(
            seat=seat,
            cards=seen(holes[seat]),
            folded=holes[seat].folded,
            place=ranked.index(tied[0]) + 1,
            share=shares[seat],
        )
        for tied in reversed(places)
        for seat in tied
    ]


def best_first(results: Sequence[Result]) -> list[Result]:
    return sorted(results, key=lambda result: result.place)


def reasons(results: Sequence[Result], board: Sequence[Card]) -> dict[int, str]:
    """Why each seat has its place, as far as the app knows."""
    hands = {result.seat: best_hand([*result.cards, *board]) for result in results if result.cards}
    why = {}
    for result in results:
        rivals = [other.seat for other in results if other.folded == result.folded]
        folded = "" if result.folded is None else f"folded {STREETS[result.folded]}"
        if hand := hands.get(result.seat):
            held = hand.name + _kickers(hand, [hands[seat] for seat in rivals if seat in hands])
        elif len(rivals) == 1:
            held = "" if folded else "the last one in"
        elif any(other.cards for other in results if other.seat in rivals):
            held = "cards not shown"
        else:
            held = ""
        why[result.seat] = sentence(": ".join(filter(None, (folded, held))))
    return why


def _kickers(hand: Hand, rivals: Sequence[Hand]) -> str:
    """The cards that set a hand apart from the others of the same name."""
    deciding = {
        next(index for index, rank in enumerate(hand.ranks) if rank != rival.ranks[index])
        for rival in rivals
        if rival.name == hand.name and rival != hand
    }
    names = [rank_name(hand.ranks[index]) for index in sorted(deciding)]
    return f" ({listed(names)} {'kickers' if names[1:] else 'kicker'})" if names else ""


def workings(results: Sequence[Result]) -> dict[int, str]:
    """How each seat's share was worked out."""
    ranked, pot = best_first(results), sum(result.share for result in results)
    last, how = len(ranked) - 1, {}
    for index, result in enumerate(ranked):
        rest = (pot >> last) - (pot >> last + 1)
        if sum(other.place == result.place for other in ranked) > 1:
            how[result.seat] = "shares pooled"
        elif index == 0 and rest:
            how[result.seat] = f"half of {pot}, plus {rest}"
        else:
            how[result.seat] = f"half of {pot >> index}" if pot >> index else "none left"
    return how


def ordinal(place: int) -> str:
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"
