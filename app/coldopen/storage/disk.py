"""The writer's hold on a story's file."""

import errno
import os
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path

from coldopen.errors import SaveFailed, StoryInUse
from coldopen.storage import filesystem, owed, reading
from coldopen.storage.filesystem import atomic_write, journal_of, saving, scraps_of
from coldopen.storage.history import History, history_of
from coldopen.storage.lock import WriterLock

Statement = tuple[str, tuple[object, ...]]


class Disk:
    """After a failure it starts afresh, so play goes on once a drive or some space is back."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = WriterLock(path)
        self._database: sqlite3.Connection | None = None
        self._file = 0

    def check(self, expected: History) -> None:
        """Raise unless the file is as this writer last knew it, and can be written."""
        self.commit(expected, ())

    def commit(self, expected: History, statements: Sequence[Statement]) -> None:
        with saving(self.path):
            try:
                with self._connected() as database:
                    # Drop cached pages: SQLite can miss a file that was copied over in place.
                    database.execute("PRAGMA shrink_memory")
                    database.execute("BEGIN IMMEDIATE")
                    # An upgrade leaves the history as it was, so it cannot show such a swap.
                    foreign = statements and not reading.has_our_versions(database)
                    if foreign or history_of(database) != expected:
                        name = self.path.name
                        raise SaveFailed(f"{name} was not saved: another program changed it.")
                    for statement, values in statements:
                        database.execute(statement, values)
            except BaseException:
                self._disconnect()
                if not self._lock.guards(self.path):
                    self._lock.release()  # its file may come back with the drive, but not locked
                raise

    def settle(self, expected: History, *more: owed.Correction) -> None:
        """Write the corrections that are owed to it, and then these."""
        if due := [*owed.to(self.path), *more]:
            self.commit(expected, [(owed.CORRECT, one) for one in due])
            owed.forget(lambda path, one: path == self.path and one in due)

    def replace(self, contents: bytes, finish: Callable[[Path], None]) -> None:
        """`finish` may add to the new file, while the old one is still there."""
        with saving(self.path):
            self._disconnect()
            self._hold()
            # A journal that an earlier file of this name left would be played back over this one.
            for leftover in (journal_of(self.path), *scraps_of(self.path)):
                filesystem.delete(leftover, missing_ok=True)
            with atomic_write(self.path) as scratch:
                scratch.write_bytes(contents)
                finish(scratch)

    def rows(self, query: str) -> list[sqlite3.Row]:
        with saving(self.path):
            return self._connected().execute(query).fetchall()

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def _connected(self) -> sqlite3.Connection:
        """Connected to the file that has the name now: sync programs swap it for a copy."""
        file = self.path.stat().st_ino
        self._hold()
        if self._database is None or file != self._file:
            self._disconnect()
            if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
                raise OSError(errno.EACCES, "read-only")
            self._database, self._file = reading.connect(self.path), file
        return self._database

    def _hold(self) -> None:
        if not self._lock.guards(self.path):
            self._lock.release()
            try:
                self._lock = WriterLock(self.path)
            except StoryInUse:
                name = self.path.name
                raise SaveFailed(f"{name} was not saved: another window has taken it.") from None

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
