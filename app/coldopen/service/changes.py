"""What listeners are told."""

from dataclasses import dataclass
from typing import Literal

from coldopen.words import Who

Kind = Literal[
    "forward", "back", "secret", "journal", "strike", "pause", "saving", "dictated", "microphone"
]


@dataclass(frozen=True)
class Change:
    kind: Kind
    """A move or a redo goes forward, and an undo or a rewind goes back.

    A secret aside is one that the room must not notice. "saving" means that writes have begun to
    fail, or work again. "dictated" means that speech has changed a draft, which may be a secret.
    """
    reveals: bool = False
    """The step dealt, rolled or showed something, which the table should be first to tell."""
    chapter: str = ""
    """The title of the chapter that the step opened."""
    seat: Who = None
    """Who made a secret aside, or whose form was spoken into."""
