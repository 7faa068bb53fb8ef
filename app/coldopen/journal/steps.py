"""The steps of a story.

Steps form a tree, because an undone step stays in the file with its prose. The line runs from the
first step to the tip; the head is how far along it the table is.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from coldopen.engine.events import Event, SceneOpened, Sentences, dump_events, load_events
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.state import GameState, Person
from coldopen.storage.file import StoryFile
from coldopen.storage.steps import StepRow, StepRows
from coldopen.words import Who


@dataclass(frozen=True)
class Step:
    id: int
    seat: Who
    label: str
    sealed: bool
    seats: tuple[Person, ...]
    events: tuple[Event, ...]
    forced: bool
    """The step before it left only this answer, and the two are undone together."""
    lead_in: bool
    """It only got a telling ready. See `Rules.lead_in_moves`."""


class Steps:
    def __init__(self, file: StoryFile, sentences: Sentences, lead_ins: Collection[str]) -> None:
        self._rows, self._sentences = StepRows(file), sentences
        self._lead_ins = lead_ins
        self._known: dict[int, Step] = {}
        self._line: list[int] = []
        self._off_line: list[int] = []
        self._openings: list[tuple[int, int, int]] = []
        self._searched = 0
        """How much of the line has been searched for them."""
        self.position = -1
        """The head's place on the line. The story's start is 0."""

    def load(self) -> None:
        head, last = self._rows.head_and_tip()
        parents = self._rows.parents()
        tip: int | None = last
        line = []
        while tip is not None:
            line.append(tip)
            tip = parents.pop(tip)  # popped, so that a damaged file cannot loop
        self._line, self._off_line = line[::-1], list(parents)
        self._openings, self._searched = [], 0
        self.position = self._line.index(head)

    def __getitem__(self, position: int) -> Step:
        return self._read(self._line[position])

    def _read(self, step_id: int) -> Step:
        if step_id not in self._known:
            row = self._rows.get(step_id)
            people, happened = tuple(row.seats), load_events(row.events, self._sentences)
            lead_in = self.is_lead_in(row.offer)
            self._known[step_id] = Step(
                step_id, row.seat, row.label, row.sealed, people, happened, row.forced, lead_in
            )
        return self._known[step_id]

    def is_lead_in(self, offer_id: str) -> bool:
        return offer_id.partition(":")[0] in self._lead_ins

    @property
    def head(self) -> Step:
        return self[self.position]

    @property
    def ahead(self) -> Step | None:
        """The step that redo would make."""
        return self[self.position + 1] if self.position + 1 < len(self._line) else None

    @property
    def newest_id(self) -> int:
        return self._rows.newest()

    def inputs_of(self, step: Step | None, seat: Who, offer_id: str) -> dict[str, Any]:
        """That step's values, if it is this move."""
        same = step and (step.seat, self._rows.get(step.id).offer) == (seat, offer_id)
        return self._rows.inputs(step.id) if step and same else {}

    def standing(self, step_id: int) -> Step | None:
        """That step, unless it has been undone. Ids rise along the line."""
        at = self.position_of(step_id)
        return self[at] if at <= self.position and self._line[at] == step_id else None

    def position_of(self, step_id: int) -> int:
        """Or that of the next on the line."""
        return bisect_left(self._line, step_id)

    def since(self, step_id: int) -> Iterator[Step]:
        """Those that stand, from the head back to the one with that id or the next after it."""
        first = bisect_left(self._line, step_id)
        return (self[at] for at in range(self.position, first - 1, -1))

    def mentioning(self, terms: Collection[str], first: int, last: int) -> list[int]:
        """The positions, between those, of every step with an event of such a key or kind.

        It may give others too. It reads no step, so a long story need not be read to find a few.
        """
        if first > last:
            return []
        ids = self._rows.mentioning(terms, self._line[first], self._line[last])
        return [at for step in ids if self._line[at := self.position_of(step)] == step]

    def openings(self, until: int) -> list[tuple[int, int, int]]:
        """Where scenes open, up to there: a step's position and id, and an event's index."""
        for position in self.mentioning(["scene"], self._searched, until):
            step = self[position]
            found = (n for n, event in enumerate(step.events) if isinstance(event, SceneOpened))
            self._openings += [(position, step.id, index) for index in found]
        self._searched = max(self._searched, until + 1)
        return self._openings[: bisect_left(self._openings, (until + 1,))]

    def undone(self, most: int) -> list[Step]:
        """The newest of the steps that were undone or rewound."""
        ids = sorted((*self._off_line, *self._line[self.position + 1 :]), reverse=True)
        return list(map(self._read, ids[:most]))

    def people(self) -> set[Person]:
        """Everyone who has had a seat."""
        return self._rows.people()

    def state_json(self, position: int) -> bytes:
        return self._rows.state(self._line[position])

    def write_step(
        self,
        move: MoveRequest,
        label: str,
        sealed: bool,
        events: Sequence[Event],
        state: GameState,
        forced: bool,
    ) -> Step:
        """Write a step after the head. Call `advance` once the transaction has gone through."""
        parent = self._line[self.position] if self._line else None
        seats, happened = tuple(state.cast.seats), tuple(events)
        written = dump_events(happened)
        row = StepRow(move.seat, move.offer_id, label, sealed, seats, written, forced)
        step_id = self._rows.add(parent, row, move.values, state.model_dump_json())
        self._rows.write_head_and_tip(step_id, step_id)
        lead_in = self.is_lead_in(move.offer_id)
        return Step(step_id, move.seat, label, sealed, seats, happened, forced, lead_in)

    def write_state(self, position: int, state: GameState) -> None:
        self._rows.write_state(self._line[position], state.model_dump_json())

    def write_head(self, position: int, cut: bool) -> None:
        """Move the head, and drop what lies ahead if `cut`. Call `go_to` afterwards."""
        head = self._line[position]
        self._rows.write_head_and_tip(head, head if cut else self._line[-1])

    def advance(self, step: Step) -> None:
        self._cut()
        self.position += 1
        self._line.append(step.id)
        self._known[step.id] = step

    def go_to(self, position: int, cut: bool) -> None:
        self.position = position
        if cut:
            self._cut()

    def _cut(self) -> None:
        self._off_line += self._line[self.position + 1 :]
        del self._line[self.position + 1 :]
        del self._openings[bisect_left(self._openings, (len(self._line),)) :]
        self._searched = min(self._searched, len(self._line))
