"""A book as its writers see it: a flat list of a few kinds of block. All text is plain."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from coldopen.export.formats import Progress
from coldopen.words.direction import LRM, PDI, RLM, runs_backwards

Style = Literal["prose", "opening", "line", "quiet", "break", "ending", "entry", "log", "note"]
"""What was told; the same at a chapter's start; a line of the story; what a hand or roll meant;
a change of scene; the verdict; a label and its words; mechanics; and small print."""
_MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "jpg": "image/jpeg",
    "png": "image/png",
    "css": "text/css",
    "xhtml": "application/xhtml+xml",
}


@dataclass(frozen=True)
class Picture:
    file: str
    """Its name among the book's files."""
    alt: str
    shape: float
    """Its width over its height."""


@dataclass(frozen=True)
class Cover:
    eyebrow: str
    title: str
    subtitle: str
    byline: str
    picture: Picture
    faces: tuple[Picture, ...]

    @property
    def shown(self) -> str:
        """The title, with no break inside a date such as an untitled story has."""
        return re.sub(r"\b(\d\d?) (\w+) (\d{4})\b", "\\1\xa0\\2\xa0\\3", self.title)


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    look: Literal["part", "chapter", "section", "minor"]
    anchor: str
    eyebrow: str = ""
    picture: Picture | None = None
    new_page: bool = False
    listed: bool = True
    """In the contents."""


@dataclass(frozen=True)
class Paragraph:
    style: Style
    text: str
    lead: str = ""
    """Its teller or label, which runs into it."""
    aside: str = ""
    """Follows the lead."""
    struck: bool = False
    icons: tuple[Picture, ...] = ()
    """Cards or dice."""

    def __post_init__(self) -> None:
        """Before words that run from the right, an English label would lose its closing mark."""
        for name in ("lead", "aside") if self.backwards else ():
            if (label := getattr(self, name)) and label[-1] not in (RLM, PDI):
                object.__setattr__(self, name, label + LRM + RLM)

    @property
    def backwards(self) -> bool:
        return runs_backwards(self.text)


@dataclass(frozen=True)
class Plate:
    """One of the group's own pictures."""

    picture: Picture
    caption: str


@dataclass(frozen=True)
class Profile:
    picture: Picture
    name: str
    note: str
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True)
class Contents:
    """The place for a list of the book's `listed` headings."""

    text: str = "Contents"


Block = Cover | Heading | Paragraph | Plate | Profile | Contents


@dataclass(frozen=True)
class Book:
    uuid: str
    authors: tuple[str, ...]
    created: datetime
    blocks: tuple[Block, ...]
    files: Mapping[str, bytes]
    """Each is SVG or JPEG, as its name says."""

    @property
    def cover(self) -> Cover:
        assert isinstance(self.blocks[0], Cover)
        return self.blocks[0]

    @property
    def listed(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading) and block.listed]

    def each(self, progress: Progress) -> Iterator[Block]:
        for done, block in enumerate(self.blocks):
            progress(done, len(self.blocks))
            yield block
        progress(len(self.blocks), len(self.blocks))


def media_type(file: str) -> str:
    return _MEDIA_TYPES[file.rpartition(".")[2]]
