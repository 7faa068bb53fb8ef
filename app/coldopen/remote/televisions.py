"""Browsers that stand in for the table display: which may watch, and what each is told.

A television holds no seat and is sent only pictures, so nothing here can reach the story.
Everything runs on the story's own thread.
"""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from coldopen.errors import InvalidInput
from coldopen.remote.code import JoinCode
from coldopen.remote.limits import TELEVISIONS, Clock
from coldopen.remote.seat_book import SeatBook, digest

ABSENCE_SECONDS = 5.0
"""How long a television may go without asking for anything before it is out of touch."""

News = dict[str, object]
_UNKNOWN: News = {"id": "unknown", "state": "unknown"}
_DARK: News = {"id": "dark", "state": "dark"}


class Patch(NamedTuple):
    """The parts of a picture that a television lacks."""

    jpeg: str
    """In base 64."""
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


@dataclass(frozen=True, eq=False)
class Poll:
    """A television's question, which is left unanswered until there is something new."""

    token: str
    seen: str
    """The `id` of the last news that it had."""
    answer: Callable[[News | Picture], None]


@dataclass(eq=False)
class _Television:
    number: int
    state: Literal["asking", "declined", "approved"]
    polls: set[Poll] = field(default_factory=set)
    heard: float | None = None


class Televisions:
    def __init__(
        self,
        code: JoinCode,
        book: SeatBook,
        on_change: Callable[[], None],
        clock: Clock = time.perf_counter,  # on Windows, `monotonic` moves in steps of 16 ms
    ) -> None:
        """`on_change` is called when `statuses` or `requests` differ."""
        self.requests: list[TelevisionRequest] = []
        self.on_waiting: Callable[[], None] = lambda: None
        """Called when a television is ready for another picture."""
        self._code, self._book, self._on_change, self._clock = code, book, on_change, clock
        self._all = {held: _Television(n, "approved") for held, n in book.televisions.items()}
        self._picture: Picture | None = None
        self.statuses = self._statuses()

    @property
    def watching(self) -> bool:
        return any(status.connected for status in self.statuses)

    @property
    def waiting(self) -> bool:
        """Some television has shown the last picture, and wants the next."""
        return any(one.polls for one in self._all.values() if one.state == "approved")

    def show(self, picture: Picture | None) -> None:
        """Only the newest is kept, so a slow television skips pictures and delays nobody."""
        self._picture = picture
        self.review()

    def approve(self, request: TelevisionRequest) -> None:
        if one := self._numbered(request.number, "asking"):
            approved = [other for other in self._all.values() if other.state == "approved"]
            if len(approved) >= TELEVISIONS:  # the one that has been silent longest makes room
                self._forget(min(approved, key=self._last_heard))
            one.state = "approved"
            self._save()

    def decline(self, request: TelevisionRequest) -> None:
        if one := self._numbered(request.number, "asking"):
            one.state = "declined"
            self.review()

    def release(self, number: int) -> None:
        if one := self._numbered(number, "approved"):
            self._forget(one)
            self._save()

    def join(self, code: str, device: str) -> str:
        """A token, which is worth nothing until the laptop approves."""
        self._code.check(code, device)
        self.review()
        if sum(one.state != "approved" for one in self._all.values()) >= TELEVISIONS:
            raise InvalidInput("Too many televisions are waiting. Try again in a moment.")
        unused = sorted(set(range(10, 100)) - {one.number for one in self._all.values()})
        token = secrets.token_urlsafe(32)
        self._all[digest(token)] = _Television(
            secrets.choice(unused), "asking", heard=self._clock()
        )
        self.review()
        return token

    def polled(self, poll: Poll) -> None:
        if one := self._all.get(digest(poll.token)):
            one.polls.add(poll)
            self.review()
            if one.polls and one.state == "approved":
                self.on_waiting()
        else:
            poll.answer(_UNKNOWN)

    def hung_up(self, poll: Poll) -> None:
        if (one := self._all.get(digest(poll.token))) and poll in one.polls:
            one.polls.remove(poll)
            one.heard = self._clock()

    def review(self) -> None:
        """Answer whoever has news, and note who has gone."""
        for one in list(self._all.values()):
            news = self._news(one)
            latest = news["id"] if isinstance(news, dict) else news.id
            for poll in [poll for poll in one.polls if poll.seen != latest]:
                self.hung_up(poll)
                poll.answer(news)
            if one.state != "approved" and not self._in_touch(one):
                self._forget(one)
        asking = [one for one in self._all.values() if one.state == "asking"]
        statuses, requests = self._statuses(), [TelevisionRequest(one.number) for one in asking]
        if (statuses, requests) != (self.statuses, self.requests):
            self.statuses, self.requests = statuses, requests
            self._on_change()

    def _news(self, one: _Television) -> News | Picture:
        if one.state != "approved":
            return {"id": one.state, "state": one.state, "number": one.number}
        return self._picture or _DARK

    def _statuses(self) -> list[TelevisionStatus]:
        approved = (one for one in self._all.values() if one.state == "approved")
        return [TelevisionStatus(one.number, self._in_touch(one)) for one in approved]

    def _last_heard(self, one: _Television) -> float:
        if one.polls:
            return self._clock()
        return float("-inf") if one.heard is None else one.heard

    def _in_touch(self, one: _Television) -> bool:
        return self._clock() - self._last_heard(one) < ABSENCE_SECONDS

    def _numbered(self, number: int, state: str) -> _Television | None:
        return next((t for t in self._all.values() if (t.number, t.state) == (number, state)), None)

    def _forget(self, one: _Television) -> None:
        self._all = {held: other for held, other in self._all.items() if other is not one}
        for poll in one.polls:
            poll.answer(_UNKNOWN)

    def _save(self) -> None:
        approved = {held: one.number for held, one in self._all.items() if one.state == "approved"}
        self._book.televisions = approved
        self._book.save()
        self.review()
