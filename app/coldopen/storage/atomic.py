"""Write a file whole or not at all."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from coldopen.storage import held_files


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
        held_files.replace(scratch, path)
        _sync(path.parent)
    finally:
        with suppress(OSError):  # Windows deletes no read-only file
            scratch.chmod(0o600)
        with suppress(OSError):
            held_files.delete(scratch)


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
