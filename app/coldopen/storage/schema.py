"""The story file's tables, and the steps from older versions to this one."""

import hashlib
import sqlite3
from collections.abc import Callable

from coldopen.storage.passage_migrations import link_twins, place_passages

APPLICATION_ID = 0x436F4F70  # "CoOp"
SUFFIX = ".coldopen"

_FORMAT_1 = """
CREATE TABLE story (
    uuid TEXT NOT NULL,
    game TEXT NOT NULL,
    title INTEGER NOT NULL,
    created TEXT NOT NULL,
    played TEXT NOT NULL,
    revision INTEGER NOT NULL,
    seed BLOB NOT NULL,
    deal INTEGER NOT NULL,
    options TEXT NOT NULL,
    pack TEXT,
    keep_out INTEGER,
    bots TEXT NOT NULL,
    head INTEGER NOT NULL,
    tip INTEGER NOT NULL,
    summary TEXT NOT NULL
);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    audience TEXT NOT NULL,
    body TEXT
);
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    text INTEGER NOT NULL,
    replaced TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    parent INTEGER,
    seat INTEGER,
    offer TEXT NOT NULL,
    inputs TEXT NOT NULL,
    label TEXT NOT NULL,
    sealed INTEGER NOT NULL,
    seats TEXT NOT NULL,
    events TEXT NOT NULL,
    state BLOB NOT NULL
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    text INTEGER NOT NULL,
    speaker INTEGER,
    scene TEXT NOT NULL,
    step INTEGER NOT NULL,
    event INTEGER,
    deleted INTEGER NOT NULL DEFAULT 0,
    receipt TEXT UNIQUE
);
CREATE INDEX entries_by_scene ON entries (scene);
CREATE TABLE scene_names (
    scene TEXT PRIMARY KEY,
    text INTEGER NOT NULL
);
CREATE TABLE rewinds (
    id INTEGER PRIMARY KEY,
    step INTEGER NOT NULL,
    steps_back INTEGER NOT NULL,
    fresh INTEGER NOT NULL
);
CREATE TABLE drafts (
    key TEXT PRIMARY KEY,
    text INTEGER NOT NULL
);
"""

_FORMAT_2 = """
ALTER TABLE story ADD COLUMN versions TEXT NOT NULL DEFAULT '{}';
ALTER TABLE story ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE story ADD COLUMN last_strike INTEGER NOT NULL DEFAULT 0;
ALTER TABLE texts ADD COLUMN origin INTEGER;
ALTER TABLE texts ADD COLUMN supplied INTEGER NOT NULL DEFAULT 0;
CREATE INDEX texts_by_origin ON texts (origin);
CREATE INDEX entries_by_text ON entries (text);
CREATE TABLE receipts (
    receipt TEXT PRIMARY KEY
);
CREATE TABLE clips (
    id TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    text INTEGER,
    draft TEXT
);
CREATE INDEX clips_by_text ON clips (text);
"""


def _to_format_2(database: sqlite3.Connection) -> None:
    database.executescript(_FORMAT_2)
    link_twins(database)


def _to_format_3(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE steps ADD COLUMN forced INTEGER NOT NULL DEFAULT 0")
    _name_passages(database)
    place_passages(database)


def _name_passages(database: sqlite3.Connection) -> None:
    """Copies that are upgraded apart must agree on each id, unless they have since diverged.

    Two bytes of the first wording tell those apart, and are too few to give the words away.
    """
    database.execute("ALTER TABLE texts ADD COLUMN passage TEXT NOT NULL DEFAULT ''")
    firsts = database.execute(
        "SELECT texts.id, first.id, seed, created, coalesce("
        " (SELECT body FROM revisions WHERE text = first.id ORDER BY id), first.body, '')"
        " FROM story, texts JOIN texts AS first ON first.id = coalesce(texts.origin, texts.id)"
    )
    for text, first, seed, created, words in firsts.fetchall():
        mark = hashlib.sha256(words.encode()).hexdigest()[:4]
        passage = hashlib.sha256(seed + f"{created}/{first}/{mark}".encode()).hexdigest()[:24]
        database.execute("UPDATE texts SET passage = ? WHERE id = ?", [passage, text])
    database.executescript(
        "DROP INDEX texts_by_origin; ALTER TABLE texts DROP COLUMN origin;"
        " CREATE INDEX texts_by_passage ON texts (passage);"
    )


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_to_format_2, _to_format_3]
"""Item n turns format n + 1 into the next. A new story's tables are made by them too."""


def version() -> int:
    return len(MIGRATIONS) + 1


def create(database: sqlite3.Connection, wanted: int | None = None) -> None:
    """Empty tables, of today's format unless another is wanted."""
    database.executescript(_FORMAT_1)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    migrate(database, 1, wanted)


def migrate(database: sqlite3.Connection, found: int, wanted: int | None = None) -> None:
    wanted = wanted or version()
    for step in MIGRATIONS[found - 1 : wanted - 1]:
        step(database)
    database.execute(f"PRAGMA user_version = {wanted}")
