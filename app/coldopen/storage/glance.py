"""Where a story stands, read in place: a few rows, and none of its steps but the last."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from coldopen.errors import DamagedStory
from coldopen.storage import reading, schema, upgrading
from coldopen.storage.states import unpacked
from coldopen.storage.texts import TEXT, Text, Texts
from coldopen.words import TextId, clean


class _TextsInPlace(Texts):
    """For reading alone."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    @property
    def rewordings(self) -> int:
        return 0

    def get(self, text: TextId) -> Text:
        found = Text.of(self._database.execute(TEXT, (text,)).fetchone())
        return found._replace(body=found.body and clean(found.body))

    def struck_count(self) -> int:
        query = "SELECT count(*) FROM texts WHERE body IS NULL"
        return int(self._database.execute(query).fetchone()[0])


class Glance:
    """Unless it is `current`, the options, pack and state are in an older form."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self._database = database
        story = database.execute("SELECT game, created, bots, options, pack, head FROM story")
        self.game, created, bots, self.options, self.pack, self._head = story.fetchone()
        self.created = datetime.fromisoformat(created).astimezone()
        self.practice = bool(json.loads(bots))
        self.texts = _TextsInPlace(database)
        version = database.execute("PRAGMA user_version").fetchone()[0]
        due = upgrading.upgrades_due(database, path.name)
        self.current = version == schema.version() and not due

    def state(self) -> bytes:
        query = "SELECT state FROM steps WHERE id = ?"
        return unpacked(self._database.execute(query, (self._head,)).fetchone()[0])


@contextmanager
def glance(path: Path) -> Iterator[Glance]:
    """Nothing has been checked, so whatever cannot be made sense of in the block is damage."""
    try:
        with reading.peek(path) as database:
            yield Glance(path, database)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        raise DamagedStory(f"{path.name} is damaged.") from None
