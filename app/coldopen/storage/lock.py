"""One writer for each story."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from coldopen.errors import SaveFailed, StoryInUse


class WriterLock:
    """An open transaction on an empty database beside the story.

    SQLite's locks work on every platform and die with their process. Locking the story itself
    would keep readers out too.
    """

    def __init__(self, story: Path) -> None:
        real = story.resolve()
        self._path = real.with_name(f".{real.name}.lock")
        try:
            self._held = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        except sqlite3.Error as error:
            raise SaveFailed(
                f"{story.name} cannot be saved in {real.parent}: it is missing or read-only."
            ) from error
        try:
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._held.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoryInUse(f"{story.name} is already open in another window.") from None
            raise SaveFailed(f"{story.name} cannot be saved in {real.parent}: {error}.") from error

    def release(self) -> None:
        self._held.close()
        with suppress(OSError):
            self._path.unlink()
