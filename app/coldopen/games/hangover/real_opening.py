"""The draws and the Blackjack, with the table's own deck. The app's deck stays on offer."""

from collections.abc import Iterator

from coldopen.engine.chance import Draw
from coldopen.engine.moves import By
from coldopen.engine.offers import Offer, Preview
from coldopen.games.hangover import opening
from coldopen.games.hangover.pack import row_of
from coldopen.games.hangover.ranking import name_offer
from coldopen.games.hangover.rounds import onward
from coldopen.games.hangover.state import Contest, Move
from coldopen.pieces.cards import DECK, Card
from coldopen.words import STRUCK, name_of


def _turn_up(offer_id: str, about: str, detail: str, primary: bool = True) -> Offer:
    """Any card may turn up, since the last one may have been shuffled back."""
    return Offer(
        id=offer_id,
        about=about,
        label="Turn up a card",
        detail=detail,
        inputs=(Draw(DECK, 1, (), "card", "The card", real=True).question,),
        primary=primary,
        target="deck",
    )


class TurnUpLength(Move, id="turn_up_length", at=("length", "blackout_length"), by=By.TABLE):
    card: list[Card]

    def offers(self) -> Iterator[Offer]:
        if self.state.real_cards:
            first = not self.state.rounds
            yield _turn_up(self.id, self.state.step, "Its suit gives 2 to 5 rounds", first)

    def play(self) -> None:
        opening.length_from(self.game, *self.card)


class TurnUpFact(Move, id="turn_up", at=("holiday", "task"), by=By.TABLE):
    card: list[Card]

    def offers(self) -> Iterator[Offer]:
        if self.state.real_cards:
            name = opening.next_fact(self.state)
            yield _turn_up(self.id, name, f"Its rank gives the {name}")

    def _entry(self) -> str:
        return self.game.pack.entry(opening.next_fact(self.state), *self.card)

    def preview(self) -> Preview:
        struck = self._entry() == STRUCK
        return Preview(refusal="That entry was struck. Turn up another." if struck else None)

    def play(self) -> None:
        opening.settle_from_pack(self.game, row_of(*self.card), *self.card)


class PlayBlackjack(Move, id="real_blackjack", at="waking", by=By.TABLE):
    """For the part of M only the winner matters, so that is one press of `opening.Appoint`."""

    def offers(self) -> Iterator[Offer]:
        if self.state.real_cards and len(self.state.others) > 1:
            yield onward(self.id, "Play Blackjack", "For the order of the clues")

    def play(self) -> None:
        state, seats = self.state, self.state.others
        state.fresh = len(state.elements)
        state.stage = Contest(name="placing", hands={seat: [] for seat in seats}, waiting=seats)


class Place(Move, id="rank:{seat}", at="placing", by=By.TABLE):
    seat: int

    def offers(self) -> Iterator[Offer]:
        stage = self.state.at(Contest)
        places = {seat: place for place, seat in enumerate(stage.ranking, 1)}
        for seat in stage.hands:
            yield name_offer(
                self.id_for(seat), seat, len(places) + 1, places.get(seat), len(stage.hands)
            )

    def play(self) -> None:
        stage = self.state.at(Contest)
        stage.ranking.append(self.seat)
        stage.waiting.remove(self.seat)
        if len(stage.waiting) == 1:
            stage.ranking += stage.waiting
            stage.name, stage.waiting = "clues", list(stage.ranking)
            self.game.say("blackjack_order", players=tuple(map(name_of, stage.ranking)))
