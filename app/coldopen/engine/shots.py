"""What a game tells the display: when people are telling, what they need, and what is a moment."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple

from coldopen.engine.model import Frozen

MomentKind = Literal["entrance", "twist", "clue", "no_but", "sacrifice", "fall", "fate"]


class Fact(Frozen):
    """Something that the teller needs: a number, some pieces, or a few lines."""

    label: str
    figure: str = ""
    dice: int = 0
    chips: int = 0
    lines: tuple[str, ...] = ()


class Slate(Frozen):
    """A game's part of a scene. The story adds the place, the people and whose turn it is."""

    stage: str
    title: str = ""
    """Left empty, it is the place's name."""
    turn: str = ""
    """In place of a cue that only tells someone which button to press."""
    facts: tuple[Fact, ...] = ()
    """One or two, the more needed first."""


class Moment(Frozen):
    """It holds phrases, so that its words follow the journal for as long as it is shown."""

    kind: MomentKind
    label: str
    title: str = ""
    """Left empty, it is the name of whoever it is about."""
    line: str = ""
    foot: str = ""
    who: str = ""
    """Their key in the who's who, or the phrase that names them."""
    dice: int = 0
    """What they bring to the other side."""
    happy: bool = False


class Pitches(NamedTuple):
    """Up to an event, this scene's words are only offered. Those of some seats are taken up."""

    until: str
    taken: Collection[int]


class Director(NamedTuple):
    """The `DIRECTOR` in a game's shots.py. Without one, the display always shows the table."""

    slate: Callable[[Any], Slate | None] = lambda view: None
    """From the public view. None while cards, chips or dice are being handled."""
    moments: Mapping[str, Callable[..., Moment | None]] = {}
    """By a public event's key. Each is given the state, and then the event's arguments by name."""
    results: Collection[str] = ()
    """The keys of events that the table must be seen to show before the display cuts away."""
    shared: Collection[str] = ()
    """The verbs of moves whose open form the room helps with, on the table."""
    pitches: Callable[[Any], Pitches | None] = lambda view: None
