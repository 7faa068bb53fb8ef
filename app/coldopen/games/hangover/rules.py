"""The Hangover, as the engine meets it."""

from collections.abc import Sequence
from random import Random

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.moves import moves_in
from coldopen.engine.offers import Offer
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import Cast
from coldopen.engine.views import Cue
from coldopen.games.hangover import (
    advice,
    contest,
    corrections,
    cues,
    elements,
    floods,
    holdem,
    modes,
    narration,
    no_but,
    opening,
    ranking,
    real_opening,
    rounds,
    script,
)
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.state import Context, State, Waiting
from coldopen.games.hangover.view import HangoverView
from coldopen.games.hangover.viewer import Viewer
from coldopen.words import Who


class Hangover(Rules[State, Options, HangoverPack, HangoverView]):
    state_type = State
    options_type = Options
    pack_type = HangoverPack
    moves = moves_in(
        *(real_opening, opening, contest, rounds, holdem, floods, ranking),
        *(narration, no_but, elements, corrections, modes),
    )

    def first_state(self, cast: Cast) -> State:
        stacks = [self.options.stack] * len(cast.seats)
        state = State(cast=cast, stage=Waiting(name="length"), stacks=stacks, bank=sum(stacks))
        if self.options.real_cards or self.options.real_chips:
            state.mode = "chips" if self.options.real_chips else "cards"
        return state

    def start(self, game: Context, kept: Sequence[CarryOver]) -> None:
        opening.start(game)

    def cue(self, game: Context) -> Cue:
        return cues.cue(game)

    def progress(self, state: State) -> str:
        return cues.stage(state)

    def describe(self, game: Context, who: Who, cue: Cue) -> HangoverView:
        return Viewer(game, who, cue.speaker).view()

    def advise(
        self, view: HangoverView, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        return advice.advise(view, who, offers, rng)

    def stock_lines(self, view: HangoverView, rng: Random) -> Sequence[tuple[int, str]]:
        return script.stock_lines(view)


RULES = Hangover
