"""A hand of Hold'em, from the deal to the split."""

from collections.abc import Iterator

from coldopen.engine.chance import Draw, Number
from coldopen.engine.moves import By
from coldopen.engine.offers import Offer
from coldopen.games.hangover import payout, ranking, rounds
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.sentences import NEXT_STREET
from coldopen.games.hangover.state import FLOP, PHASES, RIVER, Context, Hand, Hole, Move
from coldopen.pieces.cards import DECK, UNSEEN
from coldopen.words import count, listed, name_of


class DealHand(Move, id="deal", at="between"):
    def offers(self) -> Iterator[Offer]:
        yield rounds.onward(self.id, f"Deal round {self.state.round}", target="board")

    def play(self) -> None:
        game, state = self.game, self.state
        if state.round > 1:  # a phase's first scene is open already
            rounds.open_scene(game, chapter=f"{PHASES[state.phase]}, round {state.round}")
        state.hands += 1
        state.stage = hand = _new_hand(game)
        game.say("deals", player=name_of(state.button))
        if state.real_chips:
            hand.name = "counting"
        else:
            Betting(game).post_blinds()


def _new_hand(game: Context) -> Hand:
    seats = game.state.left_of(game.state.button)
    if game.state.real_cards:
        holes = {seat: Hole(cards=[UNSEEN, UNSEEN]) for seat in seats}
        return Hand(name="betting", holes=holes, deck=[], shuffle=0)
    deck = game.answer(Draw.whole(DECK * game.options.decks, ("hand", game.state.hands)))
    holes = {seat: Hole(cards=[deck.pop(), deck.pop()]) for seat in seats}
    return Hand(name="betting", holes=holes, deck=deck, shuffle=_shuffle(game))


class Call(Move, id="call", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if call := Betting(self.game).to_call(self.mover):
            cost = _cost(self, call)
            yield Offer(id=self.id, label=f"Call {call}", cost=cost, primary=True)

    def play(self) -> None:
        Betting(self.game).call()


class Check(Call, id="check"):
    def offers(self) -> Iterator[Offer]:
        if not Betting(self.game).to_call(self.mover):
            yield Offer(id=self.id, label="Check", detail="Stay in for free", primary=True)

    def forced(self) -> bool:
        betting = Betting(self.game)
        return bool(betting.raise_blocked(self.mover)) and not betting.floods_now(self.mover)


class Raise(Move, id="raise", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if Betting(self.game).high:
            yield self.offer("Raise", " to")

    def offer(self, verb: str, to: str = "") -> Offer:
        betting = Betting(self.game)
        if blocked := betting.raise_blocked(self.mover):
            return Offer(id=self.id, label=verb, blocked=blocked)
        total = betting.raise_to(self.mover)
        cost = _cost(self, total - betting.hand.holes[self.mover].bet)
        return Offer(id=self.id, label=f"{verb}{to} {total}", cost=cost)

    def play(self) -> None:
        Betting(self.game).raise_()


class Bet(Raise, id="bet"):
    def offers(self) -> Iterator[Offer]:
        if not Betting(self.game).high:
            yield self.offer("Bet")


class Fold(Move, id="fold", at="betting"):
    def offers(self) -> Iterator[Offer]:
        if Betting(self.game).to_call(self.mover):
            yield Offer(id=self.id, label="Fold", detail="Pay no more, and rank low")

    def play(self) -> None:
        Betting(self.game).fold()


class RestCall(Move, id="rest_call", at="betting", by=By.TABLE):
    def offers(self) -> Iterator[Offer]:
        betting = Betting(self.game)
        if betting.high and len(seats := betting.to_act) > 1:
            short = [name_of(seat) for seat in seats if betting.reach(seat) <= betting.high]
            cost = f"{listed(short)}: all in" if short else f"{len(seats)} players"
            detail = "Everyone who has still to act stays in, and the round ends"
            yield self.offer("The rest call", cost, detail)

    def offer(self, label: str, cost: str, detail: str) -> Offer:
        return Offer(id=self.id, label=label, cost=cost, detail=detail, for_others=True)

    def play(self) -> None:
        while self.state.step == "betting":
            Betting(self.game).call()


class EveryoneChecks(RestCall, id="all_check"):
    def offers(self) -> Iterator[Offer]:
        betting = Betting(self.game)
        if not betting.high and len(seats := betting.to_act) > 1:
            detail = "Nobody bets, and the round ends"
            yield self.offer("Everyone checks", f"{len(seats)} players", detail)


def _cost(move: Move, chips: int) -> str:
    return count(chips, "chip") + ": all in" * (chips == move.state.stacks[move.mover])


class _Reveal(Move):
    def forced(self) -> bool:
        """The app's cards cannot be unseen, so it waits, and the last bet can be undone."""
        return self.state.real_cards


class DealStreet(_Reveal, id="deal", at="dealing"):
    def offers(self) -> Iterator[Offer]:
        label = f"Deal {NEXT_STREET[self.state.at(Hand).street]}"
        yield rounds.onward(self.id, label, target="board")

    def play(self) -> None:
        hand = self.state.at(Hand)
        street, before = hand.street, len(hand.board)
        _deal_street(self.game, hand)
        if not self.state.real_cards:
            self.game.say("street", street=street, dealt=tuple(hand.board[before:]))
        Betting(self.game).pass_on(self.state.button)


class Show(_Reveal, id="show", at="showdown"):
    def offers(self) -> Iterator[Offer]:
        dealt = self.state.at(Hand).street == RIVER
        label = "Show the hands" if dealt else "Deal the rest and show the hands"
        yield rounds.onward(self.id, label, target="board")

    def play(self) -> None:
        game, hand = self.game, self.state.at(Hand)
        if self.state.real_cards:
            ranking.go_on(game)
            return
        while hand.street < RIVER:
            _deal_street(game, hand)
        hand.places = payout.by_cards(hand.holes, hand.board)
        ranking.split(game)


def _shuffle(game: Context) -> int:
    return game.answer(Number(2**31, ("shuffle", game.state.hands)))


def ready_deck(game: Context) -> None:
    """After a rewind with a fresh deal, the cards still to come must be fresh too."""
    hand = game.state.at(Hand)
    if (shuffle := _shuffle(game)) != hand.shuffle:
        hand.deck = game.answer(Draw.whole(hand.deck, ("rest", game.state.hands)))
        hand.shuffle = shuffle


def _deal_street(game: Context, hand: Hand) -> None:
    hand.street += 1
    number = 3 if hand.street == FLOP else 1
    if game.state.real_cards:
        hand.board += [UNSEEN] * number
    else:
        ready_deck(game)
        hand.burnt.append(hand.deck.pop(0))
        hand.board += [hand.deck.pop(0) for _ in range(number)]
    for hole in hand.holes.values():
        hole.did = None
