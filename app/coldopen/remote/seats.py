"""Which phone holds which seat. It is kept between runs, apart from the stories."""

import hashlib
import logging
import os
import secrets
import time
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from coldopen.engine.state import Person
from coldopen.service import StoryService
from coldopen.storage.filesystem import atomic_write

_STORIES_KEPT = 100


class Newcomer(BaseModel):
    """Approved for a new seat. They are kept once they have it, since an undo may take it back."""

    model_config = ConfigDict(defer_build=True)

    name: str
    seat: int | None = None
    """None while they wait."""
    person: Person | None = None
    """Who they last were, and are again after a redo."""


class Seating(BaseModel):
    model_config = ConfigDict(defer_build=True)

    on: bool = False
    """Phones come back on when the story is reopened."""
    phones: dict[Person, str] = Field(default_factory=dict)
    """The digest of each seated phone's token."""
    newcomers: dict[str, Newcomer] = Field(default_factory=dict)
    """By their tokens' digests, in the order of their approval."""
    carried_on: float = 0
    """When the table last went on after a pause, in seconds since 1970."""


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: int = 1
    encrypted: bool = False
    """Not a new version, which a release with no encryption would keep when it saved the file."""
    address: str = ""
    stories: dict[str, Seating] = Field(default_factory=dict)
    televisions: dict[str, int] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _void_tokens_that_travelled_in_the_clear(self) -> Self:
        if not self.encrypted:
            for seating in self.stories.values():
                seating.phones.clear()
            self.televisions.clear()
            self.encrypted = True
        return self


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class SeatBook:
    """If the file is lost or damaged, phones have to join again and nothing worse."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "phones.json"
        try:
            self._stored = _Stored.model_validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            self._stored = _Stored()

    @property
    def address(self) -> str:
        return self._stored.address

    @address.setter
    def address(self, address: str) -> None:
        self._stored.address = address

    @property
    def televisions(self) -> dict[str, int]:
        """The number of each approved television, by its token's digest. Change it in place."""
        return self._stored.televisions

    def was_on(self, story: str) -> bool:
        return story in self._stored.stories and self._stored.stories[story].on

    def open(self, story: str) -> Seating:
        """A story's seating, to change in place and then `save`."""
        stories = self._stored.stories
        stories[story] = stories.pop(story, Seating())
        for oldest in list(stories)[:-_STORIES_KEPT]:
            del stories[oldest]
        return stories[story]

    def replace(self, old: str, new: str | None) -> None:
        """Give a phone's seats in every story to its new token, or to none."""
        for seating in self._stored.stories.values():
            if (newcomer := seating.newcomers.pop(old, None)) and new:
                seating.newcomers[new] = newcomer
            for person in [person for person, held in seating.phones.items() if held == old]:
                if new:
                    seating.phones[person] = new
                else:
                    del seating.phones[person]

    def save(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(self._path) as scratch:
                os.close(os.open(scratch, os.O_CREAT | os.O_WRONLY, 0o600))
                scratch.write_text(self._stored.model_dump_json(indent=2), encoding="utf-8")
        except OSError as error:  # the seats still hold for this run
            logging.getLogger(__name__).warning("Phones’ seats were not saved: %s", error)


class Seats:
    """The open story's. A token belongs to a person, so it does not pass on with their seat."""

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

    def new_token(self, old_digest: str | None) -> str:
        """It stands in for the phone's old one in other stories."""
        token = secrets.token_urlsafe(32)
        if old_digest:
            self._book.replace(old_digest, digest(token))
        return token

    def give(self, seat: int, token_digest: str) -> None:
        self._seating.phones[self._people[seat]] = token_digest
        if newcomer := self._seating.newcomers.get(token_digest):
            newcomer.seat, newcomer.person = seat, self._people[seat]
        self._book.save()

    @property
    def waiting(self) -> dict[str, str]:
        """The names of the newcomers who have no seat, by token: a phone may sleep meanwhile."""
        return {key: one.name for key, one in self._seating.newcomers.items() if one.seat is None}

    def expect(self, token_digest: str, name: str) -> None:
        self._seating.newcomers[token_digest] = Newcomer(name=name)
        self._book.save()

    def stop_expecting(self, token_digest: str | None) -> None:
        if token_digest in self.waiting:
            del self._seating.newcomers[token_digest]
            self._book.save()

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
        for token_digest, newcomer in self._seating.newcomers.items():
            if newcomer.seat is None and newcomer.person in self._people:
                self.give(self._people.index(newcomer.person), token_digest)
            elif newcomer.seat not in (None, *self._service.seats):
                newcomer.seat = None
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
