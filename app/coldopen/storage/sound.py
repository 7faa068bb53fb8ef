"""The digests of stories that this computer has found sound, as each was when it was closed.

Checking a story takes as long as reading all of it. The same bytes need no second check, and
damage of any kind changes the digest. It is taken from the copy in memory, never from the disk, so
it cannot vouch for harm that came to a file while it was open.
"""

import hashlib
import sqlite3
from contextlib import suppress

from coldopen.storage.checks import has_photos
from coldopen.storage.filesystem import data_folder
from coldopen.version import VERSION

_MOST = 1000


def is_known(database: sqlite3.Connection) -> bool:
    with suppress(sqlite3.Error):
        return _digest(database) in _listed()
    return False


def remember(database: sqlite3.Connection) -> None:
    """If this fails, the story is only checked again."""
    with suppress(OSError, sqlite3.Error):
        latest = list(dict.fromkeys((_digest(database), *_listed())))
        data_folder().mkdir(parents=True, exist_ok=True)
        (data_folder() / "sound.txt").write_text("\n".join(latest[:_MOST]), "ascii")


def _listed() -> list[str]:
    with suppress(OSError, ValueError):
        return (data_folder() / "sound.txt").read_text("ascii").split()
    return []


def _digest(database: sqlite3.Connection) -> str:
    if has_photos(database):  # its copy is made row by row, so the pages have no fixed order
        database.execute("VACUUM")
    pages = memoryview(database.serialize())
    digest = hashlib.sha256(VERSION.encode())  # another release may check for more
    # The gaps in the header are counts of writes, which a copy does not keep.
    for part in (pages[:24], pages[28:40], pages[44:92], pages[100:]):
        digest.update(part)
    return digest.hexdigest()[:32]
