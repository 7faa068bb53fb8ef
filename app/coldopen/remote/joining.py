"""Joining: the code that shows a page is in the room, and the seats that a phone may ask for."""

import secrets
import time
from collections import defaultdict
from collections.abc import Collection

from coldopen.errors import InvalidInput
from coldopen.remote.link import Clock, RateLimit
from coldopen.remote.phone import Phone, SeatRequest
from coldopen.remote.screens import encode
from coldopen.remote.seats import Seats
from coldopen.service import StoryService

GUESSES_A_MINUTE = 5
GUESSES_A_MINUTE_IN_ALL = 30
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that it spells nothing
_LENGTH = 5
_WRONG_CODE = "That is not the code. It is on the laptop, under Phones."
_OLD_QR_CODE = "That QR code is out of date. Scan the one on show now, or type its code."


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

    def request(self, phone: Phone, seat: int) -> SeatRequest:
        if self._seats.seat_of(phone.token_digest) is not None:
            raise InvalidInput("This phone has a seat already.")
        replaces = self._is_away(seat)
        if not (replaces or self._seats.is_free(seat)):
            raise InvalidInput("That seat is not free.")
        used = {other.request.number for other in self._phones if other.request}
        if not (unused := sorted(set(range(10, 100)) - used)):
            raise InvalidInput("Too many phones are waiting. Try again in a moment.")
        person, name = self._service.people[seat], self._service.story.players[seat]
        return SeatRequest(secrets.choice(unused), seat, person, name, replaces)

    def review(self, phone: Phone) -> None:
        """End its request, if the seat has changed hands or has a phone now."""
        if not (request := phone.request):
            return
        seat, service = request.seat, self._service
        if seat not in service.seats or service.people[seat] != request.person:
            phone.request = None
        elif not (self._seats.is_free(seat) or (request.replaces and self._is_away(seat))):
            phone.request, phone.forestalled = None, True

    def screen(self, phone: Phone) -> str:
        if not phone.knows_code:
            return encode("screen", screen="code")
        if request := phone.request:
            return encode("screen", screen="asking", name=request.name, number=request.number)
        seats = [
            {"name": name, "free": self._seats.is_free(seat), "away": self._is_away(seat)}
            for seat, name in enumerate(self._service.story.players)
        ]
        answer = {"declined": phone.declined, "forestalled": phone.forestalled}
        return encode("screen", screen="seats", seats=seats, **answer)

    def _is_away(self, seat: int) -> bool:
        """It is kept for a phone that is not connected, perhaps its player's other browser."""
        seats = self._seats
        if seat not in self._service.seats or seats.is_free(seat) or not seats.has_phone(seat):
            return False
        return all(seats.seat_of(phone.token_digest) != seat for phone in self._phones)
