"""A hand of Hold'em with Floods, from the deal to the split."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final

from coldopen.engine.events import CardsMoved, ChipsMoved
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Choice, Group, Offer, PickSome, Preview
from coldopen.engine.rules import Turn
from coldopen.games.hangover import payout
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.state import FLOP, RIVER, Hand, Hole, Telling
from coldopen.games.hangover.table import Table
from coldopen.pieces.cards import Card, labels
from coldopen.pieces.poker import hand_so_far
from coldopen.words import EVERYONE, count, name_of, only

NEXT_STREET: Final = ("the flop", "the turn", "the river")
_BOARD_AND_BURNS: Final = 8


def offers(table: Table, hand: Hand) -> Iterator[Offer]:
    if hand.name == "betting":
        yield from _bets(Betting(table, hand), hand.turn)
        yield from _floods(Betting(table, hand), hand.turn)
    elif hand.name == "flood":
        yield _keep(hand)
    elif hand.name == "dealing":
        label = f"Deal {NEXT_STREET[hand.street]}"
        yield Offer(id="deal", label=label, primary=True, key="D", target="board")
    else:
        label = "Show the hands" if hand.street == RIVER else "Deal the rest and show the hands"
        yield Offer(id="show", label=label, primary=True, key="D", target="board")


def _bets(betting: Betting, seat: int) -> Iterator[Offer]:
    def cost(chips: int) -> str:
        return count(chips, "chip") + ": all in" * (chips == betting.stacks[seat])

    if call := betting.to_call(seat):
        yield Offer(id="call", label=f"Call {call}", cost=cost(call), primary=True, key="C")
    else:
        yield Offer(id="check", label="Check", detail="Stay in for free", primary=True, key="C")
    blocked, total = betting.raise_blocked(seat), betting.raise_to(seat)
    verb, label = ("raise", f"Raise to {total}") if betting.high else ("bet", f"Bet {total}")
    yield Offer(
        id=verb,
        label=verb.title() if blocked else label,
        cost="" if blocked else cost(total - betting.hand.holes[seat].bet),
        blocked=blocked,
        key=verb[0].upper(),
    )
    if call:
        yield Offer(id="fold", label="Fold", detail="Pay no more, and rank low", key="F")


def _floods(betting: Betting, seat: int) -> Iterator[Offer]:
    most = 0 if betting.hand.flooded else betting.floods_left(seat)
    for number in range(1, most + 1):
        price = number * betting.flood_price
        yield Offer(
            id=f"flood:{number}",
            label=f"Buy {count(number, 'Flood')}",
            detail="A Flood is an extra card. See yours in secret, keep your best two, then bet.",
            cost=f"{count(number, 'extra card')} for {price}",
            blocked=f"That takes {count(price, 'chip')}." if price > betting.stacks[seat] else None,
            group=Group(id="flood", label="Buy Floods") if most > 1 else None,
            target="meter" if number == 1 else "",
        )


def _keep(hand: Hand) -> Offer:
    cards = hand.holes[hand.turn].cards
    choices = tuple(
        Choice(name=str(index), label=card.name, card=card, detail="Flood" if index > 1 else "Held")
        for index, card in enumerate(cards)
    )
    best = tuple(map(str, best_two(cards, hand.board)))
    label = "Which two cards do you keep?"
    return Offer(
        id="keep",
        label="Keep these two",
        detail="The two marked at first make your best hand so far. The rest are discarded.",
        inputs=(
            PickSome(name="cards", label=label, choices=choices, least=2, most=2, default=best),
        ),
        secret=True,
        group=Group(id="keep", label="See the Floods"),
        primary=True,
    )


def best_two(cards: Sequence[Card], board: Sequence[Card]) -> tuple[int, int]:
    pairs = combinations(range(len(cards)), 2)
    return max(pairs, key=lambda two: hand_so_far([cards[two[0]], cards[two[1]], *board]))


def preview_keep(hand: Hand, move: MoveRequest) -> Preview:
    kept = [hand.holes[hand.turn].cards[int(index)] for index in move.picks("cards")]
    return Preview(lines=(f"That gives you {hand_so_far([*kept, *hand.board]).name}.",))


def deal(table: Table, turn: Turn) -> None:
    state = table.state
    state.hands += 1
    deck = turn.chance.shuffled(table.cards, "hand", state.hands)
    holes = {seat: Hole(cards=[deck.pop(), deck.pop()]) for seat in state.left_of(state.button)}
    state.stage = Hand(name="betting", holes=holes, deck=deck, shuffle=_shuffle(table, turn))
    turn.say(f"{name_of(state.button)} deals.")
    Betting(table, state.stage).post_blinds(turn)


def play(table: Table, hand: Hand, move: MoveRequest, turn: Turn) -> None:
    betting = Betting(table, hand)
    match move.verb:
        case "flood":
            _buy_floods(betting, int(move.subject), turn)
        case "keep":
            _discard(hand, sorted(map(int, move.picks("cards"))), turn)
            betting.resume(turn)
        case "deal":
            street, before = NEXT_STREET[hand.street], len(hand.board)
            _deal_street(table, hand, turn)
            turn.say(f"{street.capitalize()}: {labels(hand.board[before:])}.")
            betting.pass_on(table.state.button, turn)
        case "show":
            _show(table, hand, turn)
        case verb:
            betting.act(verb, turn)


def _shuffle(table: Table, turn: Turn) -> int:
    return turn.chance.below(2**31, "shuffle", table.state.hands)


def _ready_deck(table: Table, hand: Hand, turn: Turn) -> None:
    """After a rewind with a fresh deal, the cards still to come must be fresh too."""
    if (shuffle := _shuffle(table, turn)) != hand.shuffle:
        hand.deck = turn.chance.shuffled(hand.deck, "rest", table.state.hands)
        hand.shuffle = shuffle


def _deal_street(table: Table, hand: Hand, turn: Turn) -> None:
    _ready_deck(table, hand, turn)
    hand.street += 1
    hand.burnt.append(hand.deck.pop(0))
    hand.board += [hand.deck.pop(0) for _ in range(3 if hand.street == FLOP else 1)]
    for hole in hand.holes.values():
        hole.did = ""


def _buy_floods(betting: Betting, number: int, turn: Turn) -> None:
    hand, seat, price = betting.hand, betting.hand.turn, number * betting.flood_price
    _ready_deck(betting.table, hand, turn)
    kept_back = _BOARD_AND_BURNS - len(hand.board) - len(hand.burnt)
    if len(hand.deck) - kept_back < number:
        bought = sum(hole.floods for hole in hand.holes.values())
        key = "discards", betting.table.state.hands, bought
        hand.deck[kept_back:kept_back] = turn.chance.shuffled(hand.discards, *key)
        hand.discards = []
        turn.say("The deck has run short, so the discarded Floods are shuffled back in.")
    floods = tuple(hand.deck.pop() for _ in range(number))
    hand.holes[seat].cards += floods
    hand.holes[seat].floods += number
    betting.stacks[seat] -= price
    hand.pot += price
    hand.name, hand.flooded = "flood", True
    line = f"{name_of(seat)} buys {count(number, 'Flood')} for {count(price, 'chip')}."
    turn.emit(ChipsMoved(audience=EVERYONE, amount=price, line=line))


def _discard(hand: Hand, kept: Sequence[int], turn: Turn) -> None:
    hole = hand.holes[hand.turn]
    gone = tuple(card for index, card in enumerate(hole.cards) if index not in kept)
    hole.cards = [hole.cards[index] for index in kept]
    hand.discards += gone
    line = f"{name_of(hand.turn)} keeps {labels(hole.cards)} and discards {labels(gone)}."
    turn.emit(CardsMoved(audience=only(hand.turn), cards=gone, line=line))


def _show(table: Table, hand: Hand, turn: Turn) -> None:
    state = table.state
    while hand.street < RIVER:
        _deal_street(table, hand, turn)
    results = payout.rank(hand.holes, hand.board, state.left_of(state.button), hand.pot)
    state.stage = Telling(name="split", board=hand.board, results=results)
    line = f"The board is {labels(hand.board)}, and the pot is {hand.pot}."
    turn.emit(CardsMoved(audience=EVERYONE, cards=tuple(hand.board), line=line, reveals=True))
    reasons = payout.reasons(results, hand.board)
    for seat, cards, _, place, share in payout.best_first(results):
        line = f"{payout.ordinal(place)}: {name_of(seat)}, {labels(cards)}, wins {share}."
        turn.emit(CardsMoved(audience=EVERYONE, cards=cards, line=f"{line} {reasons[seat]}."))
