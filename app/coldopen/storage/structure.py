"""What a database's tables are, whatever SQL made them."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import cache

from coldopen.storage import schema

_UNLISTED = re.compile(
    r"\b(?:AUTOINCREMENT|CHECK|COLLATE|CONFLICT|REFERENCES|STRICT|WITHOUT)\b", re.IGNORECASE
)
"""Clauses that change how a table behaves, and that the queries below do not show."""
_COLUMNS = 'SELECT name, upper(type), "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?)'
_INDEXES = """
SELECT "unique", partial, (SELECT group_concat(ifnull(name, '?')) FROM pragma_index_info(i.name))
FROM pragma_index_list(?) AS i
"""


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
