"""The sections of a case file, in their order. A writer says only how each kind looks.

To add a kind, give it a class, a place in `Section` and a line in `sections`. mypy then names each
writer that has no look for it, and the web page needs a macro of the class's name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from coldopen.engine.views import Clue
from coldopen.export.document import Document, HouseRule, Member, Progress, Scene, Secret
from coldopen.journal.scenes import Line, Passage

_FRONT, _RECORD, _ANNEX = "Personnel", "The record", "Annex"
"""The parts, which the web page sets as sheets of their own. A cover or colophon is in none."""


@dataclass(frozen=True)
class Cover:
    part: ClassVar[str] = ""
    document: Document


@dataclass(frozen=True)
class Cast:
    part: ClassVar[str] = _FRONT
    members: tuple[Member, ...]
    heading: str = "The cast"


@dataclass(frozen=True)
class Contents:
    part: ClassVar[str] = _FRONT
    titles: tuple[str, ...]
    heading: str = "The scenes"


@dataclass(frozen=True)
class NumberedScene:
    part: ClassVar[str] = _RECORD
    number: int
    scene: Scene


@dataclass(frozen=True)
class Clues:
    part: ClassVar[str] = _RECORD
    clues: tuple[Clue, ...]
    unexplained: str
    heading: str = "The clues"


@dataclass(frozen=True)
class Closing:
    part: ClassVar[str] = _RECORD
    heading: str
    words: str
    status: str


@dataclass(frozen=True)
class UnderSeal:
    part: ClassVar[str] = _ANNEX
    secrets: tuple[Secret, ...]
    heading: str = "Under seal"
    note: str = "What had not been shown to the table when this file was made."


@dataclass(frozen=True)
class SetAside:
    part: ClassVar[str] = _ANNEX
    passages: tuple[Passage, ...]
    heading: str = "Set aside"
    note: str = "These words were told, then taken back by an undo or a rewind."


@dataclass(frozen=True)
class HouseRules:
    part: ClassVar[str] = _ANNEX
    rules: tuple[HouseRule, ...]
    heading: str = "House rules"


@dataclass(frozen=True)
class Colophon:
    part: ClassVar[str] = ""
    words: str


Section = (
    Cover
    | Cast
    | Contents
    | NumberedScene
    | Clues
    | Closing
    | UnderSeal
    | SetAside
    | HouseRules
    | Colophon
)


def sections(document: Document, progress: Progress) -> Iterator[Section]:
    yield Cover(document)
    yield Cast(document.cast)
    if document.scenes:
        yield Contents(tuple(scene.title for scene in document.scenes))
    for number, scene in document.each_scene(progress):
        last = number == len(document.scenes)
        yield NumberedScene(number, _without_ending(scene, document.ending) if last else scene)
    if document.clues:
        yield Clues(document.clues, "Nothing explained it." if document.finished else "Still open.")
    yield _closing(document)
    if document.secrets:
        yield UnderSeal(document.secrets)
    if document.set_aside:
        yield SetAside(document.set_aside)
    if document.house_rules:
        yield HouseRules(document.house_rules)
    yield Colophon(f"{document.choices}. Played with Cold Open. {document.game.credit}")


def _without_ending(scene: Scene, ending: str) -> Scene:
    """The closing says it next."""
    last = scene.items[-1] if len(scene.items) > 1 else None
    repeated = isinstance(last, Line) and last.weight == "ending" and last.text == ending
    return replace(scene, items=scene.items[:-1]) if repeated else scene


def _closing(document: Document) -> Closing:
    if document.finished or document.ending:
        words = document.ending or "The story was played to its end."
        return Closing("The ending", words, document.status)
    return Closing("To be continued", f"The table stopped at: {document.stage}.", document.status)
