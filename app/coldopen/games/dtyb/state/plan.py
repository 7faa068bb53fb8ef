"""Control’s secret plan, as it is stored."""

from typing import Literal

from pydantic import Field

from coldopen.engine.model import Mutable
from coldopen.words import TextId

EntryKind = Literal["objective", "event", "henchman"]


class Entry(Mutable):
    """An objective, event or henchman on Control’s desk."""

    key: int
    kind: EntryKind
    text: TextId
    notes: TextId | None = None
    twist: TextId | None = None
    rise: int = 0


class Dropped(Mutable):
    entry: Entry
    before: int | None
    """The key of the entry that it stood before."""


class Plan(Mutable):
    title: TextId | None = None
    about: TextId | None = None
    briefing: TextId | None = None
    notes: TextId | None = None
    entries: list[Entry] = Field(default_factory=list)
    dropped: list[Dropped] = Field(default_factory=list)
