"""What a game's rules have to hand: its state, house rules and pack, and the step being made."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from coldopen.engine.chance import Request
from coldopen.engine.events import CardsMoved, ChipsMoved, Event, Ruled, SceneOpened, Told
from coldopen.engine.house_rules import HouseRules
from coldopen.engine.inputs import Values
from coldopen.engine.model import Frozen
from coldopen.engine.seed import Seed
from coldopen.engine.state import GameState
from coldopen.pieces.cards import Card
from coldopen.words import EVERYONE, Audience, TextId

StateT = TypeVar("StateT", bound=GameState)
OptionsT = TypeVar("OptionsT", bound=HouseRules)
PackT = TypeVar("PackT", bound=Frozen | None)
T = TypeVar("T")
Store = Callable[[str, Audience], TextId]
IsStruck = Callable[[TextId], bool]


def none_struck(text: TextId) -> bool:
    return False


@dataclass
class Context(Generic[StateT, OptionsT, PackT]):
    """Only a move that is being played gets the seed and the store, so no view can look ahead."""

    state: StateT
    options: OptionsT
    pack: PackT
    seed: Seed | None = None
    store: Store | None = None
    struck: IsStruck = none_struck
    """Whether a public text was struck or deleted, so that a phrase can do without it."""
    events: list[Event] = field(default_factory=list)
    answers: Values = field(default_factory=dict)
    """What a person gave, with this move, for its requests for chance."""

    def answer(self, request: Request[T]) -> T:
        if (given := request.from_person(self.answers)) is not None:
            return given
        assert self.seed
        return request.from_seed(self.seed)

    def keep(self, text: str, audience: Audience = EVERYONE) -> TextId:
        """Store text that did not come with the move, such as a pack's, as though it were typed."""
        assert self.store
        return self.store(text, audience)

    def disclose(self, *texts: TextId | None) -> None:
        known = self.state.disclosed
        known += [text for text in texts if text is not None and text not in known]

    def emit(self, *events: Event) -> None:
        self.events += events

    def say(self, line: str, audience: Audience = EVERYONE, reveals: bool = False) -> None:
        self.emit(Ruled(audience=audience, line=line, reveals=reveals))

    def narrate(self, line: str, reveals: bool = False) -> None:
        """A line that a story-only export keeps."""
        self.emit(Ruled(audience=EVERYONE, line=line, weight="story", reveals=reveals))

    def conclude(self, line: str) -> None:
        """Say how the story ended."""
        self.emit(Ruled(audience=EVERYONE, line=line, weight="ending"))

    def show(self, line: str, *cards: Card, to: Audience = EVERYONE, reveals: bool = False) -> None:
        self.emit(CardsMoved(audience=to, line=line, cards=cards, reveals=reveals))

    def pay(self, line: str, chips: int) -> None:
        self.emit(ChipsMoved(audience=EVERYONE, amount=chips, line=line))

    def tell(
        self,
        seat: int | None,
        text: TextId | None,
        label: str = "",
        element: str = "",
        unspoken: str = "",
    ) -> None:
        """Put a player's words in the journal, or the line `unspoken` if there were none."""
        if text is not None or unspoken:
            told = Told(audience=EVERYONE, seat=seat, text=text, label=label, element=element)
            self.emit(told.model_copy(update={"line": unspoken}))

    def open_scene(
        self, heading: str, order: tuple[int, ...] = (), chapter: str = "", subtitle: str = ""
    ) -> None:
        """Scenes of equal `order` happened in the order that they were played."""
        self.emit(
            SceneOpened(
                audience=EVERYONE, heading=heading, subtitle=subtitle, order=order, chapter=chapter
            )
        )
