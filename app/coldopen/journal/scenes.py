"""What a journal is made of: scenes of passages, among the lines that caused them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import NamedTuple

from coldopen.engine import events as happened
from coldopen.engine.state import Person
from coldopen.pieces.cards import Card
from coldopen.words import TABLE, TextId, isolated, joined, with_dots

SceneId = str
"""The id of the step that opened it, and the index of that event: "12.0"."""


def scene_id(step: int, event: int) -> SceneId:
    return f"{step}.{event}"


class Place(NamedTuple):
    """Where an item is read in its scene."""

    step: int = 0
    event: float = 0
    """An event's index in the step with that id, or infinity, which follows them all."""
    order: Fraction | int = 0
    """An entry's id, or for one that was moved a number between its neighbours'."""

    def __str__(self) -> str:
        return f"{self.step} {self.event:.0f} {self.order}"

    @classmethod
    def parse(cls, stored: str) -> "Place":
        step, event, order = stored.split()
        return cls(int(step), float(event), Fraction(order))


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
    moved: bool = False
    """Someone has put it where it is."""
    place: Place = field(default=Place(), compare=False)
    character: str = ""
    """In a case file, the name that its speaker went by in the story, if they had another."""

    @property
    def unchecked(self) -> bool:
        return bool(self.clips)

    @property
    def key(self) -> str:
        """That of the box in which it is mended."""
        return f"entry/{self.entry}"

    @property
    def drawn(self) -> str:
        return with_dots(self.text, self.awaited)

    @property
    def byline(self) -> list[str]:
        """Its teller, then the card that it was told from and what it counts as, if any."""
        card = self.card.label if self.card else ""
        teller = "" if self.doubtful else isolated(self.speaker) or TABLE
        return [teller, *filter(None, (card, isolated(self.label)))]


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
    quotes: tuple[TextId, ...] = field(default=(), compare=False)
    place: Place = field(default=Place(), compare=False)


@dataclass(frozen=True)
class Fold:
    """A hand or a roll in one line, which opens to show the rest."""

    id: str
    text: str
    lines: tuple[Line, ...]

    @property
    def place(self) -> Place:
        return self.lines[-1].place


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
    items: list[Passage | Line] = field(default_factory=list)

    @property
    def title(self) -> str:
        return joined(" · ", (self.heading, self.name or self.subtitle))


def folded(scene: Scene, kinds: Sequence[happened.Folding]) -> list[Passage | Line | Fold]:
    """Each fold stands where its last line did, after whatever was told in the middle of it."""
    groups: list[tuple[happened.Folding, dict[int, Line]]] = []
    for place, item in enumerate(scene.items):
        for kind in kinds:
            if isinstance(item, Line) and item.key in kind.ends:
                groups.append((kind, {}))
            elif isinstance(item, Line) and (item.key in kind.starts or item.key in kind.others):
                lines = groups[-1][1] if groups and groups[-1][0] is kind else None
                if lines is None or (item.key in kind.starts and kind.result([*lines.values()])):
                    groups.append((kind, lines := {}))
                lines[place] = item
    items: dict[int, Passage | Line | Fold] = dict(enumerate(scene.items))
    for number, (kind, lines) in enumerate(groups):
        if len(lines) > 1:
            *earlier, last = lines
            inside = tuple(lines.values())
            items[last] = Fold(
                f"{scene.id}.{number}", kind.result(inside) or inside[-1].text, inside
            )
            for place in earlier:
                del items[place]
    return list(items.values())


def places_after(scene: Scene, after: Place | None, number: int) -> list[Place]:
    """Free ones, before whatever is read next. None stands for the scene's start."""
    taken = [item.place for item in scene.items]
    if after is None:
        first = taken[0] if taken else Place(int(scene.id.partition(".")[0]), inf, 1)
        after = first._replace(order=first.order - 1)
    later = (place.order for place in taken if place > after and place[:2] == after[:2])
    gap = Fraction(min(min(later, default=after.order + 1) - after.order, 1), number + 1)
    return [after._replace(order=after.order + gap * n) for n in range(1, number + 1)]


def story_order(scenes: Iterable[Scene]) -> list[Scene]:
    return sorted(scenes, key=lambda scene: scene.order)


def passages(scenes: Iterable[Scene]) -> list[Passage]:
    return [item for scene in scenes for item in scene.items if isinstance(item, Passage)]
