"""Watch every write, and tell listeners what has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from coldopen.errors import SaveFailed
from coldopen.storage.story_row import StoryRow
from coldopen.story.story import Story

Kind = Literal[
    "forward",
    "back",
    "secret",
    "journal",
    "strike",
    "pause",
    "saving",
    "draft",
    "microphone",
    "picture",
]


@dataclass(frozen=True)
class Change:
    kind: Kind
    """A move or a redo goes forward, and an undo or a rewind goes back.

    A secret aside is one that the room must not notice. "saving" means that writes have begun to
    fail, or work again. "draft" means that a box has other words, which may be a secret.
    "picture" means that one has been put on the display, or taken off.
    """
    reveals: bool = False
    """The step dealt, rolled or showed something, which the table should be first to tell."""
    chapter: str = ""
    """The title of the chapter that the step opened."""
    key: str = ""
    """Which box."""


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
