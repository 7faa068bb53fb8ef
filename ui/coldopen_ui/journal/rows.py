"""What a page of the journal is made of, from the top down."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from coldopen.engine.state import Person
from coldopen.journal.scenes import Fold, Line, Passage, Scene, SceneId, folded
from coldopen.service.manuscript import BLURB_KEY, Contents
from coldopen.story.element_words import Wordless
from coldopen.story.record import Record

EARLIER = "earlier"
ANSWERS, ASIDE = "Names and answers", "Set aside"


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
                likely = [person for person in item.likely if person in names] or names
                yield Row(item, scene.id, tuple((person, names[person]) for person in likely))
            else:
                yield Row(item, scene.id)
            name = item.element.name if isinstance(item, Line) and item.element else ""
            if name in bare and last_lines[name] is item:
                yield Row(Words("blank", "+ Add its words", bare[name].key), scene.id)
        if adding:
            yield Row(Words("blank", "+ Add a passage", f"scene/{scene.id}"), scene.id)


def front_rows(contents: Contents) -> Iterator[Row]:
    yield Row(Words("title", contents.title, contents.title_key, contents.title))
    blurb = contents.blurb
    yield Row(Words("blurb" if blurb else "blank", blurb or "+ Write a blurb", BLURB_KEY, blurb))


def back_rows(contents: Contents) -> Iterator[Row]:
    yield Row(Words("heading", ANSWERS))
    group = ""
    for answer in contents.answers:
        if answer.group != group:
            yield Row(Words("caption", group := answer.group))
        yield Row(
            Words("name" if answer.is_name else "answer", answer.text, answer.key, answer.text)
        )
    if contents.aside:
        yield Row(Words("heading", ASIDE))
        yield from map(Row, contents.aside)
