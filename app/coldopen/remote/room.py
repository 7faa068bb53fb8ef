"""The phones in the room: who may join, what each is sent, and where their messages go.

Everything here runs on the story's own thread, so phones' moves queue up with the laptop's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from coldopen.errors import ColdOpenError, InvalidInput
from coldopen.remote import messages
from coldopen.remote.case_files import CaseFiles
from coldopen.remote.help_topics import help_topics
from coldopen.remote.joining import JoinCode, Lobby
from coldopen.remote.link import Connection
from coldopen.remote.phone import Phone, SeatRequest, let_go, show_microphone, talk
from coldopen.remote.pictures import PhonePictures
from coldopen.remote.screens import Screens, encode, seat_key
from coldopen.remote.seat_actions import Answer, LastStory, SeatActions
from coldopen.remote.seats import SeatBook, Seats, digest
from coldopen.remote.televisions import Televisions
from coldopen.service import Change, StoryService, phone_of

_SCENES_MORE = 8

SeatState = Literal["laptop", "bot", "connected", "away", "waiting"]


@dataclass(frozen=True)
class SeatStatus:
    seat: int
    name: str
    state: SeatState
    free: bool
    """It has no phone that is expected back."""


class _OpenStory:
    def __init__(
        self, service: StoryService, seats: Seats, lobby: Lobby, moving: Callable[[], bool]
    ) -> None:
        self.service, self.seats, self.lobby, self.moving = service, seats, lobby, moving
        self.actions, self.pictures = SeatActions(service), PhonePictures(service)
        self.revealing = moving()
        """The table is still showing a result, which phones must not give away."""


class Room:
    def __init__(self, book: SeatBook, on_change: Callable[[], None]) -> None:
        """`on_change` is called when `statuses` or `requests` differ."""
        self.code = JoinCode()
        self.case_files = CaseFiles()
        self.televisions = Televisions(self.code, book, on_change)
        self.statuses: list[SeatStatus] = []
        self.requests: list[SeatRequest] = []
        self.visited = False
        """Some page has got through."""
        self._colours = encode("colours", four_colours=False, high_contrast=False)
        self._book = book
        self._on_change = on_change
        self._phones: dict[Connection, Phone] = {}
        self._current: _OpenStory | None = None
        self._last: LastStory | None = None
        self._following: dict[str, str] = {}
        self._seen: set[str] = set()
        self._busy = False
        """A move may be under way, and a newcomer's must not come in the middle of it."""

    def attach(
        self, service: StoryService | None, moving: Callable[[], bool] = lambda: False
    ) -> None:
        """`moving` says whether the laptop's table is in motion. Call `settled` when it stops.

        The last story is not read here: it may be closed already.
        """
        if self._current:
            self._following = self._current.seats.by_name
            self._last = LastStory(self._current.service, self._current.seats.phones)
            self._current.service.unlisten(self._changed)
            for phone in self._phones.values():
                let_go(self._current.service, phone)
        self._current = None
        if service:
            if self._last and self._last.uuid == service.story.uuid:
                self._last = None
            seats = Seats(service, self._book, self._following, self._seen)
            lobby = Lobby(service, seats, self._phones.values())
            self._current = _OpenStory(service, seats, lobby, moving)
            service.listen(self._changed)
        for phone in self._phones.values():
            phone.request, phone.forestalled = None, False
        self.refresh()

    def switch_off(self) -> None:
        if self._current:
            self._current.seats.switch_off()

    def set_colours(self, four_colours: bool, high_contrast: bool) -> None:
        self._colours = encode("colours", four_colours=four_colours, high_contrast=high_contrast)
        self.refresh([])

    def settled(self) -> None:
        if self._current and self._current.revealing:
            self._current.revealing = False
            self.refresh()
        self._seat_newcomers()

    def approve(self, request: SeatRequest) -> None:
        if not ((current := self._current) and (phone := self._asking(request))):
            return
        if request.replaces and request.seat is not None:
            current.seats.release(request.seat)
        token = current.seats.new_token(phone.token_digest)
        phone.token_digest, phone.request = digest(token), None
        self._seen.add(phone.token_digest)
        phone.connection.send(encode("token", token=token))
        if request.seat is None:
            current.seats.expect(phone.token_digest, request.name)
            self._seat_newcomers(asked=True)
        else:
            current.seats.give(request.seat, phone.token_digest)
        self.refresh()

    def _seat_newcomers(self, asked: bool = False) -> None:
        """Not unasked while steps are being undone, which a new one would get in the way of."""
        current = self._current
        if not current or self._busy or current.moving():
            return
        self._busy = True
        try:
            if (asked or not current.service.can_redo) and current.lobby.seat_newcomers():
                self.refresh()
        finally:
            self._busy = False

    def decline(self, request: SeatRequest) -> None:
        if phone := self._asking(request):
            phone.request, phone.declined = None, True
            self.refresh()

    def release(self, seat: int) -> None:
        """Past the last seat are those of the newcomers who wait."""
        if not (current := self._current):
            return
        queue = dict(enumerate(current.seats.waiting, len(current.service.seats)))
        if seat in current.service.seats:
            current.seats.release(seat)
        else:
            current.seats.stop_expecting(queue.get(seat))
        self.refresh()

    def opened(self, connection: Connection) -> None:
        self._phones[connection] = Phone(connection)
        if not self.visited:
            self.visited = True
            self._on_change()

    def closed(self, connection: Connection) -> None:
        self.televisions.closed(connection)
        if (phone := self._phones.pop(connection, None)) and self._current:
            let_go(self._current.service, phone)
            if (seat := self._seat_of(phone)) is not None:
                self._current.service.boards.write_drafts(seat)
        self.refresh([])

    def received(self, connection: Connection, message: messages.Message) -> None:
        phone = self._phones[connection]
        answer: Answer = {"error": "Something went wrong on the laptop."}
        self._busy = True
        try:
            answer = self._handle(phone, message)
        except ColdOpenError as error:
            answer = {"error": str(error)}
        finally:
            self._busy = False
            if answer or message.id is not None:
                connection.send(messages.reply(message.id, **answer))
        self._seat_newcomers()

    def refresh(self, phones: list[Phone] | None = None) -> None:
        """`phones` narrows which of the seated ones have their screens worked out again."""
        if current := self._current:
            current.seats.review()
        seats = {phone: self._seat_of(phone) for phone in self._phones.values()}
        screens = current and Screens(current.service)
        for phone, seat in seats.items():
            if current and screens and phone.token_digest and seat is not None:
                self._seen.add(phone.token_digest)
                if phones is None or phone in phones:
                    with phone.connection.together():
                        self._show_table(phone, seat, current, screens)
        for phone, seat in seats.items():
            if seat is None and phone.greeted:
                self._show_joining(phone)
                if current:
                    let_go(current.service, phone)
            if phone.greeted and (seat is None or phones is None or phone in phones):
                self._show_unsent(phone, seat)
            show_microphone(current.service if current else None, phone)
            if seat is not None or phone.knows_code:
                phone.show("colours", self._colours)
        self._update_statuses(set(seats.values()))

    def _changed(self, change: Change) -> None:
        current = self._current
        if not current or change.kind == "saving":
            return
        if change.kind == "microphone":
            for phone in self._phones.values():
                show_microphone(current.service, phone)
            return
        if change.kind in ("draft", "journal", "strike"):
            seats = {phone: self._seat_of(phone) for phone in self._phones.values()}
            phones = [
                phone
                for phone, seat in seats.items()
                if seat is not None
                and (not change.key or current.service.is_open_to(change.key, seat))
            ]
            for phone in phones:
                phone.connection.send(encode("drafts changed"), "drafts changed")
                if change.kind == "draft":
                    self._show_box(phone, change.key, current)
            if change.kind == "draft":
                return
        if change.kind == "strike" and self._last:
            self._last.read_again()
        if change.kind == "strike":
            self.case_files.strikes += 1
        if change.kind == "pause" and not current.service.paused:
            current.seats.note_pause_ended()
        current.revealing |= change.reveals and current.moving()
        self.refresh()
        if change.kind in ("forward", "pause"):
            self._seat_newcomers()

    def _handle(self, phone: Phone, message: messages.Message) -> Answer:
        match message:
            case messages.FromSeat():
                return self._from_seat(phone, message)
            case messages.JoinTelevision() | messages.Watch():
                self.televisions.received(phone.connection, message)
                return {}
            case messages.AskCaseFile():
                self.case_files.send(phone.connection, message)
                return {}
            case messages.Hello():
                phone.token_digest = digest(message.token) if message.token else None
                if message.seat_key and message.reading:
                    phone.reading = message.seat_key, message.reading
            case messages.Code():
                self.code.check(message.code, phone.connection.device, message.scanned)
                phone.knows_code = True
            case messages.Ask():
                phone.request = self._request(phone, message)
                if self._current:
                    self._current.lobby.forget(phone)
                phone.declined = phone.forestalled = False
        phone.greeted = True
        self.refresh([phone])
        return {}

    def _from_seat(self, phone: Phone, message: messages.FromSeat) -> Answer:
        current, seat, last = self._current, self._seat_of(phone), self._last
        if last and phone.token_digest and message.seat_key == last.key_of(phone.token_digest):
            answer = last.handle(phone.token_digest, message)
            self._show_unsent(phone, seat)
            return answer
        if not current or seat is None or message.seat_key != seat_key(current.service, seat):
            raise InvalidInput("This phone does not have that seat.")
        if isinstance(message, messages.AboutPictures):
            return current.pictures.handle(phone, seat, message)
        match message:
            case messages.Simple(type="pause"):
                # If the table has gone on since the tap, then it has had this pause.
                if not current.seats.pause_ended_within(message.age):
                    current.service.pause()
            case messages.Talk():
                talk(current.service, current.actions, phone, seat, message)
            case messages.Simple(type="stop talking"):
                let_go(current.service, phone)
            case messages.Simple(type="leave"):
                self.release(seat)
            case messages.Simple(type="help"):
                return {"topics": help_topics(current.service.story.game.id)}
            case messages.Reading():
                phone.reading = (message.seat_key, message.scene) if message.scene else None
            case messages.Simple(type="earlier"):
                phone.scenes += _SCENES_MORE
                self.refresh([phone])
            case messages.ShowForm() | messages.Simple(type="recap" | "figures"):
                if current.revealing:
                    return {"error": "Watch the table.", "retry": True}
                if message.type == "recap":
                    phone.recap = current.service.recaps.now
                return current.actions.handle(seat, message)
            case messages.Type() | messages.ReadBoxes():
                return current.actions.handle(seat, message)
            case messages.EditBoard() | messages.AddFigure() if current.revealing:
                return {"retry": True}  # the phone shows it as pending until it can have the board
            case _:
                try:
                    return current.actions.handle(seat, message)
                finally:  # its box may have changed, and who may take back the table's move
                    self.refresh([phone])
        return {}

    def _request(self, phone: Phone, ask: messages.Ask) -> SeatRequest | None:
        if ask.seat is None and ask.name is None:
            return None
        if not phone.knows_code:
            raise InvalidInput("Give the join code first.")
        if not self._current:
            raise InvalidInput("That seat is not free.")
        if ask.seat is None:
            return self._current.lobby.request_new_seat(phone, ask.name or "")
        return self._current.lobby.request(phone, ask.seat)

    def _asking(self, request: SeatRequest) -> Phone | None:
        return next((phone for phone in self._phones.values() if phone.request == request), None)

    def _seat_of(self, phone: Phone) -> int | None:
        return self._current.seats.seat_of(phone.token_digest) if self._current else None

    def _show_table(self, phone: Phone, seat: int, current: _OpenStory, screens: Screens) -> None:
        service, revealing = current.service, current.revealing
        phone.sit(seat_key(service, seat))
        phone.show("seated", encode("seated", key=phone.seat_key))
        phone.show("box", screens.box(seat, with_scene=not revealing))
        if not revealing:
            phone.show("kinds", screens.KINDS)
            phone.show("setting", screens.setting)
            phone.show("board", screens.board(seat))
            phone.show("screen", screens.table(seat, current.actions.undo_token(seat)))
            if phone.reading and phone.reading[0] == phone.seat_key:
                phone.scenes = screens.depth_to(phone.reading[1], phone.scenes)
            phone.show("journal", screens.journal(phone.scenes))
            if phone.recap and phone.recap != service.recaps.now:
                phone.recap = None
                phone.connection.send(encode("recap changed"), "recap changed")
            offer = self.case_files.offer(service.story)
            phone.show("case file", encode("case file", offer=offer))
        current.pictures.show(phone, seat)
        phone.show("status", encode("status", paused=service.paused, revealing=revealing))

    def _show_box(self, phone: Phone, key: str, current: _OpenStory) -> None:
        """This happens at every edit, so it works out no more than an edit can change."""
        if (seat := self._seat_of(phone)) is not None and phone.seat_key:
            screens = Screens(current.service)
            phone.show("box", screens.box(seat, with_scene=not current.revealing))
            if (place := key.removeprefix(f"board/{seat}/")) != key:
                phone.connection.send(screens.cell(seat, place), key)
            self._show_unsent(phone, seat)

    def _show_unsent(self, phone: Phone, seat: int | None) -> None:
        """Not during a reveal, since it shows that a move has gone."""
        current, last = self._current, self._last
        if current and current.revealing:
            return
        last_key = last.key_of(phone.token_digest) if last else ""
        drafts = {last_key: last.unsent(phone.token_digest)} if last and last_key else {}
        if current and seat is not None:
            service = current.service
            drafts[seat_key(service, seat)] = service.unsent(phone_of(service.people[seat]))
        if drafts or "unsent" in phone.sent:
            phone.show("unsent", encode("unsent", drafts=drafts, last_key=last_key))

    def _show_joining(self, phone: Phone) -> None:
        phone.seat_key = None
        if current := self._current:
            current.lobby.review(phone)
            phone.show("screen", current.lobby.screen(phone))
        else:
            phone.show("screen", encode("screen", screen="idle"))

    def _update_statuses(self, connected: set[int | None]) -> None:
        statuses = []
        if current := self._current:
            for seat, name in enumerate(current.service.story.players):
                state: SeatState = "bot" if seat in current.service.story.bots else "laptop"
                if current.seats.has_phone(seat):
                    state = "connected" if seat in connected else "away"
                statuses.append(SeatStatus(seat, name, state, current.seats.is_free(seat)))
            queue = enumerate(current.seats.waiting.values(), len(statuses))
            statuses += [SeatStatus(seat, name, "waiting", False) for seat, name in queue]
        requests = [phone.request for phone in self._phones.values() if phone.request]
        if (statuses, requests) != (self.statuses, self.requests):
            self.statuses, self.requests = statuses, requests
            self._on_change()
