"""Floods: extra hole cards, bought in the open and chosen among in secret."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from coldopen.engine.chance import Draw
from coldopen.engine.offers import Choice, Group, Offer, PickSome, Preview
from coldopen.games.hangover import holdem
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.state import Hand, Move
from coldopen.pieces.cards import labels
from coldopen.pieces.poker import hand_so_far
from coldopen.words import count, name_of, only

_BOARD_AND_BURNS: Final = 8
_ABOUT = "A Flood is an extra card. See yours in secret, keep your best two, then bet."


class BuyFloods(Move, id="flood:{number}", at="betting"):
    number: int

    def offers(self) -> Iterator[Offer]:
        betting, chips = Betting(self.game), self.state.stacks[self.mover]
        most = 0 if betting.hand.flooded else betting.floods_left(self.mover)
        for number in range(1, most + 1):
            price = number * betting.flood_price
            yield Offer(
                id=self.id_for(number),
                label=f"Buy {count(number, 'Flood')}",
                detail=_ABOUT,
                cost=f"{count(number, 'extra card')} for {price}",
                blocked=f"That takes {count(price, 'chip')}." if price > chips else None,
                group=Group(id=self.id, label="Buy Floods") if most > 1 else None,
                target="meter" if number == 1 else "",
            )

    def play(self) -> None:
        game, hand, price = (
            self.game,
            self.state.at(Hand),
            self.number * Betting(self.game).flood_price,
        )
        holdem.ready_deck(game)
        kept_back = _BOARD_AND_BURNS - len(hand.board) - len(hand.burnt)
        if len(hand.deck) - kept_back < self.number:
            key = "discards", self.state.hands, sum(hole.floods for hole in hand.holes.values())
            hand.deck[kept_back:kept_back] = game.answer(Draw.whole(hand.discards, key))
            hand.discards = []
            game.say("The deck has run short, so the discarded Floods are shuffled back in.")
        hand.holes[self.mover].cards += [hand.deck.pop() for _ in range(self.number)]
        hand.holes[self.mover].floods += self.number
        self.state.stacks[self.mover] -= price
        hand.pot, hand.name, hand.flooded = hand.pot + price, "flood", True
        bought = f"{count(self.number, 'Flood')} for {count(price, 'chip')}"
        game.pay(f"{name_of(self.mover)} buys {bought}.", price)


class KeepTwo(Move, id="keep", at="flood"):
    cards: list[int]

    def offers(self) -> Iterator[Offer]:
        board, cards = self.state.at(Hand).board, self.state.at(Hand).holes[self.mover].cards
        choices = tuple(
            Choice(name=str(n), label=card.name, card=card, detail="Flood" if n > 1 else "Held")
            for n, card in enumerate(cards)
        )
        pairs = combinations(range(len(cards)), 2)
        best = max(pairs, key=lambda two: hand_so_far([cards[two[0]], cards[two[1]], *board]))
        label, two = "Which two cards do you keep?", tuple(map(str, best))
        kept = PickSome(name="cards", label=label, choices=choices, least=2, most=2, default=two)
        yield Offer(
            id=self.id,
            label="Keep these two",
            detail="The two marked at first make your best hand so far. The rest are discarded.",
            inputs=(kept,),
            secret=True,
            group=Group(id=self.id, label="See the Floods"),
            primary=True,
        )

    def preview(self) -> Preview:
        hand = self.state.at(Hand)
        kept = [hand.holes[self.mover].cards[index] for index in self.cards]
        return Preview(lines=(f"That gives you {hand_so_far([*kept, *hand.board]).name}.",))

    def play(self) -> None:
        hole = self.state.at(Hand).holes[self.mover]
        gone = [card for index, card in enumerate(hole.cards) if index not in self.cards]
        hole.cards = [hole.cards[index] for index in sorted(self.cards)]
        self.state.at(Hand).discards += gone
        line = f"{name_of(self.mover)} keeps {labels(hole.cards)} and discards {labels(gone)}."
        self.game.show(line, *gone, to=only(self.mover))
        Betting(self.game).resume()
