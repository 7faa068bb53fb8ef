"""The Hangover, as the engine meets it."""

from collections.abc import Iterator, Sequence
from random import Random

from coldopen.engine.events import Ruled
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Group, Offer, Preview
from coldopen.engine.rules import CarryOver, Rules, Turn
from coldopen.engine.state import Cast
from coldopen.games.hangover import (
    advice,
    contest,
    corrections,
    cues,
    elements,
    holdem,
    narration,
    no_but,
    opening,
    rounds,
    script,
)
from coldopen.games.hangover.cues import THE_END
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.games.hangover.state import (
    BLACKOUT,
    HOLIDAY,
    WAKING,
    Contest,
    Hand,
    State,
    Telling,
    Waiting,
)
from coldopen.games.hangover.table import Table
from coldopen.games.hangover.view import HangoverView
from coldopen.games.hangover.viewer import Viewer
from coldopen.words import EVERYONE, Who, name_of


class Hangover(Rules[State, Options, HangoverView]):
    state_type = State
    options_type = Options
    pack_type = HangoverPack
    pack: HangoverPack

    def _table(self, state: State) -> Table:
        return Table(state, self.options, self.pack)

    def start(self, cast: Cast, turn: Turn, carry_overs: Sequence[CarryOver]) -> State:
        return opening.start(cast, self.options, self.pack, turn)

    def offers(self, state: State, who: Who) -> Sequence[Offer]:
        table = self._table(state)
        moves = list(_moves(table)) if who == table.actor else []
        step = state.stage.name
        if who is not None:
            claiming = step in ("telling", "clues", "awake")
            return [*moves, *(elements.claim_offers(state, who) if claiming else ())]
        if step == "part":
            moves += [
                Offer(
                    id=f"appoint:{seat}",
                    label=f"{name_of(seat)} plays M",
                    group=Group(id="appoint", label="Just agree"),
                    target=f"seat:{seat}",
                )
                for seat in state.others
            ]
        elif step in ("telling", "clues", "awake"):
            scene = len(state.scenes) - 1 if step == "telling" else WAKING
            moves += elements.caption_offers(state, scene)
        return [*moves, *corrections.offers(table)]

    def preview(self, state: State, move: MoveRequest) -> Preview:
        table = self._table(state)
        match move.verb, state.stage:
            case "set_chips", _:
                return corrections.preview_chips(state, move)
            case "keep", Hand() as hand:
                return holdem.preview_keep(hand, move)
            case "build", Telling() as stage:
                return narration.preview_build(table, stage, move)
            case "no_but", Telling() as stage:
                return no_but.preview_opening(table, stage, move)
            case "propose", Telling(proposal=proposal) as stage if proposal:
                return no_but.preview_proposal(table, stage, proposal, move)
        return Preview()

    def play(self, draft: State, move: MoveRequest, turn: Turn) -> None:
        table = self._table(draft)
        match move.verb, draft.stage:
            case verb, _ if verb in corrections.VERBS:
                corrections.play(table, move, turn)
            case "claim", _:
                elements.claim(draft, elements.picked(move.subject), move.seat, turn)
            case "caption", _:
                elements.caption(draft, move, turn)
            case "draw" | "choose" | "write", _:
                opening.settle_fact(table, move, turn)
            case "clue", Contest() as clues:
                contest.give_clue(draft, clues, move, turn)
            case _, Contest() as blackjack:
                contest.play_blackjack(table, blackjack, move, turn)
            case _, Hand() as hand:
                holdem.play(table, hand, move, turn)
            case _, Telling() as stage:
                _play_telling(table, stage, move, turn)
            case _:
                _play_waiting(table, move, turn)

    def view(self, state: State, who: Who) -> HangoverView:
        return Viewer(self._table(state), who).view()

    def stage(self, state: State) -> str:
        return cues.stage(state)

    def finished(self, state: State) -> bool:
        return state.stage.name == "closed"

    def advise(
        self, view: HangoverView, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        return advice.advise(view, who, offers, rng)

    def stock_lines(self, view: HangoverView, rng: Random) -> Sequence[tuple[int, str]]:
        return script.stock_lines(view)


def _onward(verb: str, label: str, detail: str = "", target: str = "") -> Offer:
    return Offer(id=verb, label=label, detail=detail, primary=True, key="D", target=target)


def _moves(table: Table) -> Iterator[Offer]:
    state = table.state
    match state.stage:
        case Waiting(name="length" | "blackout_length"):
            yield from opening.length_offers(state)
        case Waiting(name="holiday") | Contest(name="task"):
            yield from opening.fact_offers(table)
        case Waiting(name="packing"):
            yield _onward("ring", "The phone rings")
        case Waiting(name="part" | "waking") if len(state.others) > 1:
            yield _onward("blackjack", "Deal Blackjack", "Nearest to 21 wins", "deck")
        case Waiting(name="waking"):
            yield _onward("blackjack", "He opens his eyes")
        case Waiting(name="call"):
            yield _onward("set_off", "007 sets off")
        case Waiting(name="awake"):
            yield _onward("recall", "Start remembering")
        case Waiting(name="between"):
            yield _onward("deal", f"Deal round {state.round}", target="board")
        case Waiting(name="epilogue"):
            yield _onward("close", "Close the file", "The journal stays open afterwards")
        case Contest(name="blackjack") as stage:
            yield from contest.blackjack_offers(stage)
        case Contest() as stage:
            yield from contest.clue_offers(state, stage)
        case Hand() as hand:
            yield from holdem.offers(table, hand)
        case Telling() as stage:
            yield from _telling_moves(table, stage)


def _telling_moves(table: Table, stage: Telling) -> Iterator[Offer]:
    if stage.name == "split":
        yield _onward("narrate", "Tell the story", f"{name_of(stage.narrator)} starts")
    elif stage.proposal is None:
        yield narration.done_offer(stage)
        yield from narration.offers(table, stage)
        yield no_but.opening_offer(table, stage)
    elif stage.name == "weighing":
        yield from no_but.weighing_offers(table, stage.proposal)
    else:
        yield from no_but.verdict_offers(table, stage, stage.proposal)


def _play_telling(table: Table, stage: Telling, move: MoveRequest, turn: Turn) -> None:
    match move.verb:
        case "narrate":
            narration.begin(table.state, stage)
        case "buy":
            narration.buy(table, stage, move, turn)
        case "build":
            narration.build(table, stage, move, turn)
        case "done":
            narration.finish(table, stage, turn)
        case _:
            no_but.play(table, stage, move, turn)


def _play_waiting(table: Table, move: MoveRequest, turn: Turn) -> None:
    state = table.state
    match move.verb:
        case "draw_length":
            opening.draw_length(table, turn)
        case "length":
            opening.set_length(table, int(move.subject), turn)
        case "ring":
            opening.ring(state, turn)
        case "appoint":
            opening.appoint(state, int(move.subject), turn)
        case "blackjack":
            contest.deal(table, turn)
        case "set_off" | "recall":
            rounds.begin_phase(state, HOLIDAY if move.verb == "set_off" else BLACKOUT, turn)
        case "deal":
            rounds.begin_round(state, turn)
            holdem.deal(table, turn)
        case "close":
            state.stage = Waiting(name="closed")
            turn.emit(Ruled(audience=EVERYONE, line=f"{THE_END}.", weight="ending"))


RULES = Hangover
