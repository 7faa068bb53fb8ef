"""What a page of the journal is made of, from the top down."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from coldopen.engine.state import Person
from coldopen.journal.scenes import Fold, Line, Passage, Scene, SceneId, folded
from coldopen.service.manuscript import BLURB_KEY, Contents
from coldopen.story.element_words import Wordless
from coldopen.story.record import Record

EARLIER = "earlier"
ANSWERS, ASIDE = "Names and answers", "Set aside"
_SMALL_TABLE = 5
"""At which every player is offered for a doubtful passage, and not only the likely."""


class Words(NamedTuple):
    """Anything on the page that is no passage, and that the rules did not write."""

    look: Literal["title", "blurb", "heading", "caption", "name", "answer", "blank", "link"]
    shown: str
    key: str = ""
    text: str = ""
    """The part of what is shown that its box has."""


class Row(NamedTuple):
    item: Passage | Line | Fold | Words
    scene: SceneId = ""
    """Empty outside the scenes."""
    speakers: tuple[tuple[Person, str], ...] = ()
    """Those offered for a doubtful passage."""
    opened: bool = False
    """A fold shows its lines, or a box stands in for the words."""

    @property
    def key(self) -> str:
        """That of its box, if it has one."""
        match self.item:
            case Words(key=key) | Passage(struck=False, key=key):
                return key
        return ""

    @property
    def passage(self) -> Passage | None:
        return self.item if isinstance(self.item, Passage) and self.key else None


def scene_rows(
    record: Record,
    scenes: Sequence[Scene],
    people: Sequence[Person] = (),
    wordless: Sequence[Wordless] = (),
    adding: bool = False,
) -> Iterator[Row]:
    """With `adding`, each scene ends in a place for another passage."""
    names = dict(zip(people, record.players, strict=False))
    bare = {element.element: element for element in wordless}
    for scene in scenes:
        yield Row(Words("heading", scene.title, f"title/{scene.id}", scene.name), scene.id)
        items = folded(scene, record.game.rules.folds)
        last_lines = {i.element.name: i for i in items if isinstance(i, Line) and i.element}
        for item in items:
            if isinstance(item, Passage) and item.doubtful and item.text and not item.struck:
                likely = [person for person in item.likely if person in names]
                if not likely or len(names) <= _SMALL_TABLE:
                    likely += [person for person in names if person not in likely]
                yield Row(item, scene.id, tuple((person, names[person]) for person in likely))
            else:
                yield Row(item, scene.id)
            name = item.element.name if isinstance(item, Line) and item.element else ""
            if name in bare and last_lines[name] is item:
                yield Row(Words("blank", "+ Add its words", bare[name].key), scene.id)
        if adding:
            yield Row(Words("blank", "+ Add a passage", f"scene/{scene.id}"), scene.id)


class ManuscriptRows:
    """A scene that has not changed keeps its rows."""

    def __init__(self) -> None:
        self._kept: dict[SceneId, tuple[object, list[Row]]] = {}

    def of(
        self, record: Record, contents: Contents, people: Sequence[Person], bare: list[Wordless]
    ) -> list[list[Row]]:
        """In parts, each of which begins with its heading."""
        players, before, self._kept = record.players, self._kept, {}
        lacking: dict[SceneId, list[Wordless]] = defaultdict(list)
        for element in bare:
            lacking[element.scene].append(element)
        for scene in contents.scenes:
            was, rows = before.get(scene.id, (None, []))
            # Scenes that are equal may still have their items at other places.
            if was != (basis := (id(scene), scene, people, players, lacking[scene.id])):
                rows = list(scene_rows(record, [scene], people, lacking[scene.id], adding=True))
            self._kept[scene.id] = basis, rows
        scenes = (rows for _, rows in self._kept.values())
        aside = [[Row(Words("heading", ASIDE)), *map(Row, contents.aside)]] * bool(contents.aside)
        return [list(_front_rows(contents)), *scenes, list(_answer_rows(contents)), *aside]


def _front_rows(contents: Contents) -> Iterator[Row]:
    yield Row(Words("title", contents.title, contents.title_key, contents.title))
    blurb = contents.blurb
    yield Row(Words("blurb" if blurb else "blank", blurb or "+ Write a blurb", BLURB_KEY, blurb))


def _answer_rows(contents: Contents) -> Iterator[Row]:
    yield Row(Words("heading", ANSWERS))
    group = ""
    for answer in contents.answers:
        if answer.group != group:
            yield Row(Words("caption", group := answer.group))
        yield Row(
            Words("name" if answer.is_name else "answer", answer.text, answer.key, answer.text)
        )
