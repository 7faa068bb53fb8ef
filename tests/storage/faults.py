"""Make writes fail, beneath SQLite as well as beneath Python."""

import _sqlite3
import ctypes
import errno
import itertools
import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing, contextmanager
from ctypes import c_char_p, c_int, c_int64, c_size_t, c_ssize_t, c_uint32, c_void_p
from pathlib import Path
from unittest.mock import patch

from coldopen.storage import filesystem
from tests.systems.needs import WINDOWS

_NOBODY = 65534
_OPEN_EXISTING, _DISK_FULL = 3, 112
_WINDOWS_CALLS = {
    b"CreateFileW": (c_ssize_t, c_void_p, *[c_uint32] * 2, c_void_p, *[c_uint32] * 2, c_void_p),
    b"WriteFile": (c_int, c_void_p, c_void_p, c_uint32, c_void_p, c_void_p),
    b"SetEndOfFile": (c_int, c_void_p),
    b"DeleteFileW": (c_int, c_void_p),
}
_POSIX_CALLS = {
    b"open": (c_int, c_void_p, c_int, c_int),
    b"write": (c_ssize_t, c_int, c_void_p, c_size_t),
    b"pwrite": (c_ssize_t, c_int, c_void_p, c_size_t, c_int64),
    b"pwrite64": (c_ssize_t, c_int, c_void_p, c_size_t, c_int64),
    b"ftruncate": (c_int, c_int, c_int64),
    b"unlink": (c_int, c_void_p),
}


class _Vfs(ctypes.Structure):
    """sqlite3_vfs, as far as the two methods that SQLite offers for injecting faults."""

    _fields_ = (
        ("numbers", c_int * 3),
        ("others", c_void_p * 16),
        ("set_call", ctypes.CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)),
        ("get_call", ctypes.CFUNCTYPE(c_void_p, c_void_p, c_char_p)),
    )


def _changes_the_disk(name, values):
    if name == b"CreateFileW":
        return values[4] != _OPEN_EXISTING
    return name != b"open" or values[1] & os.O_CREAT


def _disk_is_full(name):
    """Set the error, and give what that call returns when it fails."""
    if WINDOWS:
        ctypes.set_last_error(_DISK_FULL)
        return -1 if name == b"CreateFileW" else 0
    ctypes.set_errno(errno.ENOSPC)
    return -1


@contextmanager
def _beneath_sqlite(fails):
    library = "sqlite3" if WINDOWS else getattr(_sqlite3, "__file__", None)
    find = ctypes.CDLL(library).sqlite3_vfs_find
    find.restype = c_void_p
    address = find(None)
    vfs, hooks = _Vfs.from_address(address), []

    def hooked(name, real):
        def call(*values):
            if _changes_the_disk(name, values) and fails():
                return _disk_is_full(name)
            return real(*values)

        return call

    for name, types in (_WINDOWS_CALLS if WINDOWS else _POSIX_CALLS).items():
        if real := vfs.get_call(address, name):
            kind = ctypes.CFUNCTYPE(*types, use_errno=True, use_last_error=WINDOWS)
            hooks.append(kind(hooked(name, kind(real))))
            assert vfs.set_call(address, name, ctypes.cast(hooks[-1], c_void_p)) == 0
    try:
        yield
    finally:
        vfs.set_call(address, None, None)


@contextmanager
def at_each_write(fails):
    """Ask `fails()` before every change to a disk. If it says so, the disk is full."""

    def hooked(name, real):
        def call(*values, **named):
            if name == "write_bytes":
                real(values[0], values[1][: len(values[1]) // 2])
            if fails():
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*values, **named)

        return call

    with ExitStack() as hooks:
        for name in ("write_bytes", "replace", "rename", "unlink", "touch", "mkdir"):
            hooks.enter_context(patch.object(Path, name, hooked(name, getattr(Path, name))))
        flush = hooked("flush", filesystem.flush_to_drive)
        hooks.enter_context(patch.object(filesystem, "flush_to_drive", flush))
        hooks.enter_context(_beneath_sqlite(fails))
        yield


def full_disk():
    return at_each_write(lambda: True)


class Failing:
    """Fails one write, counting from 0, and every later one too if it is `lasting`."""

    def __init__(self, write, lasting=False):
        self.write, self.lasting, self.seen = write, lasting, 0

    def __call__(self):
        self.seen += 1
        return self.struck if self.lasting else self.seen == self.write + 1

    @property
    def struck(self):
        return self.seen > self.write


def failures(lasting=False):
    """A failure at the first write, then at the second, until there are no more writes."""
    for write in itertools.count():
        yield (failing := Failing(write, lasting))
        if not failing.struck:
            assert write > 2, "the hooks saw too few writes to be in place"
            return


@contextmanager
def open_folder():
    """A folder that `as_a_user` can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield Path(folder)


@contextmanager
def as_a_user():
    """File modes do not bind root, so for a moment stop being root."""
    root = not WINDOWS and os.geteuid() == 0
    if root:
        os.setresuid(_NOBODY, _NOBODY, 0)
    try:
        yield
    finally:
        if root:
            os.setresuid(0, 0, 0)


def vanish(story, folder=False):
    """An open story's file goes. On Windows that takes a drive going, which ends its handles."""
    if WINDOWS:
        story.file._disk._disconnect()
        if folder:
            story.file._disk._lock._held.close()
    shutil.rmtree(story.path.parent) if folder else story.path.unlink()


def edit(path, script):
    """Change a file behind the app's back."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def contents(file):
    """Every row of a story, but for the clock."""
    tables = file.rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return {
        table: [
            {name: row[name] for name in dict(row) if name not in ("played", "replaced")}
            for row in file.rows(f"SELECT * FROM {table}")
        ]
        for (table,) in tables
    }


def strike_entry(story, start):
    return story.strike(story.file.value("SELECT id FROM texts WHERE body LIKE ? || '%'", start))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
