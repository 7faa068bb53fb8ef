"""Damage that SQLite's own check cannot see, found before it can reach a backup."""

import sqlite3
import zlib
from contextlib import suppress

from coldopen.storage.states import unpacked

_POINTERS = (
    *(("story", column, "texts") for column in ("title", "keep_out")),
    *((table, "text", "texts") for table in ("revisions", "entries", "scene_names", "drafts")),
    *(("story", column, "steps") for column in ("head", "tip")),
    ("entries", "speaker", "texts"),
    ("entries", "step", "steps"),
    ("steps", "parent", "steps"),
)


def rows_are_sound(database: sqlite3.Connection) -> bool:
    """For a database whose tables are known to be a story's."""
    with suppress(sqlite3.Error, zlib.error):
        return (
            database.execute("SELECT count(*) FROM story").fetchone()[0] == 1
            and _values_fit(database)
            and _pointers_lead_somewhere(database)
            and all(unpacked(state) for (state,) in database.execute("SELECT state FROM steps"))
        )
    return False


def _values_fit(database: sqlite3.Connection) -> bool:
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    for (table,) in database.execute(tables).fetchall():
        columns = database.execute("SELECT name, lower(type) FROM pragma_table_info(?)", (table,))
        odd = " OR ".join(f"typeof({name}) NOT IN ('{kind}', 'null')" for name, kind in columns)
        if database.execute(f"SELECT 1 FROM {table} WHERE {odd}").fetchone():
            return False
        database.execute(f"SELECT * FROM {table}").fetchall()  # raises unless text is UTF-8
    bad = "SELECT 1 FROM texts WHERE audience != '\"everyone\"' AND NOT json_valid(audience)"
    return database.execute(bad).fetchone() is None


def _pointers_lead_somewhere(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM {} WHERE {} NOT IN (SELECT id FROM {})"
    return not any(database.execute(query.format(*pointer)).fetchone() for pointer in _POINTERS)
