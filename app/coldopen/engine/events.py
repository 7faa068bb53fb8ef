"""What happened in a step. Events feed the journal and the display; they never rebuild state.

An event is stored as a key and its arguments, and its game's `Sentences` put it into words. So ask
its `key` and `args` what happened, and never its wording.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, ClassVar, Literal, NamedTuple, Protocol, Self

from pydantic import Field, TypeAdapter

from coldopen.engine.model import Frozen
from coldopen.pieces.cards import Card
from coldopen.words import Audience, TextId

Arg = bool | int | str | tuple[str, ...] | tuple[int, ...]
"""A string is a card, one of the game's own terms, or a phrase such as `name_of(seat)`."""
Sentences = Mapping[str, str | Callable[..., str]]
"""For each key, a template for `str.format`, or a function that is called in the same way."""


def word(sentences: Sentences, key: str, /, **args: object) -> str:
    how = sentences[key]
    return how.format(**args) if isinstance(how, str) else how(**args)


class Happened(Protocol):
    """An event as a reader has it, with the phrases in its arguments filled in."""

    @property
    def key(self) -> str: ...
    @property
    def args(self) -> Mapping[str, Arg]: ...
    @property
    def cards(self) -> tuple[Card, ...]: ...


class Folding(NamedTuple):
    """The events of one hand or roll, which the journal folds into a line."""

    starts: Collection[str]
    """The keys with which one can begin."""
    others: Collection[str]
    result: Callable[[Sequence[Happened]], str]
    """Its line, or nothing while it is undecided."""
    ends: Collection[str] = ()
    """What follows one of these is no part of it, whatever its key."""


class Dice(Frozen):
    """One pool as it fell."""

    label: str
    faces: tuple[int, ...]
    colour: Literal["white", "red", "black", "blue", "purple", "gold"]
    successes: int = 0
    """How many of the last faces count as successes."""
    dominant: bool = False


class _Event(Frozen):
    _WORDED: ClassVar[str] = "line"
    """The field that its sentence goes in."""

    audience: Audience
    key: str = ""
    """An event from before format 3 may have none, and keeps the words that it was stored with."""
    args: dict[str, Arg] = Field(default_factory=dict)
    line: str = ""
    """The phrase that the journal prints. An event without one leaves no line."""
    reveals: bool = False
    """It showed the table something that had been secret, so undo stops here."""

    def worded(self, sentences: Sentences) -> Self:
        if not self.key:
            return self
        words = word(sentences, self.key, **self._given())
        return self.model_copy(update={self._WORDED: words})

    def _given(self) -> dict[str, object]:
        return {**self.args}

    def unworded(self) -> Self:
        return self.model_copy(update={self._WORDED: ""}) if self.key else self


class SceneOpened(_Event):
    _WORDED: ClassVar[str] = "heading"

    kind: Literal["scene"] = "scene"
    heading: str = ""
    subtitle: str = ""
    order: tuple[int, ...]
    """Sorting scenes by this gives story order."""
    chapter: str = ""
    """Set when a round, phase or objective begins: the words on the display's title card."""


class ScenePlaced(_Event):
    """The open scene turned out to belong elsewhere in the story."""

    kind: Literal["placed"] = "placed"
    subtitle: str
    order: tuple[int, ...]


class CardsMoved(_Event):
    kind: Literal["cards"] = "cards"
    cards: tuple[Card, ...]
    """Those that the audience saw. Exports draw them, and its sentence is given them."""
    named: bool = True
    """Its line names them all, so a format without pictures need not add them."""

    def _given(self) -> dict[str, object]:
        return {**self.args, "cards": self.cards}


class ChipsMoved(_Event):
    kind: Literal["chips"] = "chips"
    amount: int

    def _given(self) -> dict[str, object]:
        return {**self.args, "chips": self.amount}


class DiceRolled(_Event):
    kind: Literal["dice"] = "dice"
    pools: tuple[Dice, ...]


class Ruled(_Event):
    kind: Literal["ruled"] = "ruled"
    weight: Literal["mechanics", "story", "ending"] = "mechanics"
    """A story-only export keeps "story" lines. The last "ending" line is how the story ended."""


class Tagged(_Event):
    """What this seat tells in the open scene is told from this card."""

    kind: Literal["tagged"] = "tagged"
    seat: int
    card: Card


class Told(_Event):
    """A move added to the story. Its words, if it had any, become a journal entry.

    Its line is printed only if it has none, as when what was awaited turns out to be noise.
    """

    kind: Literal["told"] = "told"
    seat: int | None
    text: TextId | None
    label: str = ""
    element: str = ""
    """A name by which a later event can cancel it."""


class Cancelled(_Event):
    kind: Literal["cancelled"] = "cancelled"
    elements: tuple[str, ...]


Event = Annotated[
    SceneOpened
    | ScenePlaced
    | CardsMoved
    | ChipsMoved
    | DiceRolled
    | Ruled
    | Tagged
    | Told
    | Cancelled,
    Field(discriminator="kind"),
]


@cache
def _stored() -> TypeAdapter[tuple[Event, ...]]:
    return TypeAdapter(tuple[Event, ...])


def dump_events(events: Iterable[Event]) -> str:
    return _stored().dump_json(tuple(event.unworded() for event in events)).decode()


def load_events(stored: str, sentences: Sentences) -> tuple[Event, ...]:
    """Raises a ValueError unless each fits its kind and its sentence."""
    try:
        return tuple(event.worded(sentences) for event in _stored().validate_json(stored))
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("An event does not fit its sentence.") from error
