"""Agent Down, as the engine meets it."""

from collections.abc import Sequence
from random import Random

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.rules import CarryOver, Rules, Turn
from coldopen.engine.state import Cast
from coldopen.games.agent_down import moves, themes
from coldopen.games.agent_down.fate import Fate
from coldopen.games.agent_down.offers import offers_to
from coldopen.games.agent_down.state import AGENT, Options, State
from coldopen.games.agent_down.view import AgentDownView, Viewer
from coldopen.pieces.poker import hand_so_far
from coldopen.words import Who


class AgentDown(Rules[State, Options, AgentDownView]):
    state_type = State
    options_type = Options

    def start(self, cast: Cast, turn: Turn, carry_overs: Sequence[CarryOver]) -> State:
        return moves.start(cast, turn)

    def offers(self, state: State, who: Who) -> Sequence[Offer]:
        return offers_to(state, who)

    def preview(self, state: State, move: MoveRequest) -> Preview:
        if move.verb == "move_chip" and move.pick("giver") == move.pick("taker"):
            return Preview(refusal="Choose two different players.")
        return Preview()

    def play(self, draft: State, move: MoveRequest, turn: Turn) -> None:
        moves.Play(draft, self.options, turn).make(move)

    def view(self, state: State, who: Who) -> AgentDownView:
        return Viewer(state, self.options, who).view()

    def finished(self, state: State) -> bool:
        return state.stage.name == "closed"

    def advise(
        self, view: AgentDownView, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        match view.step:
            case "images":
                held = [taken.card for taken in view.hand if taken.card]
                hands = {m.seat: hand_so_far([*held, m.card]) for m in view.memories if m.card}
                return (
                    MoveRequest(who, f"follow:{max(hands, key=hands.__getitem__)}")
                    if hands
                    else None
                )
            case "scene":
                return MoveRequest(who, "pay" if rng.random() < 0.8 else "keep")
            case "discard":
                return MoveRequest(who, "discard")
            case "showdown":
                return MoveRequest(who, "turn")
        return None

    def stock_lines(self, view: AgentDownView, rng: Random) -> Sequence[tuple[int, str]]:
        if view.step == "images":
            told = [(held.seat, held.card) for held in view.memories if held.card]
            return [(seat, rng.choice(themes.prompts(card, "stock"))) for seat, card in told]
        moment = view.step
        if view.step == "outcome":
            moment = "growth" if view.speaker == AGENT else "failing"
        elif view.step == "fate":
            moment = Fate((view.lives, view.fewest)).name.lower()
        elif view.step not in ("death", "limbo", "scene"):
            return ()
        return [(view.speaker or AGENT, rng.choice(themes.prompts(moment, "stock")))]


RULES = AgentDown
