"""Browsers that stand in for the table display: which may watch, and what each is told.

A television holds no seat and is sent only pictures, so nothing here can reach the story.
Everything runs on the story's own thread.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from coldopen.errors import InvalidInput
from coldopen.remote.joining import JoinCode
from coldopen.remote.link import Connection, Parcel
from coldopen.remote.messages import JoinTelevision, Watch
from coldopen.remote.screens import encode
from coldopen.remote.seats import SeatBook, digest

TELEVISIONS = 8
_DARK = "dark"


class Patch(NamedTuple):
    """The parts of a picture that a television lacks."""

    jpeg: bytes
    strips: list[list[int]]
    """Each has its x and y in the JPEG, its x and y in the picture, its width and its height."""


class Picture(Protocol):
    id: str

    def patch(self, seen: str) -> Patch:
        """What makes this of the picture with that id, or all of it if that is not known.

        Called off the story's thread, since it may be slow.
        """


@dataclass(frozen=True)
class TelevisionRequest:
    """A television that is asking to be the display. It shows the same number as the laptop."""

    number: int


@dataclass(frozen=True)
class TelevisionStatus:
    number: int
    connected: bool


class Televisions:
    def __init__(self, code: JoinCode, book: SeatBook, on_change: Callable[[], None]) -> None:
        """`on_change` is called when `statuses` or `requests` differ."""
        self.on_waiting: Callable[[], None] = lambda: None
        """Called when a television is ready for another picture."""
        self._code, self._book, self._on_change = code, book, on_change
        self._approved = book.televisions
        self._asking: dict[Connection, TelevisionRequest] = {}
        self._watching: dict[Connection, str] = {}
        """The digest of each one's token."""
        self._ready: dict[Connection, str] = {}
        """Those that want the next picture, and the id of the last that each drew."""
        self._picture: Picture | None = None

    @property
    def requests(self) -> list[TelevisionRequest]:
        return list(self._asking.values())

    @property
    def statuses(self) -> list[TelevisionStatus]:
        here = self._watching.values()
        numbered = sorted((number, held in here) for held, number in self._approved.items())
        return [TelevisionStatus(*each) for each in numbered]

    @property
    def watching(self) -> bool:
        return bool(self._watching)

    @property
    def waiting(self) -> bool:
        """Some television has shown the last picture, and wants the next."""
        return bool(self._ready)

    def show(self, picture: Picture | None) -> None:
        """Only the newest is kept, so a slow television skips pictures and delays nobody."""
        self._picture = picture
        for connection, seen in list(self._ready.items()):
            if seen == (picture.id if picture else _DARK):
                continue
            del self._ready[connection]
            if picture:
                connection.send_when_made(partial(_packed, picture, seen), "picture")
            else:
                connection.send(encode("dark", id=_DARK), "picture")

    def approve(self, request: TelevisionRequest) -> None:
        if connection := self._answered(request):
            if len(self._approved) >= TELEVISIONS:  # the one that has been away longest makes room
                self._forget(min(self._approved, key=lambda held: held in self._watching.values()))
            token = secrets.token_urlsafe(32)
            self._approved[digest(token)] = request.number
            self._book.save()
            connection.send(encode("token", token=token))
            self._on_change()

    def decline(self, request: TelevisionRequest) -> None:
        if connection := self._answered(request):
            connection.send(encode("declined"))
            self._on_change()

    def release(self, number: int) -> None:
        if held := next((held for held, n in self._approved.items() if n == number), None):
            self._forget(held)
            self._book.save()
            self._on_change()

    def received(self, connection: Connection, message: JoinTelevision | Watch) -> None:
        if isinstance(message, JoinTelevision):
            self._join(connection, message.code)
        elif (held := digest(message.token)) in self._approved:
            self._watch(connection, held, message.seen)
        else:
            connection.send(encode("released"), "picture")

    def closed(self, connection: Connection) -> None:
        self._ready.pop(connection, None)
        if held := self._watching.pop(connection, None):
            self._approved[held] = self._approved.pop(held)  # so they stand in the order they left
        if self._asking.pop(connection, None) or held:
            self._on_change()

    def _join(self, connection: Connection, code: str) -> None:
        self._code.check(code, connection.device)
        if connection not in self._asking:
            if len(self._asking) >= TELEVISIONS:
                raise InvalidInput("Too many televisions are waiting. Try again in a moment.")
            used = {*self._approved.values(), *(request.number for request in self.requests)}
            number = secrets.choice(sorted(set(range(10, 100)) - used))
            self._asking[connection] = TelevisionRequest(number)
        connection.send(encode("asking", number=self._asking[connection].number))
        self._on_change()

    def _watch(self, connection: Connection, held: str, seen: str) -> None:
        self._ready[connection] = seen
        if self._watching.get(connection) != held:
            self._watching[connection] = held
            self._on_change()
        self.show(self._picture)
        if connection in self._ready:
            self.on_waiting()

    def _answered(self, request: TelevisionRequest) -> Connection | None:
        """Whose it was, unless it is too late."""
        connection = next((c for c, asked in self._asking.items() if asked == request), None)
        if connection:
            del self._asking[connection]
        return connection

    def _forget(self, held: str) -> None:
        del self._approved[held]
        for connection in [c for c, theirs in self._watching.items() if theirs == held]:
            del self._watching[connection]
            # One that is still drawing hears of it when it asks for the next.
            if self._ready.pop(connection, None) is not None:
                connection.send(encode("released"), "picture")


def _packed(picture: Picture, seen: str) -> Parcel:
    jpeg, strips = picture.patch(seen)
    return encode("picture", id=picture.id, strips=strips, attached=len(jpeg)), jpeg
