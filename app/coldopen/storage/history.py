"""Which story a file holds and how far on it is, since other programs move files about."""

import sqlite3
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.errors import StoryError
from coldopen.storage import backups, reading
from coldopen.storage.filesystem import real_path


class Edition(NamedTuple):
    uuid: str
    revision: int
    """Every change raises it."""

    def is_ahead_of(self, other: "Edition") -> bool:
        return self.uuid == other.uuid and self.revision > other.revision


def edition_of(database: sqlite3.Connection) -> Edition:
    return Edition(*(database.execute("SELECT uuid, revision FROM story").fetchone() or ("", 0)))


def edition_at(path: Path) -> Edition | None:
    """None if the file has gone or cannot be read."""
    with suppress(StoryError), reading.peek(path) as database:
        found = edition_of(database)
        if isinstance(found.uuid, str) and isinstance(found.revision, int):
            return found
    return None


def left_behind(story: Path, uuid: str) -> dict[Path, Path]:
    """Its backups under names that have lost their file, oldest first, each with that name."""
    return {
        backup: gone
        for gone in backups.stories_gone_from(real_path(story).parent)
        for backup in reversed(backups.backups_of(gone))
        if (found := edition_at(backup)) and found.uuid == uuid
    }


def collect_backups(story: Path, uuid: str) -> bool:
    """After it was renamed outside the app, or a strike would miss them. True if there were any."""
    found = left_behind(story, uuid)
    for backup, gone in found.items():
        backups.hand_over(backup, story)
        if not backups.backups_of(gone):
            backups.discard(gone)
    return bool(found)


def protect_backups(story: Path, edition: Edition) -> None:
    """Before this edition's backups push out any that hold play which it lacks."""
    real, rolling = real_path(story), backups.backups_of(story, "")
    for backup in reversed(backups.backups_of(story)):
        found = edition_at(backup)
        if found and found.uuid != edition.uuid:
            mark = f"{zlib.crc32(found.uuid.encode()):08x}"
            backups.hand_over(backup, real.with_stem(f"{real.stem[:50]} ({mark})"))
        elif found and found.is_ahead_of(edition) and backup in rolling:
            backups.hold_back(backup, "ahead")
