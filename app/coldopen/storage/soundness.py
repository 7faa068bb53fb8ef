"""Damage that SQLite's own check cannot see, found before it can reach a backup or the table."""

import json
import re
import sqlite3
import zlib
from contextlib import suppress
from datetime import datetime

from coldopen.storage.states import unpacked
from coldopen.words import EVERYONE, NAME_LIMIT, clean

_POINTERS = (
    *(("story", column, "texts") for column in ("title", "keep_out")),
    *((table, "text", "texts") for table in ("revisions", "entries", "scene_names", "drafts")),
    *(("story", column, "steps") for column in ("head", "tip")),
    ("texts", "origin", "texts"),
    ("clips", "text", "texts"),
    ("entries", "speaker", "texts"),
    ("entries", "step", "steps"),
    ("steps", "parent", "steps"),
)
_LARGEST_COUNT = 2**62
"""So that a count can still be raised."""
_SEATS_IN_JSON = re.compile(r'(?:\\u0002s|"seat":)([0-9]+)')
_TEXTS_IN_JSON = re.compile(r'(?:\\u0002t|"text":)([0-9]+)')


def rows_are_sound(database: sqlite3.Connection) -> bool:
    """For a database whose tables are known to be those of one of the formats."""
    with suppress(sqlite3.Error, zlib.error, ValueError, OverflowError, RecursionError):
        return (
            database.execute("SELECT count(*) FROM story").fetchone()[0] == 1
            and _values_fit(database)
            and _pointers_lead_somewhere(database)
            and _audiences_fit(database)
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
        all(
            0 <= story.get(count, 0) < _LARGEST_COUNT
            for count in ("revision", "deal", "last_strike")
        )
        and _are_numbers(bots)
        and set(bots) <= set(range(len(json.loads(first))))
    )


def _are_numbers(value: object) -> bool:
    return isinstance(value, list) and all(type(item) is int for item in value)
