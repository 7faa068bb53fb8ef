"""Why a write failed, in a player's words."""

import errno
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coldopen.errors import SaveFailed

_LONGEST_WINDOWS_PATH = 260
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
        if _is_too_long_for_windows(error):
            return "its name or its path is too long"
        return _OF_THE_SYSTEM.get(error.errno or 0, (error.strerror or str(error)).lower())
    return _OF_SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, str(error))


def _is_too_long_for_windows(error: OSError) -> bool:
    """Windows reports such a path as missing, or as badly spelt."""
    if sys.platform != "win32" or error.errno not in (errno.ENOENT, errno.EINVAL):
        return False
    names = (error.filename, error.filename2)
    return any(len(str(name)) >= _LONGEST_WINDOWS_PATH for name in names)


@contextmanager
def saving(path: Path, done: str = "saved") -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SaveFailed(f"{path.name} was not {done}: {cause_of(error)}.") from error
