"""Views: what one viewer may know, built up from nothing. Each game extends `View`."""

from coldopen.engine.events import Dice
from coldopen.engine.model import Frozen
from coldopen.pieces.cards import Card


class Panel(Frozen):
    """Part of the table in a form that any front end can show or speak."""

    title: str
    cards: tuple[Card | None, ...] = ()
    """None is a card lying face down."""
    dice: tuple[Dice, ...] = ()
    lines: tuple[str, ...] = ()


class SeatView(Frozen):
    name: str
    role: str = ""
    status: str = ""
    has_secret: bool = False
    """This seat has something to peek at."""
    ideas: tuple[str, ...] = ()
    """Prompts for this player, should they be stuck."""


class View(Frozen):
    stage: str
    """Where the story is: "Memory 3 of 5"."""
    progress: tuple[int, int] = (0, 0)
    """Rounds begun, and rounds in all."""
    cue: str
    """One sentence that says who acts and what they do."""
    hint: str = ""
    topic: str
    """The section of the rule help that covers this step."""
    acting: tuple[int, ...] = ()
    speaker: int | None = None
    """Who is most likely telling the story now."""
    next_speakers: tuple[int, ...] = ()
    """Who will speak after them, in order, before the next move."""
    seats: tuple[SeatView, ...]
    panels: tuple[Panel, ...] = ()
    """The public table, for phones and screen readers."""
    secrets: tuple[Panel, ...] = ()
    """What this viewer alone may see. A peek shows it."""
    finished: bool = False
    """Set by the story."""
