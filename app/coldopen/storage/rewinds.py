"""The table of rewinds, each of which leaves a line in the journal."""

from typing import NamedTuple

from coldopen.storage.file import StoryFile


class Rewind(NamedTuple):
    step: int
    """The newest step at the time."""
    steps_back: int
    fresh: bool


class Rewinds:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, rewind: Rewind) -> None:
        self._file.write("INSERT INTO rewinds (step, steps_back, fresh) VALUES (?, ?, ?)", *rewind)

    def between(self, first_step: int, before_step: float) -> list[Rewind]:
        query = "SELECT step, steps_back, fresh FROM rewinds WHERE step >= ? AND step < ?"
        return [Rewind(*row) for row in self._file.rows(query, first_step, before_step)]
