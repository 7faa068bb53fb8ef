"""Watch every write, and say when saving stops working or works again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from coldopen.errors import SaveFailed
from coldopen.service.changes import Change
from coldopen.storage.story_row import StoryRow
from coldopen.story.story import Story

Listener = Callable[[Change], None]


class Writer:
    def __init__(self, story: Story) -> None:
        self.listeners: list[Listener] = []
        self.problem = ""
        """Why the last write failed, until one succeeds."""
        self._row = StoryRow(story.file)

    def announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)

    @contextmanager
    def saving(self) -> Iterator[None]:
        revision = self._row.revision
        try:
            yield
        except SaveFailed as error:
            self.report(str(error))
            raise
        if self.problem and revision != self._row.revision:
            self.report("")

    @contextmanager
    def journal(self) -> Iterator[None]:
        """A write that changes the journal and nothing else."""
        with self.saving():
            yield
        self.announce(Change("journal"))

    def report(self, problem: str) -> None:
        self.problem = problem
        self.announce(Change("saving"))
