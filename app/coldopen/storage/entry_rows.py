"""The table of journal entries."""

from typing import NamedTuple

from coldopen.storage.file import StoryFile
from coldopen.words import TextId

_REWOUND = -1
"""An entry shows only while its event stands, and no step has an event of this index."""


class EntryRow(NamedTuple):
    id: int
    text: TextId
    speaker: TextId | None
    step: int
    event: int | None
    """Its index among the step's events, if it came with that move."""
    deleted: bool

    @property
    def free(self) -> bool:
        """It came with no move."""
        return self.event in (None, _REWOUND)


class EntryRows:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(
        self,
        text: TextId,
        speaker: TextId | None,
        scene: str,
        step: int,
        *,
        event: int | None = None,
        receipt: str | None = None,
    ) -> int:
        return self._file.write(
            "INSERT INTO entries (text, speaker, scene, step, event, receipt)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            *(text, speaker, scene, step, event, receipt),
        )

    def get(self, entry: int) -> EntryRow | None:
        return next(iter(self._where("id = ?", entry)), None)

    def with_receipt(self, receipt: str | None) -> EntryRow | None:
        return next(iter(self._where("receipt = ?", receipt)), None)

    def all(self) -> list[EntryRow]:
        return self._where("1")

    def in_scene(self, scene: str, before_step: float) -> list[EntryRow]:
        return self._where("scene = ? AND NOT deleted AND step < ?", scene, before_step)

    def free_since(self, step: int, scene: str, speaker: TextId | None) -> list[EntryRow]:
        """Those that came with no move."""
        condition = "scene = ? AND step >= ? AND speaker IS ? AND event IS NULL"
        return self._where(condition, scene, step, speaker)

    def of_text(self, text: TextId) -> list[EntryRow]:
        return self._where("text = ?", text)

    def free_before(self, entry: EntryRow, since: int) -> EntryRow | None:
        """Its speaker's last entry in its scene since that step, unless it has been deleted."""
        scene = self._file.value("SELECT scene FROM entries WHERE id = ?", entry.id)
        earlier = [row for row in self.free_since(since, scene, entry.speaker) if row.id < entry.id]
        return earlier[-1] if earlier and not earlier[-1].deleted else None

    def remove(self, entry: int) -> None:
        """Only for one that never had words."""
        self._file.write("DELETE FROM entries WHERE id = ?", entry)

    def retire(self, entry: int, empty: TextId) -> None:
        """Its words are another entry's now. The row stays, so that its id is never used again."""
        self._file.write(
            "UPDATE entries SET text = ?, event = ?, deleted = 1 WHERE id = ?",
            empty,
            _REWOUND,
            entry,
        )

    def write_speaker(self, entry: int, speaker: TextId | None) -> None:
        self._file.write("UPDATE entries SET speaker = ? WHERE id = ?", speaker, entry)

    def write_deleted(self, entry: int, deleted: bool) -> None:
        self._file.write("UPDATE entries SET deleted = ? WHERE id = ?", deleted, entry)

    def set_aside_since(self, step: int) -> None:
        self._file.write(
            "UPDATE entries SET event = ? WHERE event IS NULL AND step >= ?", _REWOUND, step
        )

    def move(self, entry: int, scene: str, step: int) -> None:
        """Make it a free entry, which follows that step."""
        self._file.write(
            "UPDATE entries SET deleted = 0, event = NULL, scene = ?, step = ? WHERE id = ?",
            *(scene, step, entry),
        )

    def _where(self, condition: str, *values: object) -> list[EntryRow]:
        query = f"SELECT {', '.join(EntryRow._fields)} FROM entries WHERE {condition} ORDER BY id"
        return [EntryRow(*row) for row in self._file.rows(query, *values)]
