"""Putting right a real card that was entered wrongly, when it is too late for an undo."""

from collections.abc import Iterator

from coldopen.engine.chance import Draw
from coldopen.engine.events import Tagged
from coldopen.engine.moves import By
from coldopen.engine.offers import Choice, Offer, Pick
from coldopen.engine.overrides import override
from coldopen.games.agent_down import memories
from coldopen.games.agent_down.state import Memory, Move
from coldopen.pieces.cards import Card
from coldopen.words import EVERYONE, sentence


class CorrectCard(Move, id="correct_card", by=By.TABLE):
    wrong: Card
    cards: list[Card]

    def offers(self) -> Iterator[Offer]:
        state = self.state
        if self.game.options.real_cards and state.dealt and state.step != "fate":
            seen = sorted(state.dealt, key=lambda card: (card.suit, card.rank))
            choices = tuple(Choice(name=card, label=sentence(card.name)) for card in seen)
            wrong = Pick(name="wrong", label="The card that was entered", choices=choices)
            right = Draw(state.deck, 1, (), "cards", "It is really", real=True).question
            detail = "Earlier scenes stay as they were told."
            yield override(self.id, "Correct a card", wrong, right, detail=detail)

    def play(self) -> None:
        game, state, (right,) = self.game, self.state, self.cards
        game.show("card_corrected", right, wrong=self.wrong)
        for taken in state.hand:
            if taken.card == self.wrong:
                taken.card = right
        for pile in (state.widow, state.discards, *state.spares):
            pile[:] = [right if card == self.wrong else card for card in pile]
        for seat, card in state.memories.items():
            if card == self.wrong:
                state.memories[seat] = right
                if isinstance(state.stage, Memory) and state.stage.player == seat:
                    memories.place_scene(game, seat)
                else:
                    game.emit(Tagged(audience=EVERYONE, seat=seat, card=right))
