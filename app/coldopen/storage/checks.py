"""What is checked in a file before it is trusted: its tables, then the values in them.

These find damage that SQLite's own check cannot see, before it can reach a backup or the table.
"""

import json
import re
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import cache

from coldopen.pictures import LONGEST_SIDE, PHOTO
from coldopen.storage import schema
from coldopen.storage.compression import unpacked
from coldopen.words import EVERYONE, NAME_LIMIT, clean

_UNLISTED = re.compile(
    r"\b(?:AUTOINCREMENT|CHECK|COLLATE|CONFLICT|REFERENCES|STRICT|WITHOUT)\b", re.IGNORECASE
)
"""Clauses that change how a table behaves, and that the queries below do not show."""
_COLUMNS = 'SELECT name, upper(type), "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?)'
_INDEXES = """
SELECT "unique", partial, (SELECT group_concat(ifnull(name, '?')) FROM pragma_index_info(i.name))
FROM pragma_index_list(?) AS i
"""
_POINTERS = (
    *(("story", column, "texts") for column in ("title", "keep_out")),
    *((table, "text", "texts") for table in ("revisions", "entries", "scene_names", "drafts")),
    *(("story", column, "steps") for column in ("head", "tip")),
    ("texts", "origin", "texts"),
    ("clips", "text", "texts"),
    ("photos", "text", "texts"),
    ("spellings", "text", "texts"),
    ("entries", "speaker", "texts"),
    ("entries", "step", "steps"),
    ("steps", "parent", "steps"),
)
_LARGEST_COUNT = 2**62
"""So that a count can still be raised."""
_PLACE = re.compile(r"[0-9]+ (?:[0-9]+|inf) -?[0-9]+(?:/[1-9][0-9]*)?")
_SEATS_IN_JSON = re.compile(r'(?:\\u0002s|"seat":)([0-9]+)')
_TEXTS_IN_JSON = re.compile(r'(?:\\u0002t|"text":)([0-9]+)')


def structure(database: sqlite3.Connection) -> set[tuple[object, ...]]:
    """The order of columns does not count, since every query names those that it wants."""
    facts: set[tuple[object, ...]] = set()
    tables = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    for table, sql in tables.fetchall():
        facts |= {(table, "clause", word.upper()) for word in _UNLISTED.findall(str(sql))}
        facts |= {(table, "column", *row) for row in database.execute(_COLUMNS, [table])}
        facts |= {(table, "index", *row) for row in database.execute(_INDEXES, [table])}
    return facts


def has_tables_of(database: sqlite3.Connection, version: int) -> bool:
    """The same SQL settles it at once, which keeps a long list of stories quick."""
    return any(read(database) == _expected(read, version) for read in (_sql, structure))


@cache
def _expected(read: Callable[[sqlite3.Connection], object], version: int) -> object:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as blank:
        blank.row_factory = sqlite3.Row
        schema.create(blank, version)
        return read(blank)


def _sql(database: sqlite3.Connection) -> set[object]:
    return {tuple(row) for row in database.execute("SELECT type, name, sql FROM sqlite_master")}


def is_only_tables(database: sqlite3.Connection) -> bool:
    """A view, trigger or virtual table would run the file's own code when it is read."""
    return all(
        kind in ("table", "index") and "VIRTUAL" not in str(sql).upper()
        for kind, sql in database.execute("SELECT type, sql FROM sqlite_master")
    )


def rows_are_sound(database: sqlite3.Connection) -> bool:
    """For a database whose tables are known to be those of one of the formats."""
    with suppress(sqlite3.Error, zlib.error, ValueError, OverflowError, RecursionError):
        return (
            database.execute("SELECT count(*) FROM story").fetchone()[0] == 1
            and _values_fit(database)
            and _pointers_lead_somewhere(database)
            and _audiences_fit(database)
            and _entries_fit(database)
            and _photos_fit(database)
            and _steps_fit(database)
            and _story_fits(database)
        )
    return False


def states_are_whole(database: sqlite3.Connection) -> bool:
    """For a database whose rows are sound."""
    with suppress(zlib.error):
        return all(unpacked(state) for (state,) in database.execute("SELECT state FROM steps"))
    return False


