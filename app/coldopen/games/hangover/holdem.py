"""A hand of Hold'em, from the deal to the split."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.chance import Draw, Number
from coldopen.engine.offers import Offer
from coldopen.games.hangover import payout, rounds
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.state import FLOP, PHASES, RIVER, Context, Hand, Hole, Move, Telling
from coldopen.pieces.cards import DECK, labels
from coldopen.words import count, name_of

NEXT_STREET: Final = ("the flop", "the turn", "the river")


class DealHand(Move, id="deal", at="between"):
    def offers(self) -> Iterator[Offer]:
        yield rounds.onward(self.id, f"Deal round {self.state.round}", target="board")

    def play(self) -> None:
        game, state = self.game, self.state
        if state.round > 1:  # a phase's first scene is open already
            rounds.open_scene(game, chapter=f"{PHASES[state.phase]}, round {state.round}")
        state.hands += 1
        deck = game.answer(Draw.whole(DECK * game.options.decks, ("hand", state.hands)))
        holes = {seat: Hole(cards=[deck.pop(), deck.pop()]) for seat in state.left_of(state.button)}
        state.stage = Hand(name="betting", holes=holes, deck=deck, shuffle=_shuffle(game))
        game.say(f"{name_of(state.button)} deals.")
        Betting(game).post_blinds()


class Call(Move, id="call", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if call := Betting(self.game).to_call(self.mover):
            cost = _cost(self, call)
            yield Offer(id=self.id, label=f"Call {call}", cost=cost, primary=True, key="C")

    def play(self) -> None:
        Betting(self.game).call()


class Check(Call, id="check"):
    def offers(self) -> Iterator[Offer]:
        if not Betting(self.game).to_call(self.mover):
            yield Offer(id=self.id, label="Check", detail="Stay in for free", primary=True, key="C")


class Raise(Move, id="raise", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if Betting(self.game).high:
            yield self.offer("Raise", " to")

    def offer(self, verb: str, to: str = "") -> Offer:
        betting = Betting(self.game)
        if blocked := betting.raise_blocked(self.mover):
            return Offer(id=self.id, label=verb, blocked=blocked, key=verb[0])
        total = betting.raise_to(self.mover)
        cost = _cost(self, total - betting.hand.holes[self.mover].bet)
        return Offer(id=self.id, label=f"{verb}{to} {total}", cost=cost, key=verb[0])

    def play(self) -> None:
        Betting(self.game).raise_()


class Bet(Raise, id="bet"):
    def offers(self) -> Iterator[Offer]:
        if not Betting(self.game).high:
            yield self.offer("Bet")


class Fold(Move, id="fold", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if Betting(self.game).to_call(self.mover):
            yield Offer(id=self.id, label="Fold", detail="Pay no more, and rank low", key="F")

    def play(self) -> None:
        Betting(self.game).fold()


def _cost(move: Move, chips: int) -> str:
    return count(chips, "chip") + ": all in" * (chips == move.state.stacks[move.mover])


class DealStreet(Move, id="deal", at="dealing"):
    def offers(self) -> Iterator[Offer]:
        street = NEXT_STREET[self.state.at(Hand).street]
        yield rounds.onward(self.id, f"Deal {street}", target="board")

    def play(self) -> None:
        hand = self.state.at(Hand)
        street, before = NEXT_STREET[hand.street], len(hand.board)
        _deal_street(self.game, hand)
        self.game.say(f"{street.capitalize()}: {labels(hand.board[before:])}.")
        Betting(self.game).pass_on(self.state.button)


class Show(Move, id="show", at="showdown"):
    def offers(self) -> Iterator[Offer]:
        dealt = self.state.at(Hand).street == RIVER
        label = "Show the hands" if dealt else "Deal the rest and show the hands"
        yield rounds.onward(self.id, label, target="board")

    def play(self) -> None:
        game, state, hand = self.game, self.state, self.state.at(Hand)
        while hand.street < RIVER:
            _deal_street(game, hand)
        results = payout.rank(hand.holes, hand.board, state.left_of(state.button), hand.pot)
        state.stage = Telling(name="split", board=hand.board, results=results)
        line = f"The board is {labels(hand.board)}, and the pot is {hand.pot}."
        game.show(line, *hand.board, reveals=True)
        reasons = payout.reasons(results, hand.board)
        for one in payout.best_first(results):
            who = f"{payout.ordinal(one.place)}: {name_of(one.seat)}, {labels(one.cards)}"
            game.show(f"{who}, wins {one.share}. {reasons[one.seat]}.", *one.cards)


def _shuffle(game: Context) -> int:
    return game.answer(Number(2**31, ("shuffle", game.state.hands)))


def ready_deck(game: Context) -> None:
    """After a rewind with a fresh deal, the cards still to come must be fresh too."""
    hand = game.state.at(Hand)
    if (shuffle := _shuffle(game)) != hand.shuffle:
        hand.deck = game.answer(Draw.whole(hand.deck, ("rest", game.state.hands)))
        hand.shuffle = shuffle


def _deal_street(game: Context, hand: Hand) -> None:
    ready_deck(game)
    hand.street += 1
    hand.burnt.append(hand.deck.pop(0))
    hand.board += [hand.deck.pop(0) for _ in range(3 if hand.street == FLOP else 1)]
    for hole in hand.holes.values():
        hole.did = None
