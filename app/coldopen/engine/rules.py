"""What a game has to provide."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Generic, TypeVar

from pydantic import JsonValue

from coldopen.engine.chance import Chance
from coldopen.engine.events import Event, Ruled
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.model import Frozen
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.state import Cast, GameState
from coldopen.engine.views import View
from coldopen.words import EVERYONE, Audience, TextId, Who


class HouseRules(Frozen):
    """A game's options. Setup and exports show each field's title and description.

    A field may be a bool, a bounded int, an optional one, or a Literal of strings. Setup keeps
    it folded away unless it has `json_schema_extra={"prominent": True}`. The extra
    "none_is" gives the word for None, which is otherwise "Off".
    """

    def length(self, players: int) -> str:
        """Roughly how long a story will take with these options."""
        return ""


class CarryOver(Frozen):
    """Something that one story leaves for a later one to take up at setup."""

    key: str
    """The same in every story that mentions this thing; the latest story's word counts."""
    label: str
    detail: str = ""
    data: dict[str, JsonValue]
    gone: bool = False
    """Nothing is left to take up, so setup drops what earlier stories said under this key."""


@dataclass
class Turn:
    """What the rules may use while they make one step."""

    chance: Chance
    store: Callable[[str, Audience], TextId]
    """Keep text that did not come with the move, such as a pack's, as though it were typed."""
    events: list[Event] = field(default_factory=list)

    def emit(self, *events: Event) -> None:
        self.events += events

    def say(self, line: str) -> None:
        self.emit(Ruled(audience=EVERYONE, line=line))


StateT = TypeVar("StateT", bound=GameState)
OptionsT = TypeVar("OptionsT", bound=HouseRules)
ViewT = TypeVar("ViewT", bound=View)


class Rules(ABC, Generic[StateT, OptionsT, ViewT]):
    """One game, set up for one story. It keeps no state of its own."""

    state_type: ClassVar[type[GameState]]
    options_type: ClassVar[type[HouseRules]]
    pack_type: ClassVar[type[Frozen] | None] = None

    def __init__(self, options: OptionsT, pack: Frozen | None = None) -> None:
        self.options = options
        self.pack = pack

    @abstractmethod
    def start(self, cast: Cast, turn: Turn, carry_overs: Sequence[CarryOver]) -> StateT:
        """The first state. Its first event must open a scene."""

    @abstractmethod
    def offers(self, state: StateT, who: Who) -> Sequence[Offer]:
        """One laptop shows every seat's offers, so only a secret offer may depend on a secret."""

    def preview(self, state: StateT, move: MoveRequest) -> Preview:
        """Asked before every `play`, so a refusal is written here and nowhere else."""
        return Preview()

    @abstractmethod
    def play(self, draft: StateT, move: MoveRequest, turn: Turn) -> None:
        """Change the draft, which the story adopts once it is saved."""

    @abstractmethod
    def view(self, state: StateT, who: Who) -> ViewT: ...

    @abstractmethod
    def finished(self, state: StateT) -> bool: ...

    def stage(self, state: StateT) -> str:
        """The view's `stage`, which is saved with every move. Override it if a view is costly."""
        return self.view(state, None).stage

    def advise(
        self, view: ViewT, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        """A sensible move for a bot that sees this view. None leaves it to chance."""
        return None

    def stock_lines(self, view: ViewT, rng: Random) -> Sequence[tuple[int, str]]:
        """What each seat might tell at this step of a demo, given the public view."""
        return ()

    def carry_overs(self, state: StateT) -> Sequence[CarryOver]:
        return ()

    def own_pack(self, state: StateT, who: Who) -> Frozen | None:
        """The pack that this seat has written in play and may save, with phrases for its text."""
        return None
