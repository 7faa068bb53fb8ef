"""The tables of the journal: each passage's place in it, scenes' names, and rewinds."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from coldopen.storage.file import StoryFile
from coldopen.words import TextId

Standing = Literal["move", "free", "fixed", "aside", "joined", "retold"]
"""What keeps an entry in the journal.

One that came with a "move" stands while its step does. A "free" one outlasts an undo, and a rewind
past it sets it "aside". A "fixed" one was added to a scene that had closed, and stands with that.
One that was "joined" to another is left only so that its id is never used again. Format 2
hid one that it took to be "retold", and only the table can say whether it was.
"""


BLURB = "blurb"
"""Stands for a scene's id in the row of `scene_names` that has the story's blurb."""
CAMPAIGN = "campaign"
"""The same, for the name of the campaign that the story begins."""


class EntryRow(NamedTuple):
    id: int
    text: TextId
    speaker: TextId | None
    scene: str
    step: int
    event: int | None
    """Its place among the step's events. With none, it follows them all."""
    standing: Standing
    deleted: bool = False
    likely: tuple[TextId, ...] | None = None
    """Whom its voice is like, best first. None once a person or a move has settled its speaker."""
    moved_to: str | None = None
    """The scene in which it is read, if it has been dragged. The game goes by where it was told."""
    moved_at: str | None = None

    @property
    def doubtful(self) -> bool:
        return self.speaker is None and self.likely is not None

    def may_be_by(self, person: TextId | None) -> bool:
        if self.doubtful and person:
            return not self.likely or person in self.likely
        return self.speaker == person


class Rewind(NamedTuple):
    step: int
    """The newest step at the time."""
    steps_back: int
    fresh: bool


class EntryRows:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def write(self, row: EntryRow) -> int:
        """An id of 0 adds one."""
        return self._file.write(
            f"INSERT OR REPLACE INTO entries ({', '.join(row._fields)})"
            f" VALUES (nullif(?, 0){', ?' * (len(row) - 1)})",
            *(json.dumps(value) if isinstance(value, tuple) else value for value in row),
        )

    def get(self, entry: int) -> EntryRow | None:
        return next(iter(self._where("id = ?", entry)), None)

    def of_text(self, text: TextId) -> EntryRow | None:
        return next(iter(self._where("text = ?", text)), None)

    def all(self, but: Sequence[int] = ()) -> list[EntryRow]:
        return self._where("id NOT IN (SELECT value FROM json_each(?))", json.dumps(but))

    def in_scene(self, scene: str) -> list[EntryRow]:
        return self._where("scene = ? AND standing NOT IN ('aside', 'retold')", scene)

    def of_moves(self, scene: str | None = None) -> list[EntryRow]:
        """Those that came with a move, in one scene or all."""
        told = "standing = 'move' AND NOT deleted"
        return self._where(f"{told} AND scene = ?", scene) if scene else self._where(told)

    def retold(self) -> list[EntryRow]:
        return self._where("standing = 'retold'")

    def moved_to(self, scene: str) -> list[EntryRow]:
        """From other scenes."""
        return self._where("moved_to = ? AND scene != moved_to", scene)

    def texts(self) -> set[TextId]:
        """Every one that has had an entry."""
        return {text for (text,) in self._file.rows("SELECT text FROM entries")}

    def doubtful(self) -> list[EntryRow]:
        return self._where("speaker IS NULL AND likely NOT NULL AND NOT deleted")

    def set_aside_since(self, step: int) -> None:
        query = "UPDATE entries SET standing = 'aside' WHERE standing = 'free' AND step >= ?"
        self._file.write(query, step)

    def scene_name(self, scene: str) -> TextId | None:
        return self._file.value("SELECT text FROM scene_names WHERE scene = ?", scene) or None

    def write_scene_name(self, scene: str, text: TextId) -> None:
        self._file.write("INSERT OR REPLACE INTO scene_names VALUES (?, ?)", scene, text)

    def add_rewind(self, rewind: Rewind) -> None:
        self._file.write("INSERT INTO rewinds (step, steps_back, fresh) VALUES (?, ?, ?)", *rewind)

    def rewinds(self, first_step: int, before_step: float) -> list[Rewind]:
        query = "SELECT step, steps_back, fresh FROM rewinds WHERE step >= ? AND step < ?"
        return [Rewind(*row) for row in self._file.rows(query, first_step, before_step)]

    def _where(self, condition: str, *values: object) -> list[EntryRow]:
        query = (
            f"SELECT {', '.join(EntryRow._fields)} FROM entries"
            f" WHERE standing != 'joined' AND {condition} ORDER BY id"
        )
        rows = (EntryRow(*row) for row in self._file.rows(query, *values))
        return [_with_likely(row) if row.likely else row for row in rows]


def _with_likely(row: EntryRow) -> EntryRow:
    return row._replace(likely=tuple(json.loads(str(row.likely))))
