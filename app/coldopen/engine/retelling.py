"""How a book retells a game's events for a reader who does not know its rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from coldopen.engine.events import Happened, Sentences
from coldopen.pieces.cards import Card


class Meaning(NamedTuple):
    """What a hand or a roll came to, and the cards that show it."""

    text: str = ""
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Retelling:
    """Mechanics that it does not mention are only listed at the back of the book.

    Its sentences are given their event's arguments, filled in. Typed words may be any words at
    all, so only a name may stand inside one of them.
    """

    stages: Sentences = field(default_factory=dict)
    """In place of a scene's heading. Scenes that follow in one stage make one chapter."""
    premise: Sentences = field(default_factory=dict)
    """Lines whose `words` set out the plot. Each sentence is the label for them."""
    prose: Collection[str] = ()
    """Lines whose `words` were read out as narration."""
    lines: Sentences = field(default_factory=dict)
    """Lines of the story, without their numbers."""
    extras: Collection[str] = ()
    """The arguments of `lines` that they can do without. One that has gone is given as empty."""
    implied: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Lines that go without saying if the same move has one of these others."""
    quiet: Sentences = field(default_factory=dict)
    """Lines that help a reader to follow, set small."""
    meaning: Callable[[Sequence[Happened]], Meaning] = lambda events: Meaning()
    """Of one of the game's folds, or of one line of it."""
    rule_changes: Collection[str] = ()
    """Lines that change a house rule in play."""
    routine: Collection[str] = ()
    """The labels of passages that say nothing about the story."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """For each heading of a character's answers, the question that was asked."""
    fates: Mapping[str, str] = field(default_factory=dict)
    """For each of a figure's fates, what follows their name in a sentence."""
    narrator: int | None = None
    """The seat whose passages need no name."""
