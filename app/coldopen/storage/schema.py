"""The story file's tables, and the steps from older versions to this one."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from typing import Any

from coldopen.games import GAMES
from coldopen.storage.compression import unpacked
from coldopen.storage.passage_migrations import link_twins, place_passages
from coldopen.words import STRUCK

APPLICATION_ID = 0x436F4F70  # "CoOp"
SUFFIX = ".coldopen"
UNRECORDED = "until "
"""With the time last played, it marks all that a story went through before it kept a history."""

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


_FORMAT_3 = f"""
CREATE TABLE history (
    first INTEGER PRIMARY KEY,
    mark TEXT NOT NULL
);
CREATE TABLE aliases (
    passage TEXT NOT NULL,
    alias TEXT NOT NULL
);
CREATE TABLE places (
    passage TEXT NOT NULL,
    place TEXT NOT NULL
);
CREATE TABLE photos (
    text INTEGER PRIMARY KEY,
    photo TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL
);
CREATE TABLE photo_data (
    photo TEXT PRIMARY KEY,
    data BLOB NOT NULL
);
INSERT INTO history SELECT revision, '{UNRECORDED}' || played FROM story;
ALTER TABLE story DROP COLUMN last_strike;
"""
_FIRST_WORDING = "coalesce((SELECT body FROM revisions WHERE text = texts.id ORDER BY id), body)"
_WORDINGS = """
SELECT body FROM texts WHERE passage = ?1
UNION SELECT body FROM revisions WHERE text IN (SELECT id FROM texts WHERE passage = ?1)
"""


def pack_entries(database: sqlite3.Connection) -> tuple[Any, dict[str, tuple[Any, Any]]]:
    """The story's pack, and the list or dict and the key of each unstruck text in it, by its id.

    An entry's id is that of the story's title, then its place: "…/objectives/0/goal".
    """

    def within(node: Any, place: str) -> Iterator[tuple[str, tuple[Any, Any]]]:
        for key, item in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(item, dict | list):
                yield from within(item, f"{place}/{key}")
            elif isinstance(item, str) and item != STRUCK:
                yield f"{place}/{key}", (node, key)

    query = "SELECT pack, passage FROM story JOIN texts ON texts.id = title"
    stored, title = database.execute(query).fetchone() or ("", "")
    return (pack := json.loads(stored or "{}")), dict(within(pack, title))


def _to_format_2(database: sqlite3.Connection) -> None:
    database.executescript(_FORMAT_2)
    link_twins(database)


def _to_format_3(database: sqlite3.Connection) -> None:
    database.execute("ALTER TABLE steps ADD COLUMN forced INTEGER NOT NULL DEFAULT 0")
    database.executescript(_FORMAT_3)
    _name_passages(database)
    place_passages(database)
    _add_aliases(database)


def _mark(words: str | None) -> str:
    """Two bytes tell wordings apart, and are too few to give them away."""
    return "struck" if words is None else hashlib.sha256(words.encode()).hexdigest()[:4]


def _name_passages(database: sqlite3.Connection) -> None:
    """Copies that are upgraded apart must agree on each id, unless they have since diverged.

    Each text also gets the id that it would have if only the same words had ever been linked.
    """
    database.execute("ALTER TABLE texts ADD COLUMN passage TEXT NOT NULL DEFAULT ''")
    database.execute("ALTER TABLE texts ADD COLUMN apart TEXT")
    rows = database.execute(
        f"SELECT id, coalesce(origin, id), {_FIRST_WORDING} FROM texts ORDER BY id"
    ).fetchall()
    words = {text: wording for text, _, wording in rows}
    story = database.execute("SELECT seed, created, title FROM story").fetchone()

    def named(text: int) -> str:
        # A script can make several stories from one seed in one second.
        name = f"{story['created']}/{words[story['title']]}/{text}/{_mark(words[text])}"
        return hashlib.sha256(story["seed"] + name.encode()).hexdigest()[:24]

    twins: dict[tuple[int, str], int] = {}
    for text, first, wording in rows:
        ids = named(first), named(twins.setdefault((first, wording), text)), text
        database.execute("UPDATE texts SET passage = ?, apart = ? WHERE id = ?", ids)
    # Words that were typed where struck ones had been are not struck.
    database.execute(
        "UPDATE texts SET passage = (SELECT apart FROM texts AS kin WHERE origin = texts.origin"
        " AND body NOT NULL ORDER BY id) WHERE body NOT NULL"
        " AND origin IN (SELECT origin FROM texts WHERE body IS NULL)"
    )
    database.executescript(
        "DROP INDEX texts_by_origin; ALTER TABLE texts DROP COLUMN origin;"
        " CREATE INDEX texts_by_passage ON texts (passage);"
    )


def _add_aliases(database: sqlite3.Connection) -> None:
    """Format 2 kept no note of which pack entry or earlier story a text had come from.

    Copies may have filled one place differently, so a place alone is no alias.
    """
    supplied = {}
    for words, text in database.execute(
        f"SELECT {_FIRST_WORDING}, passage FROM texts WHERE supplied"
    ):
        supplied[words] = text
    entries = {entry: holder[key] for entry, (holder, key) in pack_entries(database)[1].items()}
    aliases = {(supplied[words], entry) for entry, words in entries.items() if words in supplied}
    database.execute("ALTER TABLE texts DROP COLUMN supplied")
    story = database.execute(
        "SELECT game, summary, state, passage FROM story"
        " JOIN steps ON steps.id = head JOIN texts ON texts.id = title"
    ).fetchone()
    if not story:
        return
    passages = dict(database.execute("SELECT id, coalesce(apart, passage) FROM texts").fetchall())
    places = {(passage, f"{story[3]}.{text}") for text, passage in passages.items()}
    if story[0] in GAMES and (careers := GAMES[story[0]].format_2_careers):
        for text, place in careers(
            json.loads(unpacked(story[2])), json.loads(story[1])["finished"]
        ):
            passage = story[3] + text if isinstance(text, str) else passages[text]
            said = [words for (words,) in database.execute(_WORDINGS, [passage])]
            marks = map(_mark, filter(None, (*said, entries.get(passage))))
            aliases |= {(passage, f"{place}/{mark}") for mark in marks}
            places.add((passage, place))
    database.executemany("INSERT INTO aliases VALUES (?, ?)", sorted(aliases))
    database.executemany("INSERT INTO places VALUES (?, ?)", sorted(places))


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [_to_format_2, _to_format_3]
"""Item n turns format n + 1 into the next. A new story's tables are made by them too."""


def version() -> int:
    return len(MIGRATIONS) + 1


def create(database: sqlite3.Connection, wanted: int | None = None) -> None:
    """Empty tables, of today's format unless another is wanted."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.deserialize(_blank(*MIGRATIONS[: (wanted or version()) - 1]))
        blank.backup(database)


@cache
def _blank(*migrations: object) -> bytes:
    """Copying it is many times quicker than migrating."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.row_factory = sqlite3.Row
        database.executescript(_FORMAT_1)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        migrate(database, 1, len(migrations) + 1)
        return database.serialize()


def migrate(database: sqlite3.Connection, found: int, wanted: int | None = None) -> None:
    wanted = wanted or version()
    for step in MIGRATIONS[found - 1 : wanted - 1]:
        step(database)
    database.execute(f"PRAGMA user_version = {wanted}")
