"""The seats of the open story, and the phones that hold them."""

import secrets
import time
from collections.abc import Container, Mapping, Sequence

from coldopen.engine.state import Person
from coldopen.remote.seat_book import SeatBook, digest
from coldopen.service import StoryService


class Seats:
    """A token belongs to a person, so it does not pass on with their seat."""

    def __init__(
        self,
        service: StoryService,
        book: SeatBook,
        following: Mapping[str, str],
        seen: Container[str],
    ) -> None:
        """`following` is `by_name` of the last story: the same people keep their phones.

        `seen` has the digests of the tokens shown since phones were switched on.
        """
        self._service, self._story = service, service.story
        self._book = book
        self._seen = seen
        self._seating = book.open(self._story.uuid)
        self._seating.on = True
        if not self._seating.phones:
            for seat, name in enumerate(self._story.players):
                if self.is_free(seat) and name.casefold() in following:
                    self._seating.phones[self._people[seat]] = following[name.casefold()]
        self.by_name: dict[str, str] = {}
        self.review()
        book.save()

    def seat_of(self, token_digest: str | None) -> int | None:
        held = [self._seating.phones.get(person) for person in self._people]
        return held.index(token_digest) if token_digest and token_digest in held else None

    @property
    def phones(self) -> dict[Person, str]:
        """The digest of each person's token."""
        return self._seating.phones

    def has_phone(self, seat: int) -> bool:
        return self._people[seat] in self._seating.phones

    def is_free(self, seat: int) -> bool:
        """A phone that has not been back does not block its seat: the address may have changed."""
        if seat not in self._service.seats or seat in self._story.bots:
            return False
        return self._seating.phones.get(self._people[seat], "") not in self._seen

    def give(self, seat: int, old_digest: str | None) -> str:
        """A new token for the seat. It also stands in for the phone's old one, elsewhere."""
        token = secrets.token_urlsafe(32)
        if old_digest:
            self._book.replace(old_digest, digest(token))
        self._seating.phones[self._people[seat]] = digest(token)
        self._book.save()
        return token

    def release(self, seat: int) -> None:
        """The token is void from now on, in every story."""
        if held := self._seating.phones.get(self._people[seat]):
            self._book.replace(held, None)
            self._book.save()

    def review(self) -> None:
        """Release the phones of people who have left the table, and note who is still here."""
        phones = self._seating.phones
        if gone := set(phones) - set(self._people):
            for person in gone:
                del phones[person]
            self._book.save()
        named = zip(self._story.players, self._people, strict=True)
        self.by_name = {name.casefold(): phones[p] for name, p in named if p in phones}

    def note_pause_ended(self) -> None:
        self._seating.carried_on = time.time()
        self._book.save()

    def pause_ended_within(self, seconds: float) -> bool:
        """Never true of a time to come, or a clock that was put back would turn pauses away."""
        return 0 <= time.time() - self._seating.carried_on < seconds

    def switch_off(self) -> None:
        self._seating.on = False
        self._book.save()

    @property
    def _people(self) -> Sequence[Person]:
        return self._service.people
