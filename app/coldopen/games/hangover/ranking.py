"""The end of a hand: the split, and with real cards the table's word on how it came out."""

from collections.abc import Iterator
from typing import Final, Literal

from coldopen.engine.chance import Draw
from coldopen.engine.moves import By
from coldopen.engine.offers import Amount, Choice, Offer, PickSome, Preview
from coldopen.games.hangover import payout
from coldopen.games.hangover.state import MOST_CHIPS, Context, Hand, Move, Telling
from coldopen.pieces.cards import DECK, UNSEEN
from coldopen.words import name_of

_MOST_NAMES: Final = 5


def split(game: Context) -> None:
    """Share out the pot, once everyone has a place."""
    hand = game.state.at(Hand)
    board = [card for card in hand.board if card != UNSEEN]
    results = payout.share_out(hand.holes, hand.places, hand.pot)
    game.state.stage = Telling(name="split", board=board, results=results)
    if board:
        game.show("board", *board, reveals=not game.state.real_cards, pot=hand.pot)
    else:
        game.say("pot", pot=hand.pot)
    reasons = payout.reasons(results, board)
    for one in payout.best_first(results):
        player, why = name_of(one.seat), reasons[one.seat]
        game.show("wins", *one.cards, place=one.place, player=player, share=one.share, why=why)


def placed(hand: Hand) -> dict[int, int]:
    """The place of each seat that has one so far."""
    places: dict[int, int] = {}
    for tied in hand.places:
        places |= dict.fromkeys(tied, len(places) + 1)
    return places


def _unplaced(hand: Hand) -> list[list[int]]:
    """Those who have no place yet, in order as far as the folds and the entered cards tell."""
    done = placed(hand)
    rest = {seat: hole for seat, hole in hand.holes.items() if seat not in done}
    return payout.by_cards(rest, hand.board)


def cards_entered(hand: Hand) -> bool:
    return any(card != UNSEEN for card in hand.board)


def in_question(hand: Hand) -> list[int]:
    """Those who could have the next place."""
    return next(iter(_unplaced(hand)), [])


def go_on(game: Context) -> None:
    """Fill each place that is beyond doubt, and split the pot if none is left."""
    hand = game.state.at(Hand)
    hand.name = "ranking"
    while (seats := in_question(hand)) and (not seats[1:] or payout.seen(hand.holes[seats[0]])):
        hand.places.append(seats)
    if not seats:
        split(game)


def name_place(names: int) -> Literal["bar", "table"]:
    """More than the bar has room for are tapped where they sit."""
    return "table" if names > _MOST_NAMES else "bar"


def name_offer(offer_id: str, seat: int, place: int, has: int | None, among: int) -> Offer:
    """A name stays once it is placed, so that the others do not move under a finger."""
    return Offer(
        id=offer_id,
        label=name_of(seat),
        cost=payout.ordinal(has) if has else f"For {payout.ordinal(place)}",
        blocked=f"{name_of(seat)} is {payout.ordinal(has)} already." if has else None,
        place=name_place(among),
        target=f"seat:{seat}",
    )


class CountPot(Move, id="pot", at="counting", by=By.TABLE):
    chips: int

    def offers(self) -> Iterator[Offer]:
        chips = Amount(name="chips", label="Chips in the pot", least=0, most=MOST_CHIPS, default=0)
        yield Offer(
            id=self.id,
            label="Give the pot",
            detail="When the hand is over, count the pot, with the blinds and the Floods.",
            inputs=(chips,),
            primary=True,
        )

    def preview(self) -> Preview:
        if not self.chips:
            return Preview(refusal="Type the number of chips in the pot.")
        doubts = {
            "That is less than the blinds.": self.chips < 3 * self.game.options.small_blind,
            "That is more than all the chips handed out.": self.chips > self.state.bank,
        }
        return Preview(warnings=tuple(doubt for doubt, holds in doubts.items() if holds))

    def play(self) -> None:
        self.state.at(Hand).pot = self.chips
        go_on(self.game)


class Rank(Move, id="rank:{seat}", at="ranking", by=By.TABLE):
    seat: int

    def offers(self) -> Iterator[Offer]:
        hand = self.state.at(Hand)
        done, left_when = placed(hand), hand.holes[in_question(hand)[0]].folded
        seats = [seat for seat in sorted(hand.holes) if hand.holes[seat].folded == left_when]
        for seat in seats:
            yield name_offer(self.id_for(seat), seat, len(done) + 1, done.get(seat), len(seats))

    def play(self) -> None:
        self.state.at(Hand).places.append([self.seat])
        go_on(self.game)


class Tie(Move, id="tie", at="ranking", by=By.TABLE):
    seats: list[int] | None = None

    def offers(self) -> Iterator[Offer]:
        hand = self.state.at(Hand)
        seats, place = sorted(in_question(hand)), payout.ordinal(len(placed(hand)) + 1)
        names = tuple(Choice(name=str(n), label=name_of(n), target=f"seat:{n}") for n in seats)
        who = PickSome(name="seats", label="Who ties?", choices=names, least=2, most=len(seats))
        yield Offer(
            id=self.id,
            about=place,
            label="A tie",
            cost=f"For {place}",
            detail="Equal hands pool their shares",
            confirm="They tie",
            inputs=(who,) if len(seats) > 2 else (),
        )

    def play(self) -> None:
        hand = self.state.at(Hand)
        hand.places.append([seat for seat in in_question(hand) if seat in (self.seats or [seat])])
        go_on(self.game)


class EnterCards(Move, id="cards", at="ranking", by=By.TABLE):
    """Only the hands that decide a place are asked for."""

    def _draw(self, name: str, label: str, count: int, optional: bool = False) -> Draw:
        decks, targets = self.game.options.decks, tuple(f"{name}:{n}" for n in range(count))
        return Draw(
            DECK * decks, count, (), name, label, True, decks, optional=optional, targets=targets
        )

    def _board(self) -> Draw:
        return self._draw("board", "The board", 5)

    def _hands(self) -> dict[int, Draw]:
        rivals = [s for seats in _unplaced(self.state.at(Hand)) if len(seats) > 1 for s in seats]
        return {s: self._draw(f"hand_{s}", name_of(s), 2, optional=True) for s in sorted(rivals)}

    def offers(self) -> Iterator[Offer]:
        if not (self.state.real_chips or cards_entered(self.state.at(Hand))):
            yield Offer(
                id=self.id,
                label="Enter the cards",
                detail="The app ranks them. A hand that is not shown loses.",
                confirm="Rank them",
                inputs=tuple(draw.question for draw in (self._board(), *self._hands().values())),
                target="board",
            )

    def preview(self) -> Preview:
        shown = any(UNSEEN not in self.game.answer(draw) for draw in self._hands().values())
        return Preview(refusal=None if shown else "Enter a hand, or cancel and tap the names.")

    def play(self) -> None:
        hand = self.state.at(Hand)
        hand.board = self.game.answer(self._board())
        for seat, draw in self._hands().items():
            hand.holes[seat].cards = self.game.answer(draw)
        go_on(self.game)
