"""Why a write failed, in a player's words."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coldopen.errors import SaveFailed

_FULL = "the disk is full"
_READ_ONLY = "the file or its folder is read-only"
_OF_SQLITE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: f"{_READ_ONLY}, or has been moved",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing, read-only or full",
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_IOERR: "the disk failed or is full",
    sqlite3.SQLITE_CORRUPT: "the file has been damaged",
    sqlite3.SQLITE_NOTADB: "the file has been damaged",
}
_OF_THE_SYSTEM = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.ENOENT: "it or its folder has gone",
}


def cause_of(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return _OF_THE_SYSTEM.get(error.errno or 0, (error.strerror or str(error)).lower())
    return _OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


@contextmanager
def saving(path: Path, done: str = "saved") -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SaveFailed(f"{path.name} was not {done}: {cause_of(error)}.") from error
