"""What a journal is made of: scenes of passages, among the lines that caused them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from coldopen.engine import events as happened
from coldopen.engine.state import Person
from coldopen.pieces.cards import Card
from coldopen.words import TABLE, TextId, isolated, joined, with_dots

SceneId = str
"""The id of the step that opened it, and the index of that event: "12.0"."""


def scene_id(step: int, event: int) -> SceneId:
    return f"{step}.{event}"


class Element(NamedTuple):
    """What the move that an item came with added to the story."""

    name: str
    teller: Person | None


@dataclass(frozen=True)
class Passage:
    """Something that a player told."""

    entry: int
    text_id: TextId
    text: str
    speaker: str
    """Empty for the table as a whole."""
    person: Person | None
    card: Card | None = None
    label: str = ""
    cancelled: bool = False
    struck: bool = False
    deleted: bool = False
    secret: bool = False
    of_a_move: bool = False
    element: Element | None = None
    clips: tuple[str, ...] = ()
    """What it was heard from, in the order spoken, until someone keeps or mends it."""
    awaited: bool = False
    """More has been spoken, and is not yet written down."""
    doubtful: bool = False
    """Nobody has yet said whose voice it was, so it goes under no name, not even the table's."""
    likely: tuple[Person, ...] = ()
    picture: str = ""
    """It is a handout, and `text` is its caption, which may be empty."""
    character: str = ""
    """In a case file, the name that its speaker went by in the story, if they had another."""

    @property
    def unchecked(self) -> bool:
        return bool(self.clips)

    @property
    def drawn(self) -> str:
        return with_dots(self.text, self.awaited)

    @property
    def byline(self) -> list[str]:
        """Its teller, then the card that it was told from and what it counts as, if any."""
        card = self.card.label if self.card else ""
        teller = "" if self.doubtful else isolated(self.speaker) or TABLE
        return [teller, *filter(None, (card, isolated(self.label)))]

    @property
    def marked_byline(self) -> list[str]:
        """In the journal, where it can be checked. An export makes no difference."""
        return [self.byline[0] or "Who said this?", *self.byline[1:], *["heard"] * self.unchecked]


@dataclass(frozen=True)
class Line:
    """Something that the cards, chips, dice or rules did."""

    text: str
    weight: str = "mechanics"
    cards: tuple[Card, ...] = ()
    dice: tuple[happened.Dice, ...] = ()
    cancelled: bool = False
    secret: bool = False
    element: Element | None = None
    key: str = ""
    args: Mapping[str, happened.Arg] = field(default_factory=dict, compare=False)
    """Its event's, with their phrases filled in."""
    names_its_cards: bool = True


@dataclass(frozen=True)
class Fold:
    """A hand or a roll in one line, which opens to show the rest."""

    id: str
    text: str
    lines: tuple[Line, ...]


@dataclass
class Scene:
    id: SceneId
    step: int
    """The position of the step that opened it."""
    heading: str
    subtitle: str
    order: tuple[int, ...]
    chapter: str
    name: str = ""
    name_id: TextId | None = None
    items: list[Passage | Line] = field(default_factory=list)

    @property
    def title(self) -> str:
        return joined(" · ", (self.heading, self.name or self.subtitle))


def folded(scene: Scene, kinds: Sequence[happened.Folding]) -> list[Passage | Line | Fold]:
    """Each fold stands where its last line did, after whatever was told in the middle of it."""
    groups: list[tuple[happened.Folding, dict[int, Line]]] = []
    for place, item in enumerate(scene.items):
        for kind in kinds:
            if isinstance(item, Line) and (item.key in kind.starts or item.key in kind.others):
                lines = groups[-1][1] if groups and groups[-1][0] is kind else None
                if lines is None or (item.key in kind.starts and kind.result([*lines.values()])):
                    groups.append((kind, lines := {}))
                lines[place] = item
    items: dict[int, Passage | Line | Fold] = dict(enumerate(scene.items))
    for number, (kind, lines) in enumerate(groups):
        *earlier, last = lines
        if earlier:
            inside = tuple(lines.values())
            items[last] = Fold(
                f"{scene.id}.{number}", kind.result(inside) or inside[-1].text, inside
            )
            for place in earlier:
                del items[place]
    return list(items.values())


def story_order(scenes: Iterable[Scene]) -> list[Scene]:
    return sorted(scenes, key=lambda scene: scene.order)


def passages(scenes: Iterable[Scene]) -> list[Passage]:
    return [item for scene in scenes for item in scene.items if isinstance(item, Passage)]
