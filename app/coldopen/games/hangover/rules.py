"""The Hangover, as the engine meets it."""

from collections.abc import Iterable, Sequence
from random import Random

from coldopen.engine.figures import Figure, Staging
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.moves import moves_in
from coldopen.engine.offers import Offer
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import Cast
from coldopen.engine.views import Clue, Cue, Outline
from coldopen.games.hangover import (
    advice,
    answers,
    clues,
    contest,
    corrections,
    cues,
    elements,
    figures,
    floods,
    holdem,
    narration,
    opening,
    order,
    ranking,
    real_opening,
    rounds,
    script,
)
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.sentences import FOLDS, SENTENCES
from coldopen.games.hangover.state import Context, State, Waiting
from coldopen.games.hangover.story_panels import outline
from coldopen.games.hangover.view import HangoverView
from coldopen.games.hangover.viewer import Viewer
from coldopen.words import TextId, Who


class Hangover(Rules[State, Options, HangoverPack, HangoverView]):
    state_type = State
    options_type = Options
    pack_type = HangoverPack
    moves = moves_in(
        *(real_opening, opening, contest, rounds, holdem, floods, ranking),
        *(narration, answers, elements, clues, corrections),
    )
    sentences = SENTENCES
    folds = FOLDS
    terms = ("007", "M")
    telling_steps = (
        *("packing", "call", "waking", "clues", "awake"),
        *("telling", "weighing", "epilogue"),
    )
    lead_in_moves = ("answer", "also", "weigh", "withdraw")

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

    def outline(self, state: State, view: HangoverView) -> Outline:
        return outline(view)

    def figures(self, state: State) -> Iterable[Figure]:
        return figures.figures(state)

    def home(self, state: State) -> str:
        return figures.home(state)

    def staging(self, state: State) -> Staging:
        return figures.staging(state)

    def christen(self, state: State, key: str, name: TextId) -> None:
        figures.christen(state, key, name)

    def story_runs(self, state: State) -> Sequence[Sequence[str]]:
        scenes = order.as_it_happened(state).values()
        return [[elements.key(index) for index in told] for told in scenes]

    def clues(self, state: State) -> Sequence[Clue]:
        return clues.for_the_file(state)

    def stock_lines(self, view: HangoverView, rng: Random) -> Sequence[tuple[int, str]]:
        return script.stock_lines(view)


RULES = Hangover
