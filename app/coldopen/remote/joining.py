"""Joining: the code that shows a page is in the room, and the seats that a phone may ask for."""

import secrets
import time
from collections import defaultdict
from collections.abc import Collection

from coldopen.engine.offers import Offer
from coldopen.engine.seating import seats_a_newcomer
from coldopen.errors import InvalidInput, SaveFailed
from coldopen.remote.link import Clock, RateLimit
from coldopen.remote.phone import Phone, SeatRequest
from coldopen.remote.screens import encode
from coldopen.remote.seats import Seats
from coldopen.service import StoryService
from coldopen.service.presses import REACTION, Press
from coldopen.words import accept_name

GUESSES_A_MINUTE = 5
GUESSES_A_MINUTE_IN_ALL = 30
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that it spells nothing
_LENGTH = 5
_WRONG_CODE = "That is not the code. It is on the laptop, under Phones."
_OLD_QR_CODE = "That QR code is out of date. Scan the one on show now, or type its code."
_TOO_LATE = "It is too late in this story for a new player."
_SEATING = Press("lobby", REACTION)


class JoinCode:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.text = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        self._in_all = RateLimit(GUESSES_A_MINUTE_IN_ALL, 60, clock)
        self._by_device: defaultdict[str, RateLimit] = defaultdict(
            lambda: RateLimit(GUESSES_A_MINUTE, 60, clock)
        )

    def check(self, typed: str, device: str, scanned: bool = False) -> None:
        """Past the limit even the right code is refused, or guessing could go on."""
        if self._in_all.spent or self._by_device[device].spent:
            raise InvalidInput("Too many wrong codes. Wait a minute, then try again.")
        guess = "".join(typed.upper().split()).encode("ascii", "replace")
        if not secrets.compare_digest(guess, self.text.encode()):
            self._in_all.use()
            self._by_device[device].use()
            raise InvalidInput(_OLD_QR_CODE if scanned else _WRONG_CODE)


class Lobby:
    def __init__(self, service: StoryService, seats: Seats, phones: Collection[Phone]) -> None:
        """`phones` is a live view of all that are connected."""
        self._service, self._seats, self._phones = service, seats, phones
        self._turned_away: dict[str | None, str] = {}

    def request(self, phone: Phone, seat: int) -> SeatRequest:
        number = self._number_for(phone)
        replaces = self._is_away(seat)
        if not (replaces or self._seats.is_free(seat)):
            raise InvalidInput("That seat is not free.")
        person, name = self._service.people[seat], self._service.story.players[seat]
        return SeatRequest(number, seat, person, name, replaces)

    def request_new_seat(self, phone: Phone, name: str) -> SeatRequest:
        number = self._number_for(phone)
        if no_room := self._no_room():
            raise InvalidInput(no_room)
        asking = (other.request for other in self._phones if other is not phone)
        waiting = *self._seats.waiting.values(), *(request.name for request in asking if request)
        taken = *self._service.story.players, *waiting
        return SeatRequest(number, None, None, accept_name(name, taken, "Your name"))

    def forget(self, phone: Phone) -> None:
        self._seats.stop_expecting(phone.token_digest)
        self._turned_away.pop(phone.token_digest, None)

    def seat_newcomers(self) -> bool:
        """As many as the game will take now. True if anyone's wait has ended.

        With no room they keep their place, since an undo may make some.
        """
        service, waiting = self._service, self._seats.waiting
        for token_digest, name in waiting.items():
            if self._wait() or self._no_room():
                break
            try:
                service.play(None, "join", {"name": name}, and_forced=True, press=_SEATING)
            except SaveFailed:
                break
            except InvalidInput as error:
                self._turned_away[token_digest] = str(error)
                self._seats.stop_expecting(token_digest)
            else:
                self._seats.give(service.seats[-1], token_digest)
        return self._seats.waiting != waiting

    def _join(self) -> Offer | None:
        return next(filter(seats_a_newcomer, self._service.story.offers(None)), None)

    def _no_room(self) -> str:
        """Why nobody can join, now or later."""
        if not (join := self._join()):
            return _TOO_LATE
        return "" if join.opens_later else join.blocked or ""

    def _wait(self) -> str:
        join = self._join()
        return (join and join.blocked) or "Wait until the pause is over." * self._service.paused

    def _number_for(self, phone: Phone) -> int:
        if self._seats.seat_of(phone.token_digest) is not None:
            raise InvalidInput("This phone has a seat already.")
        used = {other.request.number for other in self._phones if other.request}
        if not (unused := sorted(set(range(10, 100)) - used)):
            raise InvalidInput("Too many phones are waiting. Try again in a moment.")
        return secrets.choice(unused)

    def review(self, phone: Phone) -> None:
        """End its request, if the seat has changed hands, has a phone now, or cannot be added."""
        if not (request := phone.request):
            return
        seat, service = request.seat, self._service
        if seat is None:
            phone.request = None if self._no_room() else request
        elif seat not in service.seats or service.people[seat] != request.person:
            phone.request = None
        elif not (self._seats.is_free(seat) or (request.replaces and self._is_away(seat))):
            phone.request, phone.forestalled = None, True

    def screen(self, phone: Phone) -> str:
        name, no_room = self._seats.waiting.get(phone.token_digest or ""), self._no_room()
        if name and not no_room:
            return encode("screen", screen="waiting", name=name, wait=self._wait())
        if not phone.knows_code:
            return encode("screen", screen="code")
        if request := phone.request:
            asked = {"name": request.name, "number": request.number, "late": request.seat is None}
            return encode("screen", screen="asking", **asked)
        seats = [
            {"name": name, "free": self._seats.is_free(seat), "away": self._is_away(seat)}
            for seat, name in enumerate(self._service.story.players)
        ]
        answer = {"declined": phone.declined, "forestalled": phone.forestalled}
        refusal = no_room if name else self._turned_away.get(phone.token_digest)
        late = {"no_room": no_room, "refusal": refusal}
        return encode("screen", screen="seats", seats=seats, **answer, **late)

    def _is_away(self, seat: int) -> bool:
        """It is kept for a phone that is not connected, perhaps its player's other browser."""
        seats = self._seats
        if seat not in self._service.seats or seats.is_free(seat) or not seats.has_phone(seat):
            return False
        return all(seats.seat_of(phone.token_digest) != seat for phone in self._phones)
