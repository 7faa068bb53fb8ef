"""The steps of a story.

Steps form a tree, because an undone step stays in the file with its prose. The line runs from the
first step to the tip; the head is how far along it the table is.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from coldopen.engine.events import Event
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.state import GameState, Person
from coldopen.storage.file import StoryFile
from coldopen.words import Who

_LARGEST_STATE = 16_000_000


@dataclass(frozen=True)
class Step:
    id: int
    seat: Who
    label: str
    sealed: bool
    seats: tuple[Person, ...]
    events: tuple[Event, ...]


@cache
def _events() -> TypeAdapter[tuple[Event, ...]]:
    return TypeAdapter(tuple[Event, ...])


class Steps:
    def __init__(self, file: StoryFile) -> None:
        self._file = file
        self._known: dict[int, Step] = {}
        self._line: list[int] = []
        self.position = -1
        """The head's place on the line. The story's start is 0."""

    def load(self) -> None:
        head, tip = self._file.rows("SELECT head, tip FROM story")[0]
        parents = {row[0]: row[1] for row in self._file.rows("SELECT id, parent FROM steps")}
        line = []
        while tip is not None:
            line.append(tip)
            tip = parents.pop(tip)  # popped, so that a damaged file cannot loop
        self._line = line[::-1]
        self.position = self._line.index(head)

    def __getitem__(self, position: int) -> Step:
        step_id = self._line[position]
        if step_id not in self._known:
            query = "SELECT seat, label, sealed, seats, events FROM steps WHERE id = ?"
            seat, label, sealed, seats, events = self._file.rows(query, step_id)[0]
            people, happened = tuple(json.loads(seats)), _events().validate_json(events)
            self._known[step_id] = Step(step_id, seat, label, bool(sealed), people, happened)
        return self._known[step_id]

    @property
    def head(self) -> Step:
        return self[self.position]

    @property
    def ahead(self) -> Step | None:
        """The step that redo would make."""
        return self[self.position + 1] if self.position + 1 < len(self._line) else None

    @property
    def newest_id(self) -> int:
        return int(self._file.value("SELECT max(id) FROM steps"))

    def inputs_ahead(self, seat: Who, offer_id: str) -> dict[str, Any]:
        """The values of the step that redo would make, if it is this move."""
        query = "SELECT inputs FROM steps WHERE id = ? AND seat IS ? AND offer = ?"
        stored = self.ahead and self._file.value(query, self.ahead.id, seat, offer_id)
        return dict(json.loads(stored)) if stored else {}

    def people(self) -> set[Person]:
        """Everyone who has had a seat."""
        rows = self._file.rows("SELECT DISTINCT seats FROM steps")
        return {person for (seats,) in rows for person in json.loads(seats)}

    def state_json(self, position: int) -> bytes:
        packed = self._file.value("SELECT state FROM steps WHERE id = ?", self._line[position])
        return zlib.decompressobj().decompress(packed, _LARGEST_STATE)

    def write_step(
        self, move: MoveRequest, label: str, sealed: bool, events: Sequence[Event], state: GameState
    ) -> Step:
        """Write a step after the head. Call `advance` once the transaction has gone through."""
        step_id = self._file.write(
            "INSERT INTO steps (parent, seat, offer, inputs, label, sealed, seats, events, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(self._line[self.position] if self._line else None, move.seat, move.offer_id),
            *(json.dumps(dict(move.values)), label, sealed, json.dumps(state.cast.seats)),
            *(_events().dump_json(tuple(events)).decode(), _packed(state)),
        )
        self._file.write("UPDATE story SET head = ?, tip = ?", step_id, step_id)
        return Step(step_id, move.seat, label, sealed, tuple(state.cast.seats), tuple(events))

    def write_state(self, position: int, state: GameState) -> None:
        step_id = self._line[position]
        self._file.write("UPDATE steps SET state = ? WHERE id = ?", _packed(state), step_id)

    def write_head(self, position: int, cut: bool) -> None:
        """Move the head, and drop what lies ahead if `cut`. Call `go_to` afterwards."""
        head = self._line[position]
        self._file.write(
            "UPDATE story SET head = ?, tip = ?", head, head if cut else self._line[-1]
        )

    def advance(self, step: Step) -> None:
        self.position += 1
        self._line[self.position :] = [step.id]
        self._known[step.id] = step

    def go_to(self, position: int, cut: bool) -> None:
        self.position = position
        if cut:
            del self._line[position + 1 :]


def _packed(state: GameState) -> bytes:
    return zlib.compress(state.model_dump_json().encode(), 1)
