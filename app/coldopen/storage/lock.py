"""One writer for each story."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Self

from coldopen.errors import StoryInUse
from coldopen.storage.filesystem import hide, real_path, saving

_JUNK = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)


class WriterLock:
    """An open transaction on an empty database beside the story.

    SQLite's locks work on every platform and die with their process. Locking the story itself
    would keep readers out too.
    """

    def __init__(self, story: Path) -> None:
        self._story = real_path(story)
        self._path = self._story.with_name(f".{self._story.name}.lock")
        in_use = StoryInUse(f"{story.name} is already open in another window.")
        with saving(story):
            try:
                self._take(in_use)
            except sqlite3.Error as error:
                if error.sqlite_errorcode not in _JUNK:
                    raise
                self._path.unlink()  # had anyone held it, SQLite would have said so first
                self._take(in_use)
        if not self.guards(story):  # its last holder took the file away in that instant
            self._held.close()
            raise in_use

    def _take(self, in_use: StoryInUse) -> None:
        # Not opened if it is there: closing any handle on it would drop this process's lock.
        with suppress(FileExistsError):
            self._path.touch(exist_ok=False)
        hide(self._path)
        self._file = self._file_now()
        self._held = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        try:
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._held.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise in_use from None
            raise

    def guards(self, story: Path) -> bool:
        """False once the lock's own file has been deleted or replaced."""
        return real_path(story) == self._story and self._file_now() == self._file is not None

    def release(self) -> None:
        # Elsewhere the file goes first, so that nobody can take a lock that is about to vanish.
        if os.name == "nt":
            self._held.close()
        with suppress(OSError):
            if self.guards(self._story):
                self._path.unlink()
        self._held.close()
        self._file = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _file_now(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self._path.stat()
            return found.st_dev, found.st_ino
        return None
