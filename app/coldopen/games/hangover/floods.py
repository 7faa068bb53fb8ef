"""Floods: extra hole cards, bought in the open and chosen among in secret."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Final

from pydantic import BeforeValidator

from coldopen.engine.chance import Draw
from coldopen.engine.offers import Choice, Group, Offer, PickSome, Preview
from coldopen.games.hangover import holdem
from coldopen.games.hangover.betting import Betting
from coldopen.games.hangover.state import Context, Hand, Move
from coldopen.pieces import poker
from coldopen.pieces.cards import Card
from coldopen.words import count, name_of, only, sentence

_BOARD_AND_BURNS: Final = 8
_SEE = Group(id="keep", label="See the Floods")
_ABOUT = "A Flood is an extra card. See yours in secret, keep your best two, then bet."


class BuyFloods(Move, id="flood:{number}", at="betting"):
    number: int

    def offers(self) -> Iterator[Offer]:
        betting, chips = Betting(self.game), self.state.stacks[self.mover]
        most, real = betting.floods_now(self.mover), self.state.real_cards
        for number in range(1, most + 1):
            price = number * betting.flood_price
            yield Offer(
                id=self.id_for(number),
                label=f"Buy {count(number, 'Flood')}",
                detail=_ABOUT,
                cost=f"{count(number, 'extra card')} for {price}",
                blocked=f"That takes {count(price, 'chip')}." if price > chips else None,
                hands_over=not real,
                place="table",
                target=self.id_for(number),
            )

    def play(self) -> None:
        game, hand, betting = self.game, self.state.at(Hand), Betting(self.game)
        hole, price = hand.holes[self.mover], self.number * betting.flood_price
        if not self.state.real_cards:
            hole.cards += _off_the_deck(game, self.number)
        hole.floods += self.number
        self.state.stacks[self.mover] -= price
        hand.pot, hand.name, hand.flooded = hand.pot + price, "flood", self.number
        game.pay("buys_floods", price, player=name_of(self.mover), floods=self.number)
        if self.state.real_cards:
            betting.resume()


def _off_the_deck(game: Context, number: int) -> list[Card]:
    hand = game.state.at(Hand)
    holdem.ready_deck(game)
    kept_back = _BOARD_AND_BURNS - len(hand.board) - len(hand.burnt)
    if len(hand.deck) - kept_back < number:
        key = "discards", game.state.hands, sum(hole.floods for hole in hand.holes.values())
        hand.deck[kept_back:kept_back] = game.answer(Draw.whole(hand.discards, key))
        hand.discards = []
        game.say("reshuffled")
    return [hand.deck.pop() for _ in range(number)]


def _pairs(hand: Hand) -> list[tuple[tuple[int, int], poker.Hand]]:
    """Each two cards that could be kept, with what they make. The best come first."""
    cards = hand.holes[hand.turn].cards
    made = {
        (one, other): poker.hand_so_far([cards[one], cards[other], *hand.board])
        for one, other in combinations(range(len(cards)), 2)
    }
    return sorted(made.items(), key=lambda pair: pair[1], reverse=True)


class KeepTwo(Move, id="keep", at="flood"):
    cards: list[int]

    def offers(self) -> Iterator[Offer]:
        hand = self.state.at(Hand)
        choices = tuple(
            Choice(name=str(n), label=card.name, card=card, detail="Flood" if n > 1 else "Held")
            for n, card in enumerate(hand.holes[self.mover].cards)
        )
        label, two = "Which two cards do you keep?", tuple(map(str, _pairs(hand)[0][0]))
        kept = PickSome(name="cards", label=label, choices=choices, least=2, most=2, default=two)
        yield Offer(
            id=self.id,
            label="Choose any two",
            confirm="Keep these two",
            detail="The two marked at first make your best hand so far. The rest are discarded.",
            inputs=(kept,),
            secret=True,
            group=_SEE,
            primary=True,
        )

    def preview(self) -> Preview:
        hand = self.state.at(Hand)
        kept = [hand.holes[self.mover].cards[index] for index in self.cards]
        return Preview(lines=(f"That gives you {poker.hand_so_far([*kept, *hand.board]).name}.",))

    def play(self) -> None:
        hole = self.state.at(Hand).holes[self.mover]
        gone = [card for index, card in enumerate(hole.cards) if index not in self.cards]
        hole.cards = [hole.cards[index] for index in sorted(self.cards)]
        self.state.at(Hand).discards += gone
        player, kept = name_of(self.mover), tuple(hole.cards)
        self.game.show("keeps", *gone, to=only(self.mover), player=player, kept=kept)
        Betting(self.game).resume()


def _spelt(card: Card) -> str:
    """For a button, whose typeface has no suits."""
    return f"{card.corner} of {card.suit.name.lower()}"


class KeepPair(KeepTwo, id="pair:{cards}"):
    """Any choice in one press. Its subject has a digit for each card."""

    cards: Annotated[list[int], BeforeValidator(list)]

    def offers(self) -> Iterator[Offer]:
        cards = self.state.at(Hand).holes[self.mover].cards
        for (one, other), made in _pairs(self.state.at(Hand)):
            yield Offer(
                id=self.id_for(f"{one}{other}"),
                label=f"Keep {_spelt(cards[one])}, {_spelt(cards[other])}",
                detail=sentence(made.name),
                secret=True,
                group=_SEE,
                quick=True,
            )
