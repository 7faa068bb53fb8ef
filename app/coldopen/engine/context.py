"""What a game's rules have to hand: its state, house rules and pack, and the step being made."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from coldopen.engine.chance import Request, Seed
from coldopen.engine.events import (
    Arg,
    CardsMoved,
    ChipsMoved,
    Event,
    Ruled,
    SceneOpened,
    Sentences,
    Told,
)
from coldopen.engine.inputs import Values
from coldopen.engine.model import Frozen
from coldopen.engine.state import GameState, HouseRules
from coldopen.pieces.cards import Card
from coldopen.words import EVERYONE, Audience, TextId

StateT = TypeVar("StateT", bound=GameState)
OptionsT = TypeVar("OptionsT", bound=HouseRules)
PackT = TypeVar("PackT", bound=Frozen | None)
T = TypeVar("T")
Source = TextId | str
"""Where words come from: a text, a place in the pack ("/events/0/text") or a passage's id."""
Store = Callable[[str, Audience, Source], TextId]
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
    sentences: Sentences = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    answers: Values = field(default_factory=dict)
    """What a person gave, with this move, for its requests for chance."""

    def answer(self, request: Request[T]) -> T:
        if (given := request.from_person(self.answers)) is not None:
            return given
        assert self.seed
        return request.from_seed(self.seed)

    def keep(self, text: str, audience: Audience = EVERYONE, source: Source = "") -> TextId:
        """Store text that did not come with the move. A strike of it takes its source too."""
        assert self.store
        return self.store(text, audience, source)

    def from_pack(self, *place: str | int, audience: Audience = EVERYONE) -> TextId | None:
        """Store the pack's words at this path of fields and indexes, if it has any there."""
        found: Any = self.pack
        for key in place:
            found = found[key] if isinstance(key, int) else getattr(found, key)
        return self.keep(found, audience, "".join(f"/{key}" for key in place)) if found else None

    def disclose(self, *texts: TextId | None) -> None:
        known = self.state.disclosed
        known += [text for text in texts if text is not None and text not in known]

    def emit(self, *events: Event) -> None:
        self.events += (event.worded(self.sentences) for event in events)

    def say(self, key: str, *, to: Audience = EVERYONE, reveals: bool = False, **args: Arg) -> None:
        self.emit(Ruled(audience=to, key=key, args=args, reveals=reveals))

    def narrate(self, key: str, *, reveals: bool = False, **args: Arg) -> None:
        """A line that a story-only export keeps."""
        self.emit(Ruled(audience=EVERYONE, key=key, args=args, weight="story", reveals=reveals))

    def conclude(self, key: str, **args: Arg) -> None:
        """Say how the story ended."""
        self.emit(Ruled(audience=EVERYONE, key=key, args=args, weight="ending"))

    def show(
        self, key: str, *cards: Card, to: Audience = EVERYONE, reveals: bool = False, **args: Arg
    ) -> None:
        self.emit(CardsMoved(audience=to, key=key, args=args, cards=cards, reveals=reveals))

    def pay(self, key: str, chips: int, **args: Arg) -> None:
        self.emit(ChipsMoved(audience=EVERYONE, key=key, args=args, amount=chips))

    def tell(
        self,
        key: str,
        seat: int | None,
        text: TextId | None,
        label: str = "",
        element: str = "",
        **args: Arg,
    ) -> None:
        """Put a player's words in the journal. With none, the key's sentence stands for them."""
        if text is not None or self.sentences[key]:
            told = Told(audience=EVERYONE, seat=seat, text=text, label=label, element=element)
            self.emit(told.model_copy(update={"key": key, "args": args}))

    def open_scene(
        self,
        key: str,
        order: tuple[int, ...] = (),
        chapter: str = "",
        subtitle: str = "",
        **args: Arg,
    ) -> None:
        """Scenes of equal `order` happened in the order that they were played."""
        opened = SceneOpened(audience=EVERYONE, subtitle=subtitle, order=order, chapter=chapter)
        self.emit(opened.model_copy(update={"key": key, "args": args}))
