"""The table of clips: where each one's words go, and how far they have got. It holds no sound."""

from typing import Literal, NamedTuple

from coldopen.storage.families import FAMILY
from coldopen.storage.file import StoryFile
from coldopen.words import TextId

ClipState = Literal["awaited", "unchecked", "done"]


class ClipRow(NamedTuple):
    id: str
    state: ClipState
    """A clip that is done has no further use for its sound."""
    text: TextId | None
    """Its words belong to this text's whole family."""
    draft: str | None
    """The key of the box that has its words instead."""


class ClipRows:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def write(self, row: ClipRow) -> None:
        self._file.write(
            "INSERT OR REPLACE INTO clips (id, state, text, draft) VALUES (?, ?, ?, ?)", *row
        )

    def remove(self, clip: str) -> None:
        self._file.write("DELETE FROM clips WHERE id = ?", clip)

    def get(self, clip: str) -> ClipRow | None:
        return next(iter(self._where("id = ?", clip)), None)

    def any(self) -> bool:
        return bool(self._file.value("SELECT 1 FROM clips LIMIT 1"))

    def that_are(self, state: ClipState) -> list[ClipRow]:
        return self._where("state = ?", state)

    def of_text(self, text: TextId, state: ClipState) -> list[ClipRow]:
        return self._where(f"text IN ({FAMILY}) AND state = ?", text, state)

    def in_draft(self, key: str) -> list[ClipRow]:
        return self._where("draft = ? AND state != 'done'", key)

    def finish(self, rows: list[ClipRow]) -> None:
        for row in rows:
            self.write(row._replace(state="done", draft=None))

    def _where(self, condition: str, *values: object) -> list[ClipRow]:
        """In the order spoken."""
        query = f"SELECT {', '.join(ClipRow._fields)} FROM clips WHERE {condition} ORDER BY id"
        return [ClipRow(*row) for row in self._file.rows(query, *values)]
