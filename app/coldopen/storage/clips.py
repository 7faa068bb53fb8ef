"""The table of clips: where each one's words go, and how far they have got. It holds no sound."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from coldopen.storage.file import StoryFile
from coldopen.words import TextId

ClipState = Literal["awaited", "unchecked", "done"]
CLIP_STATES: tuple[ClipState, ...] = get_args(ClipState)


class ClipRow(NamedTuple):
    id: str
    state: ClipState
    """A clip that is done has no further use for its sound."""
    text: TextId | None
    draft: str | None
    """The key of the box that has its words, until they become a text."""


class ClipRows:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def write(self, row: ClipRow) -> None:
        self._file.write(
            "INSERT OR REPLACE INTO clips (id, state, text, draft) VALUES (?, ?, ?, ?)", *row
        )
        self._file.rewordings += 1  # a text is drawn with dots while it awaits a clip

    def remove(self, clip: str) -> None:
        self._file.write("DELETE FROM clips WHERE id = ?", clip)
        self._file.rewordings += 1

    def get(self, clip: str) -> ClipRow | None:
        return next(iter(self._where("id = ?", clip)), None)

    def any(self) -> bool:
        return bool(self._file.value("SELECT 1 FROM clips LIMIT 1"))

    def that_are(self, state: ClipState) -> list[ClipRow]:
        return self._where("state = ?", state)

    def done_since(self, number: int) -> dict[int, str]:
        """Their ids, by a number that rises with each writing."""
        query = "SELECT rowid, id FROM clips WHERE rowid > ? AND state = 'done'"
        return {row[0]: row[1] for row in self._file.rows(query, number)}

    def unchecked_of(self, texts: Sequence[TextId]) -> dict[TextId | None, list[str]]:
        found = defaultdict(list)
        among = "text IN (SELECT value FROM json_each(?))"
        for row in self._where(f"{among} AND state = 'unchecked'", json.dumps(texts)):
            found[row.text].append(row.id)
        return found

    def of_text(self, text: TextId, *states: ClipState) -> list[ClipRow]:
        return [row for row in self._where("text = ?", text) if row.state in states]

    def in_draft(self, key: str, *states: ClipState) -> list[ClipRow]:
        return [row for row in self._where("draft = ?", key) if row.state in states]

    def withdrawn(self) -> list[ClipRow]:
        """Those whose passages have been struck or deleted, or that have lost their place."""
        return self._where(
            "(text IS NULL AND draft IS NULL) OR text IN (SELECT text FROM entries WHERE deleted"
            " UNION SELECT id FROM texts WHERE body IS NULL)"
        )

    def hand_on(self, rows: list[ClipRow], text: TextId) -> None:
        for row in rows:
            self.write(row._replace(text=text, draft=None))

    def finish(self, rows: list[ClipRow]) -> None:
        for row in rows:
            self.write(row._replace(state="done", draft=None))

    def _where(self, condition: str, *values: object) -> list[ClipRow]:
        """In the order spoken."""
        query = f"SELECT {', '.join(ClipRow._fields)} FROM clips WHERE {condition} ORDER BY id"
        return [ClipRow(*row) for row in self._file.rows(query, *values)]
