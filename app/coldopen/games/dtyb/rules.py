"""Don’t Turn Your Back, as the engine meets it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from coldopen.engine.boards import Board, Edit
from coldopen.engine.chance import Number
from coldopen.engine.figures import Figure, Staging
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.moves import moves_in
from coldopen.engine.offers import Offer
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import Cast
from coldopen.engine.views import Character, Cue, Outline, Panel, Upshot
from coldopen.games.dtyb import (
    advice,
    assets,
    careers,
    case_board,
    corrections,
    cues,
    dominance,
    dossiers,
    figures,
    helping,
    menace,
    objectives,
    plan,
    progress,
    rolls,
)
from coldopen.games.dtyb.mission import Mission
from coldopen.games.dtyb.options import Options
from coldopen.games.dtyb.sentences import FOLDS, SENTENCES
from coldopen.games.dtyb.state import CONTROL, LIVE, Context, Move, Plan, Playing, State
from coldopen.games.dtyb.view import DtybView, outline, stage_of, view_of
from coldopen.words import TextId, Who


class Dtyb(Rules[State, Options, Mission, DtybView]):
    state_type = State
    options_type = Options
    pack_type = Mission
    moves = moves_in(
        dossiers, rolls, helping, dominance, progress, objectives, menace, assets, corrections
    )
    sentences = SENTENCES
    folds = FOLDS
    terms = ("Control",)
    telling_steps = {*LIVE, "debrief"} - {"muster", "sixes", "effect"}
    recalled = ("twist", "event")
    lead_in_moves = ("gather",)

    def first_state(self, cast: Cast) -> State:
        return State(
            cast=cast,
            stage=Playing(name="briefing"),
            serial=0,
            plan=Plan(),
            waiting=list(range(CONTROL + 1, len(cast.seats))),
            menace=self.options.starting_menace,
            show_odds=self.options.show_odds,
        )

    def start(self, game: Context, kept: Sequence[CarryOver]) -> None:
        game.state.serial = game.answer(Number(10**15, ("serial",)))
        game.open_scene("dossiers")
        plan.adopt(game)
        careers.take_up(game, kept)

    def make(self, move: Move) -> None:
        if move.who not in (None, *move.state.arriving):
            move.state.news = None
        move.play()
        # Whatever the move was, a correction included, play never waits on a choice that has gone.
        if move.state.step == "sixes" and not move.state.menace:
            dominance.stand(move.game)
        progress.reckon(move.game)

    def cue(self, game: Context) -> Cue:
        return cues.cue_of(game)

    def progress(self, state: State) -> str:
        return stage_of(state)

    def describe(self, game: Context, who: Who, cue: Cue) -> DtybView:
        return view_of(game, who)

    def advise(
        self, view: DtybView, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        open_offers = {offer.id: offer for offer in offers if not offer.blocked}
        return None if who is None else advice.advise(view, who, open_offers, rng)

    def asks_for_telling(self, state: State) -> bool:
        asked = state.step in self.telling_steps or cues.asks_out_of_step(state)
        return asked and not self.finished(state)

    def volunteer(self, state: State, seat: int) -> MoveRequest | None:
        return helping.volunteer(self.context(state), seat)

    def outline(self, state: State, view: DtybView) -> Outline:
        return outline(state, view)

    def figures(self, state: State) -> Iterable[Figure]:
        return figures.figures(state)

    def home(self, state: State) -> str:
        return figures.home(state)

    def staging(self, state: State) -> Staging | None:
        return figures.staging(state)

    def christen(self, state: State, key: str, name: TextId) -> None:
        figures.christen(state, key, name)

    def stock_lines(self, view: DtybView, rng: Random) -> Sequence[tuple[int, str]]:
        return list(advice.stock_lines(view, rng))

    def taken_up(self, state: State) -> Sequence[str]:
        return list(careers.taken_up(self.context(state)))

    def written_up(self, state: State) -> bool:
        return careers.written_up(state)

    def upshot(self, state: State) -> Upshot:
        return careers.upshot(self.context(state))

    def carry_overs(self, state: State, figures: Mapping[str, Figure]) -> Sequence[CarryOver]:
        return list(careers.carry_overs(self.context(state), figures))

    @classmethod
    def follow_up(cls, earlier: CarryOver, later: CarryOver) -> CarryOver:
        return careers.follow_up(earlier, later)

    def links(self, state: State) -> Collection[str]:
        return careers.links(state)

    def characters(self, state: State) -> Sequence[Character]:
        return list(careers.characters(self.context(state)))

    def under_seal(self, state: State, seat: int) -> Sequence[Panel]:
        return plan.whole(state) if seat == CONTROL else ()

    def board(self, state: State, seat: int) -> Board | None:
        return case_board.board_of(state) if seat == CONTROL else None

    def edit_board(self, state: State, edit: Edit, value: int | str | None) -> None:
        case_board.apply(state, edit, value)

    def pinned(self, state: State, seat: int) -> Sequence[Panel]:
        return case_board.pinned(state) if seat == CONTROL else ()

    def own_pack(self, state: State, who: Who) -> Mission | None:
        return plan.as_mission(state) if who == CONTROL else None


RULES = Dtyb
