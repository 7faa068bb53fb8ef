"""The phones in the room: who may join, what each is sent, and where their messages go.

Everything here runs on the story's own thread, so phones' moves queue up with the laptop's.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError, InvalidInput, StaleMove
from coldopen.remote import messages
from coldopen.remote.code import JoinCode
from coldopen.remote.screens import Screens, encode, place_of
from coldopen.remote.seat_book import SeatBook, digest
from coldopen.remote.seated import Seated
from coldopen.remote.seats import Seats
from coldopen.remote.table import Line, Table

_SCENES_AT_FIRST = 2
_SCENES_MORE = 8

State = Literal["laptop", "bot", "connected", "away"]


@dataclass(frozen=True)
class Request:
    """A phone that is asking for a seat. It shows the same number as the laptop."""

    number: int
    seat: int
    person: Person
    name: str


@dataclass(frozen=True)
class Place:
    seat: int
    name: str
    state: State
    free: bool
    """A phone may ask for it."""


@dataclass(eq=False)
class _Phone:
    line: Line
    key: str | None = None
    """The digest of its token."""
    greeted: bool = False
    knows_code: bool = False
    request: Request | None = None
    declined: bool = False
    place: str | None = None
    scenes: int = _SCENES_AT_FIRST
    sent: dict[str, str] = field(default_factory=dict)

    def show(self, topic: str, text: str) -> None:
        """Only news is sent, so that nobody can tell when another seat does something secret."""
        if self.sent.get(topic) != text:
            self.sent[topic] = text
            self.line.send(text, topic)


class _Game:
    def __init__(self, table: Table, seats: Seats) -> None:
        self.table, self.story, self.seats = table, table.story, seats
        self.seated = Seated(table)
        self.head = self.story.steps.head.id
        self.revealing = table.moving
        """The table is still showing a result, which phones must not give away."""


class Room:
    def __init__(self, book: SeatBook, on_change: Callable[[], None]) -> None:
        """`on_change` is called when `places` or `requests` differ."""
        self.code = JoinCode()
        self.places: list[Place] = []
        self.requests: list[Request] = []
        self.visited = False
        """Some phone has got through."""
        self._book = book
        self._on_change = on_change
        self._phones: dict[Line, _Phone] = {}
        self._game: _Game | None = None
        self._following: dict[str, str] = {}
        self._seen: set[str] = set()

    def attach(self, table: Table | None) -> None:
        """The last story is not read here: it may be closed already."""
        if self._game:
            self._following = self._game.seats.by_name
        self._game = None
        if table:
            self._game = _Game(table, Seats(table.story, self._book, self._following, self._seen))
        for phone in self._phones.values():
            phone.request = None
        self.refresh()

    def switch_off(self) -> None:
        if self._game:
            self._game.seats.switch_off()

    def changed(self) -> None:
        if game := self._game:
            head = game.story.steps.head
            game.revealing |= head.sealed and head.id != game.head
            game.head = head.id
            self.refresh()

    def settled(self) -> None:
        if self._game and self._game.revealing:
            self._game.revealing = False
            self.refresh()

    def approve(self, request: Request) -> None:
        if self._game and (phone := self._asking(request)):
            token = self._game.seats.give(request.seat, phone.key)
            phone.key = digest(token)
            phone.line.send(encode("token", token=token))
            self.refresh()

    def decline(self, request: Request) -> None:
        if phone := self._asking(request):
            phone.request, phone.declined = None, True
            self.refresh()

    def release(self, seat: int) -> None:
        if self._game and seat in self._game.story.state.seats:
            self._game.seats.release(seat)
            self.refresh()

    def opened(self, line: Line) -> None:
        self._phones[line] = _Phone(line)
        if not self.visited:
            self.visited = True
            self._on_change()

    def closed(self, line: Line) -> None:
        self._phones.pop(line, None)
        self.refresh([])

    def received(self, line: Line, message: messages.Message) -> None:
        phone = self._phones[line]
        answer: dict[str, object] = {"error": "Something went wrong on the laptop."}
        try:
            answer = self._handle(phone, message) or {}
        except ColdOpenError as error:
            answer = {"error": str(error), "stale": isinstance(error, StaleMove)}
        finally:
            if answer or message.id is not None:
                line.send(messages.reply(message.id, **answer))

    def refresh(self, phones: list[_Phone] | None = None) -> None:
        """`phones` narrows which of the seated ones have their screens worked out again."""
        game = self._game
        if game:
            game.seats.review()
        screens = game and Screens(game.story)
        seats = {line: self._seat_of(phone) for line, phone in self._phones.items()}
        for line, phone in self._phones.items():
            if game and screens and phone.key and (seat := seats[line]) is not None:
                self._seen.add(phone.key)
                if phones is None or phone in phones:
                    self._show_table(phone, seat, game, screens)
        for line, phone in self._phones.items():
            if seats[line] is None and phone.greeted:
                self._show_door(phone)
        self._take_stock(set(seats.values()))

    def _handle(self, phone: _Phone, message: messages.Message) -> dict[str, object] | None:
        match message:
            case messages.Seated():
                return self._from_seat(phone, message)
            case messages.Hello():
                phone.key = digest(message.token) if message.token else None
            case messages.Code():
                self.code.check(message.code, phone.line.device)
                phone.knows_code = True
            case messages.Ask():
                phone.request, phone.declined = self._request(phone, message.seat), False
        phone.greeted = True
        self.refresh([phone])
        return None

    def _from_seat(self, phone: _Phone, message: messages.Seated) -> dict[str, object] | None:
        game, seat = self._game, self._seat_of(phone)
        if not game or seat is None or message.place != place_of(game.story, seat):
            raise InvalidInput("This phone does not have that seat.")
        match message:
            case messages.Move(type="play"):
                game.seated.play(seat, message)
                if message.for_table:  # only now is it known who may take it back
                    self.refresh([phone])
            case messages.Move() if game.revealing:
                raise InvalidInput("Watch the table.")
            case messages.Move():
                return {"preview": game.seated.preview(seat, message).model_dump(mode="json")}
            case messages.Undo():
                game.seated.undo(seat, message.token)
            case messages.Narrate():
                game.seated.narrate(seat, message.text, message.receipt)
            case messages.SaveDraft():
                game.seated.save_draft(seat, message.text)
            case messages.Simple(type="pause"):
                game.table.pause()
            case messages.Simple(type="leave"):
                self.release(seat)
            case messages.Simple(type="earlier"):
                phone.scenes += _SCENES_MORE
                self.refresh([phone])
        return None

    def _request(self, phone: _Phone, seat: int | None) -> Request | None:
        if seat is None:
            return None
        if not phone.knows_code:
            raise InvalidInput("Give the join code first.")
        if self._seat_of(phone) is not None:
            raise InvalidInput("This phone has a seat already.")
        if not self._game or not self._game.seats.is_free(seat):
            raise InvalidInput("That seat is not free.")
        unused = sorted(set(range(10, 100)) - {request.number for request in self.requests})
        if not unused:
            raise InvalidInput("Too many phones are waiting. Try again in a moment.")
        story = self._game.story
        person = story.state.cast.seats[seat]
        return Request(secrets.choice(unused), seat, person, story.players[seat])

    def _asking(self, request: Request) -> _Phone | None:
        return next((phone for phone in self._phones.values() if phone.request == request), None)

    def _seat_of(self, phone: _Phone) -> int | None:
        return self._game.seats.seat_of(phone.key) if self._game else None

    def _show_table(self, phone: _Phone, seat: int, game: _Game, screens: Screens) -> None:
        phone.request = None
        if (place := place_of(game.story, seat)) != phone.place:
            phone.place, phone.scenes, phone.sent = place, _SCENES_AT_FIRST, {}
            phone.show("seated", encode("seated", place=place, draft=game.seated.draft(seat)))
        if not game.revealing:
            phone.show("screen", screens.table(seat, game.seated.undo_token(seat)))
            phone.show("journal", screens.journal(phone.scenes))
        phone.show("status", encode("status", paused=game.table.paused, revealing=game.revealing))

    def _show_door(self, phone: _Phone) -> None:
        game, request = self._game, phone.request
        phone.place = None
        if game and request and not self._stands(request, game):
            request = phone.request = None
        if not game:
            screen = encode("screen", screen="idle")
        elif not phone.knows_code:
            screen = encode("screen", screen="code")
        elif request:
            screen = encode("screen", screen="asking", name=request.name, number=request.number)
        else:
            names = enumerate(game.story.players)
            seats = [{"name": name, "free": game.seats.is_free(seat)} for seat, name in names]
            screen = encode("screen", screen="seats", seats=seats, declined=phone.declined)
        phone.show("screen", screen)

    @staticmethod
    def _stands(request: Request, game: _Game) -> bool:
        people = game.story.state.cast.seats
        return game.seats.is_free(request.seat) and people[request.seat] == request.person

    def _take_stock(self, connected: set[int | None]) -> None:
        places = []
        if game := self._game:
            for seat, name in enumerate(game.story.players):
                state: State = "bot" if seat in game.story.bots else "laptop"
                if game.seats.has_phone(seat):
                    state = "connected" if seat in connected else "away"
                places.append(Place(seat, name, state, game.seats.is_free(seat)))
        requests = [phone.request for phone in self._phones.values() if phone.request]
        if (places, requests) != (self.places, self.requests):
            self.places, self.requests = places, requests
            self._on_change()
