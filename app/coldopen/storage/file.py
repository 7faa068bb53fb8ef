"""An open story file.

All reading is from a copy in memory, and a change reaches that copy only if it also reaches the
disk. So a story whose disk has gone can still be read, and saved somewhere else. Only the bytes
of photos are left on the disk.
"""

from __future__ import annotations

import logging
import os
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from coldopen.errors import StoryError
from coldopen.storage import backups, folders, owed, photo_data, reading, schema, sound, struck
from coldopen.storage.disk import Disk, Statement
from coldopen.storage.filesystem import cause_of, on_another_drive, real_path, saving
from coldopen.storage.history import History, history_at, history_of

_SECONDS_BETWEEN_BACKUPS, _SECONDS_BETWEEN_PHOTOS = 180, 1


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logging.getLogger(__name__).info("The backups were not kept up: %s.", cause_of(error))


_WATCHED = {
    "texts": ["id"],
    "clips": ["text"],
    "photos": ["text"],
    "entries": ["text", "scene", "moved_to"],
    "scene_names": ["scene"],
}


class StoryFile:
    def __init__(self, path: Path, memory: sqlite3.Connection, read_only: bool = False) -> None:
        """A story in memory alone, until `attach` or `save_as` gives it a file."""
        self.path = path
        self.read_only = read_only
        self.closed = False
        self.rewordings = 0
        """It rises whenever a text that has been read may now say something else."""
        self.touched: list[int | str] = []
        """Since `watch`, each text and scene that anything has been written about."""
        self.upheavals = 0
        """It rises when the tables change in a way that `touched` does not tell."""
        self.cleaned = False
        """Its file still has words that were struck elsewhere."""
        self.sound = False
        """All that it was read with has passed every check, the game's own too."""
        self._memory = memory
        memory.create_function(
            "touch", -1, lambda *ids, to=self.touched: to.extend(filter(None, ids))
        )
        self._mark = os.urandom(8).hex()
        self._disk: Disk | None = None
        self._pending: list[Statement] | None = None
        self._new_photos: dict[str, bytes] = {}
        """Until they have reached a file."""
        self._held_photos: dict[str, bytes] = {}
        self._photos_due: list[str] = []
        """To be backed up one at a time. A file from elsewhere may have hundreds."""
        self._backed_up_at = self._photo_at = time.monotonic()
        self._changed = self._stale_backups = False

    @classmethod
    def blank(cls, path: Path) -> StoryFile:
        memory = reading.connect(None)
        schema.create(memory)
        file = cls(path, memory)
        file.sound = True
        return file

    @classmethod
    def read(cls, path: Path, every_state: bool = True, afresh: bool = False) -> StoryFile:
        memory, known = reading.load(path, every_state, afresh)
        memory.executemany(owed.CORRECT, owed.to(path))
        file = cls(path, memory, read_only=True)
        file.sound, file.cleaned = known, struck.clean(memory)
        return file

    @property
    def database(self) -> sqlite3.Connection:
        """The copy in memory, for reading alone."""
        self._check_open()
        return self._memory

    def copy(self) -> StoryFile:
        """A read-only copy as the story stands, which another thread may use."""
        self._check_open()
        memory = reading.connect(None)
        self._memory.backup(memory)
        return StoryFile(self.path, memory, read_only=True)

    def attach(self) -> None:
        """Become the writer of the file that was read."""
        with self._taking(self.path) as disk:
            disk.check(history_of(self._memory))
            if self.cleaned:
                self._write_anew(disk)
            elif not reading.is_current(self.path):
                self._write_upgrade(disk)
            disk.settle(history_of(self._memory))
        self._fetch_lost_photos(disk)
        self._hold_photos()
        self._take_over_backups()
        self.back_up()

    def save_as(self, path: Path) -> int:
        """Write it to a new file and carry on there. Returns how many photos were out of reach."""
        self._check_open()
        with self._taking(path) as disk:
            if path.exists():
                raise StoryError(f"{path} already exists. Choose another name.")
            self._write_anew(disk, strict=False)
        self._take_over_backups()
        self._back_up_photos(struck.photos_in(self._memory))
        self._changed = True
        return len(struck.photos_in(self._memory) - photo_data.held_by(self.path))

    def is_saved(self) -> bool:
        """False if the file has gone, or another has taken its place."""
        self._check_open()
        return not self._disk or history_at(self._disk.path) == history_of(self._memory)

    def watch(self) -> None:
        """Until the next upheaval. Its triggers are the connection's, and are never stored."""
        for table, columns in _WATCHED.items():
            for write, rows in (
                ("INSERT", ["NEW"]),
                ("UPDATE", ["OLD", "NEW"]),
                ("DELETE", ["OLD"]),
            ):
                ids = ", ".join(f"{row}.{column}" for row in rows for column in columns)
                self.rows(
                    f"CREATE TEMP TRIGGER IF NOT EXISTS {table}_{write} AFTER {write} ON {table}"
                    f" BEGIN SELECT touch({ids}); END"
                )
        self.rows(  # a REPLACE may take a clip from another text
            "CREATE TEMP TRIGGER IF NOT EXISTS clips_replace BEFORE INSERT ON clips"
            " BEGIN SELECT touch(text) FROM clips WHERE id = NEW.id; END"
        )

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        self._check_open()
        return self._memory.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> int:
        """Change something, alone or as part of a transaction. Returns a new row's id."""
        with self.transaction() as pending:
            row = self._memory.execute(statement, values).lastrowid
            pending.append((statement, values))
        return row or 0

    def write_photo(self, photo: str, data: bytes) -> None:
        with self.transaction() as pending:
            pending.append((photo_data.PUT, (photo, data)))
            self._new_photos[photo] = data

    def read_photo(self, photo: str) -> bytes | None:
        """None if it has been struck, or is lost. The caller checks who may see it."""
        if not self.rows(
            "SELECT 1 FROM photos JOIN texts ON id = text WHERE photo = ? AND body NOT NULL", photo
        ):
            return None
        at_hand = self._new_photos.get(photo) or self._held_photos.get(photo)
        return at_hand or photo_data.find(self.path, photo)

    @contextmanager
    def transaction(self) -> Iterator[list[Statement]]:
        """Everything written inside is on the disk at the end, or nowhere."""
        if self._pending is not None:
            yield self._pending
            return
        with self._in_memory() as pending:
            before = history_of(self._memory)
            yield pending
            if pending:
                self._count_change(before)
                self.write("UPDATE story SET played = ?", now())
                if self._disk:
                    self._disk.commit(before, pending)
                self._changed = True
        if self._new_photos and self._disk:
            self._back_up_photos(self._new_photos)
        elif self._photos_due and time.monotonic() - self._photo_at > _SECONDS_BETWEEN_PHOTOS:
            self._back_up_photos([self._photos_due.pop()])
        if time.monotonic() - self._backed_up_at > _SECONDS_BETWEEN_BACKUPS:
            self.back_up()

    @contextmanager
    def rewriting(self, *, counted: bool = True) -> Iterator[None]:
        """A transaction that makes the file anew, with no trace of what it replaced.

        It is not play. Unless it is `counted` it is no part of the story's history either.
        """
        before = history_of(self._memory)
        self.upheavals += 1
        with closing(self.copy()) as unchanged:
            with self._in_memory():
                yield
                if counted:
                    self._count_change(before)
            try:
                self._memory.execute("VACUUM")
                if self._disk:
                    self._disk.check(before)
                    self._write_anew(self._disk)
            except BaseException:
                unchanged._memory.backup(self._memory)
                self.rewordings += 1
                raise
        self._changed = True

    def erase(self, passages: Collection[str]) -> None:
        """Its backups follow only once the new file is in place, so a failure changes nothing."""
        with saving(self.path):
            backups.check_deletable(self.path)
        with self.rewriting():
            struck.erase(self._memory, passages)
            self.rewordings += 1
        struck.remember(passages)
        self._hold_photos()
        self._stale_backups = True
        self.back_up()

    def back_up(self) -> None:
        """A backup that fails must not stop play: the story itself has been saved."""
        if self._disk and self._changed:
            self._backed_up_at = time.monotonic()
            with _logging_failure():
                if self._stale_backups:
                    backups.follow_strikes(self.path, self._memory, every=True)
                    self._stale_backups = False
                backups.keep(self.path, self._memory.serialize())
                self._changed = False
                backups.rotate(self.path, history_of(self._memory))
            self._photos_due = backups.photos_lacking(self.path, struck.photos_in(self._memory))

    def close(self) -> None:
        if not self.closed:
            self._changed |= not self.is_saved()
            self.back_up()
            self._back_up_photos(self._photos_due)
            self.closed, self._held_photos = True, {}
            if self._disk:
                if self.sound:
                    sound.remember(self._memory)
                self._disk.close()
                self._disk = None
            self._memory.close()

    def _write_anew(self, disk: Disk, *, strict: bool = True) -> None:
        """Struck photos are left behind. Unless `strict`, so are those on a disk that fails."""
        photos, at_hand = struck.photos_in(self._memory), self._held_photos | self._new_photos
        disk.replace(
            self._memory.serialize(),
            lambda new: photo_data.fill(new, photos, self.path, at_hand, strict=strict),
        )

    def _hold_photos(self) -> None:
        """In memory, if they and their backups are on a drive that may be pulled out."""
        photos = struck.photos_in(self._memory)
        wanted = photos if photos and on_another_drive(self.path) else ()
        self._held_photos = {photo: data for photo in wanted if (data := self.read_photo(photo))}

    def _back_up_photos(self, photos: Iterable[str]) -> None:
        self._photo_at = time.monotonic()
        with _logging_failure():
            backups.keep_photos(self.path, photos, self.read_photo)
        self._hold_photos()
        self._new_photos.clear()

    def _fetch_lost_photos(self, disk: Disk) -> None:
        """The file may be a backup that was renamed, or have been saved while a drive was out."""
        with suppress(StoryError):
            photos = struck.photos_in(self._memory)
            for photo in photos and photos - {held for (held,) in disk.rows(photo_data.HELD)}:
                if data := self.read_photo(photo):
                    disk.commit(history_of(self._memory), [(photo_data.PUT, (photo, data))])

    def _write_upgrade(self, disk: Disk) -> None:
        """The file as it was is kept for good, unless the upgrade cannot be written."""
        old, earlier = self.path.read_bytes(), backups.backups_of(self.path, "before-upgrade")
        if any(copy.read_bytes() == old for copy in earlier):
            self._write_anew(disk)
            return
        copy = backups.keep(self.path, old, "before-upgrade")
        try:
            self._write_anew(disk)
        except BaseException:
            with suppress(OSError):
                copy.unlink()
            raise

    def _take_over_backups(self) -> None:
        folders.note(self.path)
        self._stale_backups |= self.cleaned
        self._changed, self.cleaned = self._changed or self.cleaned, False
        with _logging_failure():
            backups.take_over(self.path, self._memory, folders.known(self.path))
            backups.follow_strikes(self.path, self._memory, every=False)
        newest = next(map(history_at, backups.backups_of(self.path, "")), None)
        self._changed |= newest != history_of(self._memory)

    def _count_change(self, before: History) -> None:
        if before.mark != self._mark:
            self.write(
                "REPLACE INTO history (first, mark) VALUES (?, ?)", before.revision + 1, self._mark
            )
        self.write("UPDATE story SET revision = revision + 1")

    def _check_open(self) -> None:
        if self.closed:
            raise StoryError(f"{self.path.name} has been closed.")

    @contextmanager
    def _in_memory(self) -> Iterator[list[Statement]]:
        if self.read_only or self.closed:
            raise StoryError(f"{self.path.name} is not open for writing.")
        self._memory.execute("BEGIN")
        self._pending = []
        try:
            with self._memory:
                yield self._pending
        except BaseException:
            self.rewordings += 1  # what was taken back may have been read, and its ids are free
            self.upheavals += 1
            raise
        finally:
            self._pending = None

    @contextmanager
    def _taking(self, path: Path) -> Iterator[Disk]:
        """Move to this file if all goes well. A story may be saved again where it vanished."""
        held = self._disk
        disk = held if held and held.path == real_path(path) else Disk(real_path(path))
        try:
            with saving(path):
                yield disk
        except BaseException:
            if disk is not held:
                disk.close()
            raise
        if held and held is not disk:
            held.close()
        self.path, self._disk, self.read_only = path.absolute(), disk, False
