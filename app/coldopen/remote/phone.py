"""What the room knows of one open page."""

from dataclasses import dataclass, field
from typing import Protocol

from coldopen.engine.state import Person
from coldopen.story.recap import Recap

SCENES_AT_FIRST = 2


class Connection(Protocol):
    device: str
    """Its network address."""

    def send(self, text: str, topic: str | None = None) -> None:
        """Never waits. An unsent message on the same topic is dropped for this one."""


@dataclass(frozen=True)
class SeatRequest:
    """A phone that is asking for a seat. It shows the same number as the laptop."""

    number: int
    seat: int
    person: Person
    name: str
    replaces: bool = False
    """Another phone has the seat, and is away."""


@dataclass(eq=False)
class Phone:
    connection: Connection
    token_digest: str | None = None
    greeted: bool = False
    knows_code: bool = False
    request: SeatRequest | None = None
    declined: bool = False
    forestalled: bool = False
    """Another phone got the seat, or came back to it, while this one was asking."""
    seat_key: str | None = None
    """The seat that it was last shown."""
    scenes: int = SCENES_AT_FIRST
    reading: tuple[str, str] | None = None
    """A seat’s key, and the oldest scene that must not be taken from under its reader."""
    recap: Recap | None = None
    """The one that it was given, and may still be showing."""
    sent: dict[str, str] = field(default_factory=dict)

    def show(self, topic: str, text: str) -> None:
        """Only news is sent, so that nobody can tell when another seat does something secret."""
        if self.sent.get(topic) != text:
            self.sent[topic] = text
            self.connection.send(text, topic)

    def sit(self, seat_key: str) -> None:
        self.request = None
        if seat_key != self.seat_key:
            self.seat_key, self.scenes, self.sent = seat_key, SCENES_AT_FIRST, {}
