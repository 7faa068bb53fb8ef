"""What happened in a step. Events feed the journal and the display; they never rebuild state."""

from typing import Annotated, Literal

from pydantic import Field

from coldopen.engine.model import Frozen
from coldopen.pieces.cards import Card
from coldopen.words import Audience, TextId


class Dice(Frozen):
    """One pool as it fell."""

    label: str
    faces: tuple[int, ...]
    colour: Literal["white", "red", "black", "blue", "purple", "gold"]
    successes: int = 0
    """How many of the last faces count as successes."""
    dominant: bool = False


class _Event(Frozen):
    audience: Audience
    line: str = ""
    """The phrase that the journal prints. An event without one leaves no line."""
    reveals: bool = False
    """It showed the table something that had been secret, so undo stops here."""


class SceneOpened(_Event):
    kind: Literal["scene"] = "scene"
    heading: str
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
    """Those that the audience saw. Exports draw them."""


class ChipsMoved(_Event):
    kind: Literal["chips"] = "chips"
    amount: int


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
