"""The sections of a case file, in their order. A writer says only how each kind looks.

To add a kind, give it a class, a place in `Section` and a line in `sections`. mypy then names each
writer that has no look for it, and the web page needs a macro of the class's name.
"""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import coldopen_resources
from coldopen.engine.views import Character, Clue
from coldopen.export.document import (
    Document,
    HouseRule,
    Member,
    PrintedScene,
    Progress,
    Secret,
    unwatched,
)
from coldopen.journal.scenes import Line, Passage
from coldopen.words import joined, sentence

_FRONT, _RECORD, _ANNEX = "Background", "The record", "Annex"
"""The parts, which the web page sets as sheets of their own. A cover or colophon is in none."""


@dataclass(frozen=True)
class Cover:
    part: ClassVar[str] = ""
    document: Document


class Term(NamedTuple):
    term: str
    meaning: str


@dataclass(frozen=True)
class Primer:
    """A few lines on the game, for a reader who has never played it."""

    part: ClassVar[str] = _FRONT
    about: str
    terms: tuple[Term, ...]
    heading: str = "If you were not there"


@dataclass(frozen=True)
class Cast:
    part: ClassVar[str] = _FRONT
    members: tuple[Member, ...]
    heading: str = "The cast"


class Listed(NamedTuple):
    """A line of the contents."""

    anchor: str
    title: str
    number: str = ""
    chapter: bool = False


@dataclass(frozen=True)
class Contents:
    part: ClassVar[str] = _FRONT
    entries: tuple[Listed, ...]
    heading: str = "Contents"


@dataclass(frozen=True)
class Chapter:
    """In a book, the start of a mission or of what follows the last."""

    part: ClassVar[str] = _RECORD
    anchor: str
    label: str
    title: str
    note: str = ""

    @property
    def heading(self) -> str:
        return joined(": ", (self.label, self.title))


@dataclass(frozen=True)
class NumberedScene:
    part: ClassVar[str] = _RECORD
    anchor: str
    number: int
    scene: PrintedScene


@dataclass(frozen=True)
class Clues:
    part: ClassVar[str] = _RECORD
    anchor: str
    clues: tuple[Clue, ...]
    unexplained: str
    heading: str = "The clues"


@dataclass(frozen=True)
class Closing:
    part: ClassVar[str] = _RECORD
    anchor: str
    heading: str
    words: str
    status: str


@dataclass(frozen=True)
class ServiceRecords:
    part: ClassVar[str] = _ANNEX
    anchor: str
    characters: tuple[Character, ...]
    heading: str = "Service records"


@dataclass(frozen=True)
class UnderSeal:
    part: ClassVar[str] = _ANNEX
    anchor: str
    secrets: tuple[Secret, ...]
    heading: str = "Under seal"
    note: str = "What had not been shown to the table when this file was made."


@dataclass(frozen=True)
class SetAside:
    part: ClassVar[str] = _ANNEX
    anchor: str
    passages: tuple[Passage, ...]
    heading: str = "Set aside"
    note: str = "These words were told, then taken back by an undo or a rewind."


@dataclass(frozen=True)
class HouseRules:
    part: ClassVar[str] = _ANNEX
    anchor: str
    rules: tuple[HouseRule, ...]
    heading: str = "House rules"


@dataclass(frozen=True)
class Colophon:
    part: ClassVar[str] = ""
    words: str


Section = (
    Cover
    | Primer
    | Cast
    | Contents
    | Chapter
    | NumberedScene
    | Clues
    | Closing
    | ServiceRecords
    | UnderSeal
    | SetAside
    | HouseRules
    | Colophon
)


_Listable = (
    Chapter | NumberedScene | Clues | Closing | ServiceRecords | UnderSeal | SetAside | HouseRules
)


def sections(document: Document, progress: Progress) -> Iterator[Section]:
    yield Cover(document)
    if explained := primer(document):
        yield explained
    yield Cast(document.cast)
    yield contents(document)
    yield from _body(document, progress)
    yield Colophon(f"{document.choices}. Played with Cold Open. {document.game.credit}")


def primer(document: Document) -> Primer | None:
    """From resources/primers/GAME.toml. Story only, it explains only the terms marked `story`."""
    name = f"primers/{document.game.id}.toml"
    if not (coldopen_resources.FOLDER / name).exists():
        return None
    written = tomllib.loads(coldopen_resources.read(name))
    used = (t for t in written["terms"] if t.get("story") or not document.choices.story_only)
    return Primer(written["about"], tuple(Term(each["term"], each["meaning"]) for each in used))


def contents(document: Document) -> Contents:
    return Contents(tuple(map(listed_as, _body(document, unwatched))))


def listed_as(section: _Listable) -> Listed:
    if isinstance(section, NumberedScene):
        return Listed(section.anchor, section.scene.title, f"{section.number:02}")
    return Listed(section.anchor, section.heading, chapter=isinstance(section, Chapter))


def _body(document: Document, progress: Progress) -> Iterator[_Listable]:
    book = bool(document.missions)
    same_rules = len({repr(story.house_rules) for story in document.stories}) == 1
    records = tuple(character for character in document.characters if character.record)
    annex: list[_Listable] = [ServiceRecords("service-records", records)] if records else []
    for number, (story, onward) in enumerate(document.each_story(progress), 1):
        prefix = f"part-{number}-" if book else ""
        if book:
            label = f"{sentence(story.game.story_noun[0])} {number}"
            note = " · ".join(filter(None, (story.subtitle, story.date)))
            yield Chapter(f"part-{number}", label, story.headline, note)
        yield from _record(prefix, story, onward)
        if not book:
            yield from annex
        if story.secrets:
            yield UnderSeal(f"{prefix}under-seal", story.secrets)
        if story.set_aside:
            yield SetAside(f"{prefix}set-aside", story.set_aside)
        if story.house_rules and not (book and same_rules):
            yield HouseRules(f"{prefix}house-rules", story.house_rules)
    if book:
        if same_rules and document.house_rules:
            annex.append(HouseRules("house-rules", document.house_rules))
        yield from (Chapter("annex", "", _ANNEX), *annex) if annex else ()


def _record(prefix: str, story: Document, progress: Progress) -> Iterator[_Listable]:
    for number, scene in story.each_scene(progress):
        told = _without_ending(scene, story.ending) if number == len(story.scenes) else scene
        yield NumberedScene(f"{prefix}scene-{number}", number, told)
    if story.clues:
        marked = any(clue.explained_by for clue in story.clues)  # a table need not keep track
        verdict = "Nothing explained it." if marked else "No explanation was marked."
        unexplained = verdict if story.finished else "Still open."
        yield Clues(f"{prefix}clues", story.clues, unexplained)
    yield _closing(f"{prefix}ending", story)


def _without_ending(scene: PrintedScene, ending: str) -> PrintedScene:
    """The closing says it next."""
    last = scene.items[-1] if len(scene.items) > 1 else None
    repeated = isinstance(last, Line) and last.weight == "ending" and last.text == ending
    return replace(scene, items=scene.items[:-1]) if repeated else scene


def _closing(anchor: str, document: Document) -> Closing:
    if document.finished or document.ending:
        words = document.ending or "The story was played to its end."
        return Closing(anchor, "The ending", words, document.status)
    words = f"The table stopped at: {document.stage}."
    return Closing(anchor, "To be continued", words, document.status)
