"""What the room needs of the app around it."""

from contextlib import AbstractContextManager
from typing import Protocol

from coldopen.engine.inputs import Values
from coldopen.story.story import Story
from coldopen.words import Who


class Table(Protocol):
    """The open story, behind the same door that the laptop's own moves go through."""

    story: Story
    moving: bool

    @property
    def paused(self) -> bool: ...
    def play(self, who: Who, offer_id: str, values: Values, token: str, /) -> None: ...
    def undo(self) -> None: ...
    def narrate(self, who: Who, text: str, /, *, draft: str, receipt: str) -> None: ...
    def pause(self) -> None: ...
    def saving(self) -> AbstractContextManager[None]: ...


class Line(Protocol):
    """One open connection to a phone."""

    device: str
    """Its network address."""

    def send(self, text: str, topic: str | None = None) -> None:
        """Never waits. An unsent message on the same topic is dropped for this one."""
