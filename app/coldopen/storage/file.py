"""An open story file.

All reading is from a copy in memory, and a change reaches that copy only if it also reaches the
disk. So a story whose disk has gone can still be read, and saved somewhere else.
"""

from __future__ import annotations

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from coldopen.errors import StoryError
from coldopen.storage import backups, reading, schema
from coldopen.storage.disk import Disk, Statement
from coldopen.storage.filesystem import cause_of, real_path, saving
from coldopen.storage.history import collect_backups, edition_at, edition_of, protect_backups

_SECONDS_BETWEEN_BACKUPS = 180


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def _logging_failure() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logging.getLogger(__name__).info("The backups were not kept up: %s.", cause_of(error))


class StoryFile:
    def __init__(self, path: Path, memory: sqlite3.Connection, read_only: bool = False) -> None:
        """A story in memory alone, until `attach` or `save_as` gives it a file."""
        self.path = path
        self.read_only = read_only
        self.closed = False
        self.rewordings = 0
        """It rises whenever a text that has been read may now say something else."""
        self._memory = memory
        self._disk: Disk | None = None
        self._pending: list[Statement] | None = None
        self._backed_up_at = time.monotonic()
        self._changed = False

    @classmethod
    def blank(cls, path: Path) -> StoryFile:
        memory = reading.connect(None)
        schema.create(memory)
        return cls(path, memory)

    @classmethod
    def read(cls, path: Path, every_state: bool = True) -> StoryFile:
        return cls(path, reading.load(path, every_state), read_only=True)

    def copy(self) -> StoryFile:
        """A read-only copy as the story stands, which another thread may use."""
        self._check_open()
        memory = reading.connect(None)
        self._memory.backup(memory)
        return StoryFile(self.path, memory, read_only=True)

    def attach(self) -> None:
        """Become the writer of the file that was read."""
        with self._taking(self.path) as disk:
            disk.check(edition_of(self._memory))
            if not reading.is_current(self.path):
                self._write_upgrade(disk)
        self._take_over_backups()
        self._changed |= not backups.backups_of(self.path, "")
        self.back_up()

    def save_as(self, path: Path) -> None:
        """Write the story to a new file and carry on there."""
        self._check_open()
        with self._taking(path) as disk:
            if path.exists():
                raise StoryError(f"{path} already exists. Choose another name.")
            disk.replace(self._memory.serialize())
        self._take_over_backups()
        self._changed = True

    def is_saved(self) -> bool:
        """False if the file has gone, or another has taken its place."""
        self._check_open()
        return not self._disk or edition_at(self._disk.path) == edition_of(self._memory)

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

    @contextmanager
    def transaction(self) -> Iterator[list[Statement]]:
        """Everything written inside is on the disk at the end, or nowhere."""
        if self._pending is not None:
            yield self._pending
            return
        with self._in_memory() as pending:
            before = edition_of(self._memory)
            yield pending
            if pending:
                self.write("UPDATE story SET revision = revision + 1, played = ?", now())
                if self._disk:
                    self._disk.commit(before, pending)
                self._changed = True
        if time.monotonic() - self._backed_up_at > _SECONDS_BETWEEN_BACKUPS:
            self.back_up()

    @contextmanager
    def rewriting(self, *, forget: bool = False) -> Iterator[None]:
        """A transaction that makes the file anew, with no trace of what it replaced.

        It does not count as play. With `forget`, the backups start again too. They go only once
        the new file is in place, and it says that they must, in case a crash comes in between.
        """
        before = edition_of(self._memory)
        with closing(self.copy()) as unchanged:
            with self._in_memory():
                yield
                self.write("UPDATE story SET revision = revision + 1")
                if forget:
                    strike = max(self._last_strike() + 1, int(time.time()))
                    self.write("UPDATE story SET last_strike = ?", strike)
            try:
                self._memory.execute("VACUUM")
                if self._disk:
                    self._disk.check(before)
                    if forget:
                        with saving(self.path):
                            backups.check_deletable(self.path)
                    self._disk.replace(self._memory.serialize())
            except BaseException:
                unchanged._memory.backup(self._memory)
                self.rewordings += 1
                raise
        self._changed = True
        self.back_up()

    def back_up(self) -> None:
        """A backup that fails must not stop play: the story itself has been saved."""
        if self._disk and self._changed:
            self._backed_up_at = time.monotonic()
            with _logging_failure():
                backups.discard_before(self.path, self._last_strike())
                backups.keep(self.path, self._memory.serialize(), self._last_strike())
                self._changed = False

    def close(self) -> None:
        if not self.closed:
            self._changed |= not self.is_saved()
            self.back_up()
            self.closed = True
            if self._disk:
                self._disk.close()
                self._disk = None
            self._memory.close()

    def _write_upgrade(self, disk: Disk) -> None:
        """The file as it was is kept for good, unless the upgrade cannot be written."""
        old, earlier = self.path.read_bytes(), backups.backups_of(self.path, "before-upgrade")
        if any(copy.read_bytes() == old for copy in earlier):
            disk.replace(self._memory.serialize())
            return
        copy = backups.keep(self.path, old, self._last_strike(), "before-upgrade")
        try:
            disk.replace(self._memory.serialize())
        except BaseException:
            with suppress(OSError):
                copy.unlink()
            raise

    def _take_over_backups(self) -> None:
        edition = edition_of(self._memory)
        with _logging_failure():  # those collected are numbered last, so a newer one must follow
            self._changed |= collect_backups(self.path, edition.uuid)
        with _logging_failure():
            protect_backups(self.path, edition)
            backups.discard_before(self.path, self._last_strike())

    def _last_strike(self) -> int:
        """When words were last struck. It is a time, so that copies of a story can be compared."""
        return int(self.value("SELECT last_strike FROM story"))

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
