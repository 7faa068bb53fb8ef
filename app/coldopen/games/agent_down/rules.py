"""Agent Down, as the engine meets it."""

from collections.abc import Iterable, Sequence
from random import Random

from coldopen.engine.figures import Figure, Staging
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.moves import moves_in
from coldopen.engine.offers import Offer
from coldopen.engine.rules import CarryOver, Rules
from coldopen.engine.state import Cast
from coldopen.engine.views import Cue, Outline
from coldopen.games.agent_down import cast, cues, figures, memories, real_deck, showdown, themes
from coldopen.games.agent_down.fate import Fate
from coldopen.games.agent_down.sentences import FOLDS, SENTENCES
from coldopen.games.agent_down.state import AGENT, CHIPS, Context, Options, State, Waiting
from coldopen.games.agent_down.view import AgentDownView, Viewer, outline
from coldopen.pieces.poker import hand_so_far
from coldopen.words import TextId, Who


class AgentDown(Rules[State, Options, None, AgentDownView]):
    state_type = State
    options_type = Options
    moves = moves_in(memories, showdown, real_deck, cast)
    sentences = SENTENCES
    folds = FOLDS
    terms = ("the Agent", "the Widow")
    telling_steps = ("death", "limbo", "images", "scene", "outcome", "fate")

    def first_state(self, cast: Cast) -> State:
        chips = [CHIPS] + [0] * (len(cast.seats) - 1)
        return State(cast=cast, stage=Waiting(name="death"), chips=chips, hand=[])

    def start(self, game: Context, kept: Sequence[CarryOver]) -> None:
        memories.start(game)

    def name_hero(self, game: Context, name: TextId) -> None:
        cast.name_the_agent(game, name)

    def cue(self, game: Context) -> Cue:
        return cues.real_cue(game) if game.options.real_cards else cues.cue(game)

    def progress(self, state: State) -> str:
        return cues.progress(state)

    def describe(self, game: Context, who: Who, cue: Cue) -> AgentDownView:
        return Viewer(game, who).view()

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
            case "showdown" if not view.real:
                return MoveRequest(who, "turn")
        return None

    def outline(self, state: State, view: AgentDownView) -> Outline:
        return outline(view)

    def figures(self, state: State) -> Iterable[Figure]:
        return figures.figures(state)

    def home(self, state: State) -> str:
        return figures.DEATH.key

    def staging(self, state: State) -> Staging:
        return figures.staging(state)

    def christen(self, state: State, key: str, name: TextId) -> None:
        if key == figures.HERO:
            state.agent_name = name

    def stock_lines(self, view: AgentDownView, rng: Random) -> Sequence[tuple[int, str]]:
        if view.step == "images":
            told = [(held.seat, themes.moment(held.card)) for held in view.memories if held.card]
            return [(seat, rng.choice(themes.PROMPTS.stock(card))) for seat, card in told]
        moment = view.step
        if view.step == "outcome":
            if view.open_choice and not view.choosing:  # it is told once the card is taken
                return ()
            moment = "growth" if view.speaker == AGENT else "failing"
        elif view.step == "fate":
            moment = Fate((view.lives, view.fewest)).name.lower()
        elif view.step not in ("death", "limbo", "scene"):
            return ()
        return [(view.speaker or AGENT, rng.choice(themes.PROMPTS.stock(moment)))]


RULES = AgentDown
