"""Which phone has which seat, kept between runs and apart from the stories."""

import hashlib
import logging
import os
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from coldopen.engine.state import Person
from coldopen.storage.filesystem import atomic_write

_STORIES_KEPT = 100


class Seating(BaseModel):
    model_config = ConfigDict(defer_build=True)

    on: bool = False
    """Phones come back on when the story is reopened."""
    phones: dict[Person, str] = Field(default_factory=dict)
    """The digest of each seated phone's token."""
    carried_on: float = 0
    """When the table last went on after a pause, in seconds since 1970."""


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)

    version: int = 1
    address: str = ""
    stories: dict[str, Seating] = Field(default_factory=dict)
    televisions: dict[str, int] = Field(default_factory=dict)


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
        """The number of each approved television, by its token's digest."""
        return self._stored.televisions

    @televisions.setter
    def televisions(self, approved: dict[str, int]) -> None:
        self._stored.televisions = approved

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
