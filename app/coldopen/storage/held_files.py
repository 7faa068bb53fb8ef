"""Windows will not move or delete a file that another program has open, as scanners briefly do."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_DENIED, _SHARING_VIOLATION = 5, 32
_TRIES, _SECONDS_BETWEEN = 20, 0.05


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
