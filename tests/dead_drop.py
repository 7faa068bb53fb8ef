"""A tiny fourth game, which shows what adding one takes. See docs/developing.md.

Each player holds a secret card. In turn they give a cover story and roll a die, the app's or their
own. Then the cards are shown, and the highest card and die together make the drop.
"""

from pydantic import Field

from coldopen.engine import overrides
from coldopen.engine.chance import Draw, Roll
from coldopen.engine.events import Dice
from coldopen.engine.moves import Move
from coldopen.engine.offers import Offer, public_words
from coldopen.engine.rules import Rules
from coldopen.engine.state import GameState, Stage
from coldopen.engine.views import Cue, Panel, SeatView, View
from coldopen.games import Game
from coldopen.pieces.cards import DECK, Card, labels
from coldopen.words import TextId, name_of

GAME = Game(
    id="dead-drop",
    title="Dead Drop",
    pitch="Everyone has a reason to be on this bench. One of them is true.",
    players=range(2, 7),
    usual_players=3,
    roles=(("A courier", "has a card to hide"),),
    credit="Dead Drop was made up for Cold Open’s tests.",
    module=__name__,
)


SENTENCES = {
    **overrides.SENTENCES,
    "bench": "The bench",
    "cover": "",
    "rolls": "{player} rolls {face}.",
    "shown": lambda cards: f"The cards are {labels(cards)}.",
    "drop": "{player} makes the drop.",
}


class State(GameState):
    cards: list[Card] = Field(default_factory=list)
    dice: list[int] = Field(default_factory=list)
    winner: int | None = None


class Approach(Move, id="approach", at="cover"):
    story: TextId | None = None

    def die(self):
        return Roll("die", "Your die", 1, ("approach", self.mover))

    def offers(self):
        story = public_words("story", "Why are you here?", passage=True)
        yield Offer(id=self.id, label="Sit down", inputs=(story,), primary=True, quick=True)

    def play(self):
        self.state.dice += self.game.answer(self.die())
        self.game.tell("cover", self.who, self.story, "Cover")
        self.game.say("rolls", player=name_of(self.mover), face=self.state.dice[-1])
        if len(self.state.dice) == len(self.state.seats):
            self.state.stage = Stage(name="drop")


class ApproachWithRealDie(Approach, id="real"):
    def offers(self):
        yield Offer(id=self.id, label="Roll your own die", inputs=(self.die().question,))


class Show(Move, id="show", at="drop"):
    def offers(self):
        yield Offer(id=self.id, label="Show the cards", primary=True)

    def play(self):
        state = self.state
        state.winner = max(state.seats, key=lambda seat: state.cards[seat].rank + state.dice[seat])
        state.stage = Stage(name="closed")
        self.game.show("shown", *state.cards, reveals=True)
        self.game.conclude("drop", player=name_of(state.winner))


class DeadDrop(Rules):
    sentences = SENTENCES
    state_type = State
    moves = (Approach, ApproachWithRealDie, Show)

    def first_state(self, cast):
        return State(cast=cast, stage=Stage(name="cover"))

    def start(self, game, kept):
        game.open_scene("bench")
        game.state.cards = game.answer(Draw(DECK, len(game.state.seats), ("cards",)))

    def progress(self, state):
        return "bench" if state.step == "cover" else "The drop"

    def cue(self, game):
        if game.state.step == "cover":
            return Cue.to(len(game.state.dice), "say why you are here", "Then roll.", "")
        if game.state.winner is None:
            return Cue("Show the cards", "The highest card and die together win.", "")
        return Cue(f"{name_of(game.state.winner)} makes the drop", "", "")

    def describe(self, game, who, cue):
        state, hidden = game.state, game.state.winner is None
        panels = (
            Panel(
                title=name_of(seat),
                cards=(None if hidden else state.cards[seat],),
                dice=(Dice(label="Die", faces=state.dice[seat : seat + 1], colour="red"),),
            )
            for seat in state.seats
        )
        own = hidden and who is not None
        return View(
            seats=tuple(SeatView(name=name_of(seat), has_secret=hidden) for seat in state.seats),
            panels=tuple(panels),
            secrets=(Panel(title="Your card", cards=(state.cards[who],)),) if own else (),
        )


RULES = DeadDrop
