"""An open story file.

All reading is from a copy in memory, and a change reaches that copy only if it also reaches the
disk. So a story whose disk has gone can still be read, and saved somewhere else.
"""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from coldopen.errors import SaveFailed, StoryError
from coldopen.storage import backups, reading, schema
from coldopen.storage.lock import WriterLock
from coldopen.storage.whole import whole_file

_SECONDS_BETWEEN_BACKUPS = 180
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only, or has been moved",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_IOERR: "the disk failed or is full",
}
Statement = tuple[str, tuple[object, ...]]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class StoryFile:
    def __init__(self, path: Path, memory: sqlite3.Connection, read_only: bool = False) -> None:
        """A story in memory alone, until `attach` or `save_as` gives it a file."""
        self.path = path
        self.read_only = read_only
        self.closed = False
        self._memory = memory
        self._disk: sqlite3.Connection | None = None
        self._held = ExitStack()
        self._pending: list[Statement] | None = None
        self._backed_up_at = time.monotonic()
        self._changed = False

    @classmethod
    def blank(cls, path: Path) -> StoryFile:
        memory = reading.connect(None)
        schema.create(memory)
        return cls(path, memory)

    @classmethod
    def read(cls, path: Path) -> StoryFile:
        return cls(path, reading.load(path), read_only=True)

    def copy(self) -> StoryFile:
        """A read-only copy as the story stands, which another thread may use."""
        memory = reading.connect(None)
        self._memory.backup(memory)
        return StoryFile(self.path, memory, read_only=True)

    def attach(self) -> None:
        """Become the writer of the file that was read."""
        with ExitStack() as held, self._saving(self.path):
            held.callback(WriterLock(self.path).release)
            if reading.format_version(self.path) < schema.version():
                backups.keep(self.path, self.path.read_bytes())
                self._write_whole(self.path)
            self._adopt(self.path, held)

    def save_as(self, path: Path) -> None:
        """Write the story to a new file and carry on there."""
        with ExitStack() as held, self._saving(path):
            if path.exists():
                raise StoryError(f"{path} already exists. Choose another name.")
            held.callback(WriterLock(path).release)
            # What an earlier story of this name left behind must not be taken for this one's.
            path.with_name(path.name + "-journal").unlink(missing_ok=True)
            backups.discard(path)
            self._write_whole(path)
            self._adopt(path, held)
        self._changed = True

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        if self.closed:
            raise StoryError(f"{self.path.name} has been closed.")
        return self._memory.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def write(self, statement: str, *values: object) -> int:
        """Change something, alone or as part of a transaction. Returns a new row's id."""
        with self.transaction() as pending:
            pending.append((statement, values))
            return self._memory.execute(statement, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[list[Statement]]:
        """Everything written inside is on the disk at the end, or nowhere."""
        if self._pending is not None:
            yield self._pending
            return
        if self.read_only or self.closed:
            raise StoryError(f"{self.path.name} is not open for writing.")
        self._pending = []
        self._memory.execute("BEGIN")
        try:
            yield self._pending
            if self._pending:
                self._commit(self._pending)
            self._memory.commit()
        except BaseException:
            self._memory.rollback()
            raise
        finally:
            self._pending = None
        if time.monotonic() - self._backed_up_at > _SECONDS_BETWEEN_BACKUPS:
            self.back_up()

    def back_up(self) -> None:
        """A backup that fails must not stop play: the story itself has been saved."""
        if self._disk and self._changed:
            self._backed_up_at = time.monotonic()
            with suppress(OSError):
                backups.keep(self.path, self._memory.serialize())
                self._changed = False

    def purge(self) -> None:
        """Leave no trace of deleted text in the file's spare pages or in its backups."""
        with self._saving(self.path):
            self._memory.execute("VACUUM")
            if self._disk:
                self._disk.execute("VACUUM")
            backups.discard(self.path)
        self.back_up()

    def close(self) -> None:
        if not self.closed:
            self.back_up()
            self.closed = True
            self._held.close()
            self._memory.close()

    def _commit(self, statements: list[Statement]) -> None:
        revision = self.value("SELECT revision FROM story")
        stamp = "UPDATE story SET revision = revision + 1, played = ? WHERE revision = ?"
        stamp_values = (now(), revision)
        self._memory.execute(stamp, stamp_values)
        if self._disk is None:
            return
        with self._saving(self.path), self._disk as disk:
            if not self.path.exists():
                raise SaveFailed(f"{self.path.name} was not saved: it or its folder has gone.")
            disk.execute("BEGIN IMMEDIATE")
            if not disk.execute(stamp, stamp_values).rowcount:
                raise SaveFailed(f"{self.path.name} was not saved: another program changed it.")
            for statement, values in statements:
                disk.execute(statement, values)
        self._changed = True

    def _write_whole(self, path: Path) -> None:
        with whole_file(path) as scratch:
            scratch.write_bytes(self._memory.serialize())

    def _adopt(self, path: Path, held: ExitStack) -> None:
        disk = reading.connect(path)
        held.callback(disk.close)
        self._held.close()
        self.path, self._disk, self._held, self.read_only = path, disk, held.pop_all(), False

    @staticmethod
    @contextmanager
    def _saving(path: Path) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))
            raise SaveFailed(f"{path.name} was not saved: {cause}.") from error
        except OSError as error:
            raise SaveFailed(f"{path.name} was not saved: {error.strerror or error}.") from error
