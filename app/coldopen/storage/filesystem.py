"""Writing, moving and deleting files safely on every system, and saying why it failed."""

import errno
import os
import sqlite3
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from coldopen.errors import SaveFailed

T = TypeVar("T")

_DENIED, _SHARING_VIOLATION = 5, 32
_TRIES, _SECONDS_BETWEEN = 20, 0.05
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


def data_folder() -> Path:
    """For what belongs to this computer, and must not roam or be synced. It may not exist yet."""
    if chosen := os.environ.get("COLDOPEN_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("coldopen", appauthor=False)


def on_another_drive(path: Path) -> bool:
    """Than this computer's own data."""
    with suppress(OSError):
        own = next(filter(os.path.exists, data_folder().absolute().parents))
        return path.stat().st_dev != own.stat().st_dev
    return True


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Give a scratch path to write to, which takes the place of `path` if all goes well."""
    path = real_path(path)
    scratch = path.with_name(f"{_prefix(path)}{os.urandom(4).hex()}.part")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            flush_to_drive(written.fileno())
        with suppress(OSError):  # a private file stays private
            scratch.chmod(path.stat().st_mode)
        replace(scratch, path)
        _sync(path.parent)
    finally:
        with suppress(OSError):  # Windows deletes no read-only file
            scratch.chmod(0o600)
        with suppress(OSError):
            delete(scratch)


def flush_to_drive(handle: int) -> None:
    """On macOS `fsync` leaves the bytes in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # not every kind of drive can
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def scraps_of(path: Path) -> list[Path]:
    """The scratch files that crashes have left in writing this file."""
    real = real_path(path)
    return list(real.parent.glob(f"{_prefix(real)}*.part"))


def _prefix(path: Path) -> str:
    """Short, since the file's own name may be as long as a name can be."""
    return f".{zlib.crc32(os.fsencode(path.name)):08x}-"


def real_path(path: Path) -> Path:
    """Where any links lead. Unlike `resolve`, it does not raise at a loop of them."""
    return Path(os.path.realpath(path))


def journal_of(path: Path) -> Path:
    """Where SQLite keeps what it needs to take back a write that was cut short."""
    real = real_path(path)
    return real.with_name(real.name + "-journal")


def _sync(folder: Path) -> None:
    """Make a new name outlast a power cut, on the systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            flush_to_drive(handle)
        finally:
            os.close(handle)


def replace(source: Path, target: Path) -> None:
    _patiently(lambda: source.replace(target), target)


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: source.rename(target), source)


def delete(path: Path, missing_ok: bool = False) -> None:
    _patiently(lambda: path.unlink(missing_ok), path)


def read_start(path: Path, size: int) -> bytes:
    def read() -> bytes:
        with path.open("rb") as file:
            return file.read(size)

    return _patiently(read, path)


def _patiently(job: Callable[[], T], path: Path) -> T:
    """Windows will not move or delete a file that a program has open, as scanners briefly do."""
    for _ in range(_TRIES):
        try:
            return job()
        except PermissionError as error:
            if not _is_held(error, path):
                raise
        time.sleep(_SECONDS_BETWEEN)
    raise OSError(errno.EBUSY, "another program has it open", str(path))


def _is_held(error: OSError, path: Path) -> bool:
    code = getattr(error, "winerror", None) or _why_it_will_not_open(path)
    # Windows has one code for replacing a file that is open and one that is read-only.
    return code == _SHARING_VIOLATION or (code == _DENIED and os.access(path, os.W_OK))


def _why_it_will_not_open(path: Path) -> int:
    """Python's `open` drops Windows' own code, so ask again."""
    if sys.platform == "win32":
        import _winapi as windows

        share_all = 7
        try:
            how = (windows.GENERIC_READ, share_all, 0, windows.OPEN_EXISTING, 0, 0)
            windows.CloseHandle(windows.CreateFile(str(path), *how))
        except OSError as error:
            return _SHARING_VIOLATION if error.winerror == _SHARING_VIOLATION else 0
    return 0


def hide(path: Path) -> None:
    """Windows does not hide a file for its dot. A drive that cannot do it is no error."""
    if sys.platform == "win32":
        import ctypes

        with suppress(OSError):
            hidden = path.stat().st_file_attributes | stat.FILE_ATTRIBUTE_HIDDEN
            ctypes.windll.kernel32.SetFileAttributesW(str(path), hidden)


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
