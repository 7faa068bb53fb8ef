"""Don’t Turn Your Back, as the engine meets it."""

from collections.abc import Sequence
from random import Random

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.rules import CarryOver, Rules, Turn
from coldopen.engine.state import Cast
from coldopen.games.dtyb import (
    advice,
    assets,
    careers,
    corrections,
    desk,
    dominance,
    dossiers,
    falls,
    menace,
    objectives,
    plan,
    progress,
    rolls,
)
from coldopen.games.dtyb.mission import Mission
from coldopen.games.dtyb.play import Play
from coldopen.games.dtyb.state import CONTROL, Options, Plan, Playing, State
from coldopen.games.dtyb.view import DtybView, stage_of, view_of
from coldopen.words import Who

# Each has `offers`, `MOVES` and `PREVIEWS`. Their order is the order of the buttons.
_TOPICS = (dossiers, rolls, dominance, falls, objectives, menace, assets, desk, corrections)
_MOVES = {verb: handler for topic in _TOPICS for verb, handler in topic.MOVES.items()}
_PREVIEWS = {verb: shown for topic in _TOPICS for verb, shown in topic.PREVIEWS.items()}


class Dtyb(Rules[State, Options, DtybView]):
    state_type = State
    options_type = Options
    pack_type = Mission

    def start(self, cast: Cast, turn: Turn, carry_overs: Sequence[CarryOver]) -> State:
        assert isinstance(self.pack, Mission)
        state = State(
            cast=cast,
            stage=Playing(name="briefing"),
            serial=turn.chance.below(10**15, "serial"),
            plan=Plan(),
            waiting=list(range(CONTROL + 1, len(cast.seats))),
            menace=self.options.starting_menace,
            show_odds=self.options.show_odds,
        )
        play = Play(state, self.options, turn)
        play.open("The dossiers")
        plan.adopt(play, self.pack)
        careers.take_up(play, carry_overs)
        return state

    def offers(self, state: State, who: Who) -> Sequence[Offer]:
        return [offer for topic in _TOPICS for offer in topic.offers(state, self.options, who)]

    def preview(self, state: State, move: MoveRequest) -> Preview:
        shown = _PREVIEWS.get(move.verb)
        return shown(state, self.options, move) if shown else Preview()

    def play(self, draft: State, move: MoveRequest, turn: Turn) -> None:
        play = Play(draft, self.options, turn)
        if move.verb not in desk.MOVES and move.seat is not None:
            draft.news = None
        _MOVES[move.verb](play, move)
        # Whatever the move was, a correction included, play never waits on a choice that has gone.
        dominance.settle(play)
        progress.reckon(play)

    def view(self, state: State, who: Who) -> DtybView:
        return view_of(state, self.options, who)

    def stage(self, state: State) -> str:
        return stage_of(state)

    def finished(self, state: State) -> bool:
        return state.stage.name == "closed"

    def advise(
        self, view: DtybView, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        open_offers = {offer.id: offer for offer in offers if not offer.blocked}
        return None if who is None else advice.advise(view, who, open_offers, rng)

    def stock_lines(self, view: DtybView, rng: Random) -> Sequence[tuple[int, str]]:
        return list(advice.stock_lines(view, rng))

    def carry_overs(self, state: State) -> Sequence[CarryOver]:
        return list(careers.carry_overs(state))

    def own_pack(self, state: State, who: Who) -> Mission | None:
        return plan.as_mission(state) if who == CONTROL else None


RULES = Dtyb
