"""The table of steps, and the story's place among them. Events and states are JSON here."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from coldopen.storage.compression import packed, unpacked
from coldopen.storage.file import StoryFile
from coldopen.words import TextId, Who


class StepRow(NamedTuple):
    seat: Who
    offer: str
    label: str
    sealed: bool
    seats: Sequence[TextId]
    events: str
    forced: bool


class StepRows:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, parent: int | None, row: StepRow, inputs: Mapping[str, Any], state: str) -> int:
        return self._file.write(
            "INSERT INTO steps (parent, seat, offer, inputs, label, sealed, seats, events, state,"
            " forced) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(parent, row.seat, row.offer, json.dumps(dict(inputs)), row.label, row.sealed),
            *(json.dumps(list(row.seats)), row.events, packed(state), row.forced),
        )

    def get(self, step: int) -> StepRow:
        query = "SELECT seat, offer, label, sealed, seats, events, forced FROM steps WHERE id = ?"
        seat, offer, label, sealed, seats, events, forced = self._file.rows(query, step)[0]
        return StepRow(seat, offer, label, bool(sealed), json.loads(seats), events, bool(forced))

    def inputs(self, step: int) -> dict[str, Any]:
        return dict(json.loads(self._file.value("SELECT inputs FROM steps WHERE id = ?", step)))

    def state(self, step: int) -> bytes:
        return unpacked(self._file.value("SELECT state FROM steps WHERE id = ?", step))

    def write_state(self, step: int, state: str) -> None:
        self._file.write("UPDATE steps SET state = ? WHERE id = ?", packed(state), step)

    def parents(self) -> dict[int, int | None]:
        return {row[0]: row[1] for row in self._file.rows("SELECT id, parent FROM steps")}

    def mentioning(self, terms: Collection[str], first: int, last: int) -> list[int]:
        """The ids, between those, of the steps whose events hold any of these JSON strings."""
        found = " OR ".join(["0", *("instr(events, ?)" for _ in terms)])
        query = f"SELECT id FROM steps WHERE id BETWEEN ? AND ? AND ({found}) ORDER BY id"
        return [step for (step,) in self._file.rows(query, first, last, *map(json.dumps, terms))]

    def newest(self) -> int:
        return int(self._file.value("SELECT max(id) FROM steps"))

    def people(self) -> set[TextId]:
        """Everyone who has had a seat."""
        rows = self._file.rows("SELECT DISTINCT seats FROM steps")
        return {person for (seats,) in rows for person in json.loads(seats)}

    def head_and_tip(self) -> tuple[int, int]:
        """The step that the table is at, and the last that redo can reach."""
        head, tip = self._file.rows("SELECT head, tip FROM story")[0]
        return head, tip

    def write_head_and_tip(self, head: int, tip: int) -> None:
        self._file.write("UPDATE story SET head = ?, tip = ?", head, tip)