def tidy_texts(database: sqlite3.Connection) -> None:
    """Make text that the app never wrote safe to show. One odd letter should not cost a story."""
    for table in ("texts", "revisions"):
        rows = database.execute(f"SELECT id, body FROM {table} WHERE body NOT NULL").fetchall()
        odd = [(tidy, row) for row, body in rows if (tidy := clean(body)) != body]
        database.executemany(f"UPDATE {table} SET body = ? WHERE id = ?", odd)
    database.execute(
        "UPDATE texts SET body = substr(body, 1, :limit) WHERE length(body) > :limit AND id IN"
        " (SELECT title FROM story UNION SELECT value FROM json_each((SELECT seats FROM steps"
        " WHERE id = (SELECT head FROM story))))",
        {"limit": NAME_LIMIT},
    )


def _values_fit(database: sqlite3.Connection) -> bool:
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    for (table,) in database.execute(tables).fetchall():
        columns = database.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,))
        odd = " OR ".join(f"typeof({name}) NOT IN ('{kind}', 'null')" for name, kind in columns)
        if database.execute(f"SELECT 1 FROM {table} WHERE {odd}").fetchone():
            return False
        database.execute(f"SELECT * FROM {table}").fetchall()  # raises unless text is UTF-8
    return True


def _pointers_lead_somewhere(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM {} WHERE {} NOT IN (SELECT id FROM {})"
    has = "SELECT 1 FROM pragma_table_info(?) WHERE name = ?"
    pointers = [each for each in _POINTERS if database.execute(has, each[:2]).fetchone()]
    return not any(database.execute(query.format(*pointer)).fetchone() for pointer in pointers)


def _audiences_fit(database: sqlite3.Connection) -> bool:
    found = (audience for (audience,) in database.execute("SELECT DISTINCT audience FROM texts"))
    return all(each == json.dumps(EVERYONE) or _are_numbers(json.loads(each)) for each in found)


def _entries_fit(database: sqlite3.Connection) -> bool:
    texts = {text for (text,) in database.execute("SELECT id FROM texts")}
    for row in map(dict, database.execute("SELECT * FROM entries")):
        likely = json.loads(row.get("likely") or "[]")
        placed = not row.get("moved_to") or _PLACE.fullmatch(row["moved_at"] or "")
        if not (placed and _are_numbers(likely) and texts.issuperset(likely)):
            return False
    return True


def _photos_fit(database: sqlite3.Connection) -> bool:
    """A photo's name becomes a file's."""
    return not has_photos(database) or all(
        PHOTO.fullmatch(photo) and 0 < min(size) <= max(size) <= LONGEST_SIDE
        for photo, *size in database.execute("SELECT photo, width, height FROM photos")
    )


def has_photos(database: sqlite3.Connection) -> bool:
    """For a story of any format."""
    table = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'photos'").fetchone()
    return bool(table and database.execute("SELECT 1 FROM photos").fetchone())


def _steps_fit(database: sqlite3.Connection) -> bool:
    """Each follows its parent, and speaks only of seats and texts that exist."""
    texts = {text for (text,) in database.execute("SELECT id FROM texts")}
    query = "SELECT id, parent, seat, seats, events, label, inputs FROM steps ORDER BY id"
    for number, step in enumerate(database.execute(query), 1):
        people, phrases = json.loads(step["seats"]), step["events"] + json.dumps(step["label"])
        seats = [step["seat"] or 0, *map(int, _SEATS_IN_JSON.findall(phrases))]
        if not (
            (step["parent"] or 0) < step["id"] == number
            and _are_numbers(people)
            and all(0 <= seat < len(people) for seat in seats)
            and texts >= {*people, *map(int, _TEXTS_IN_JSON.findall(phrases))}
            and isinstance(json.loads(step["inputs"]), dict)
        ):
            return False
    return True


def _story_fits(database: sqlite3.Connection) -> bool:
    story = dict(database.execute("SELECT * FROM story").fetchone())
    for moment in ("created", "played"):
        datetime.fromisoformat(story[moment]).astimezone()  # raises unless it is a time
    first = database.execute("SELECT seats FROM steps ORDER BY id").fetchone()["seats"]
    bots = json.loads(story["bots"])
    return (
        all(0 <= story[count] < _LARGEST_COUNT for count in ("revision", "deal"))
        and isinstance(json.loads(story["pack"] or "{}"), dict)
        and _are_numbers(bots)
        and set(bots) <= set(range(len(json.loads(first))))
    )


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(item) is int for item in value)
