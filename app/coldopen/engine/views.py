"""Views: what one viewer may know, built up from nothing. Each game extends `View`."""

from typing import NamedTuple

from coldopen.engine.events import Dice
from coldopen.engine.model import Frozen
from coldopen.pieces.cards import Card
from coldopen.words import name_of


class Quote(Frozen):
    """What a seat had told in the open scene when play last stood at this step."""

    seat: int
    step: str
    words: str = ""
    """The rules never read the journal, so the story fills them in."""


class Panel(Frozen):
    """Part of the table in a form that any front end can show or speak."""

    title: str
    cards: tuple[Card | None, ...] = ()
    """None is a card lying face down."""
    dice: tuple[Dice, ...] = ()
    lines: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    """For each line, the things that it tells of, spaced, so that a phone can offer their moves."""
    more: tuple[str, ...] = ()
    """Lines that are shown once it is opened."""
    quote: Quote | None = None


class Clue(Frozen):
    """Something that the story set out to explain."""

    text: str
    explained_by: tuple[str, ...]


class SeatView(Frozen):
    name: str
    role: str = ""
    status: str = ""
    has_secret: bool = False
    """This seat has something to peek at."""
    board: str = ""
    """The name of this seat's `Rules.board`, if it has one. A button opens it until the end."""
    ideas: tuple[str, ...] = ()
    """Prompts for this player, should they be stuck."""


class Cue(NamedTuple):
    cue: str
    """One sentence that says who acts and what they do."""
    hint: str
    topic: str
    """The section of the rule help that covers this step."""
    acting: tuple[int, ...] = ()
    """Whose move it is. With nobody here, it is the whole table's."""
    speaker: int | None = None
    """Who is most likely telling the story now."""
    next_speakers: tuple[int, ...] = ()
    """Who will speak after them, in order, before the next move."""

    @classmethod
    def to(cls, seat: int, task: str, hint: str, topic: str) -> "Cue":
        """For one player, who both speaks and acts."""
        return cls(f"{name_of(seat)}, {task}", hint, topic, (seat,), seat)


class View(Frozen):
    # The engine sets the stage, the cue's fields and `finished`.
    stage: str = ""
    progress: tuple[int, int] = (0, 0)
    """Rounds begun, and rounds in all."""
    cue: str = ""
    hint: str = ""
    topic: str = ""
    acting: tuple[int, ...] = ()
    speaker: int | None = None
    next_speakers: tuple[int, ...] = ()
    seats: tuple[SeatView, ...]
    panels: tuple[Panel, ...] = ()
    """The public table, for phones and screen readers."""
    secrets: tuple[Panel, ...] = ()
    """What this viewer alone may see. A peek shows it."""
    finished: bool = False


class Outline(Frozen):
    """A game's part of a recap: short public lines, the most important of each kind first."""

    premise: tuple[str, ...] = ()
    """Left empty, it is whatever was told in the first scene."""
    cast: tuple[str, ...]
    standing: tuple[str, ...] = ()
    """Where things stand, beyond the stage."""


class Upshot(Frozen):
    """What a story came to, for its campaign. All of it is public."""

    serial: str = ""
    """What its characters know it by."""
    ending: str = ""
    open: tuple[tuple[str, str], ...] = ()
    """What it has not settled and leaves no career for, each with a heading."""


def players(view: View) -> tuple[str, ...]:
    return tuple(f"{seat.name}, {seat.role}" if seat.role else seat.name for seat in view.seats)


class Character(Frozen):
    """Someone whom a player played, as the whole table knows them.

    Each event that brings them in or renames them has their key as its argument "character". The
    first also has their "name" and "player", and a renaming has the new "name".
    """

    key: str
    """The same in every story that they are in."""
    seat: int
    player: str
    name: str
    rank: str = ""
    answers: tuple[tuple[str, str], ...] = ()
    """Each with its heading."""
    fate: str = ""
    record: tuple[str, ...] = ()
    """A line for each story that they have been in, with this one last."""
    served: tuple[tuple[str, str], ...] = ()
    """For each of those lines, its story's serial and what follows its title."""
    deeds: str = ""
    """This story's line, without its title."""
