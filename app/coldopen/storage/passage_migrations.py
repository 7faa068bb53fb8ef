"""How the words of formats 1 and 2 become passages, entries and drafts."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from coldopen.storage.compression import unpacked

_WORDS = frozenset(
    [
        "words",
        "name",
        "goal",
        "threat",
        "role",
        "description",
        "obstacle",
        "flashback",
        "control",
        "cover",
        "line",
        "missed",
    ]
)
"""The inputs of format 1 that took words and left a step."""
_NOT_TYPED_INTO_A_BOX = """
SELECT id FROM texts EXCEPT SELECT text FROM entries EXCEPT SELECT text FROM drafts
EXCEPT SELECT text FROM scene_names EXCEPT SELECT title FROM story EXCEPT SELECT keep_out FROM story
"""


def link_twins(database: sqlite3.Connection) -> None:
    """Format 1 stored refilled words as copies. Those that were sent unchanged are one passage."""
    bodies = dict(database.execute("SELECT id, body FROM texts WHERE typeof(body) = 'text'"))
    query = "SELECT id, parent, seat, offer, inputs, seats FROM steps ORDER BY id"
    steps = database.execute(query).fetchall()
    people = {person for step in steps for person in json.loads(step["seats"])}
    typed = {text for step in steps for text in _words(step).values()}
    # What the rules stored and what Control's desk copied cannot be told apart, and need not be.
    supplied = {text for (text,) in database.execute(_NOT_TYPED_INTO_A_BOX)} - people - typed
    first_with: dict[str, int] = {}
    for text in sorted(supplied & bodies.keys()):
        database.execute("UPDATE texts SET supplied = 1 WHERE id = ?", [text])
        _join(database, first_with.setdefault(bodies[text], text), text)
    for before, after in _refills(database, steps):
        if people.isdisjoint((before, after)) and bodies.get(before) == _first(database, after):
            _join(database, before, after)


def _refills(database: sqlite3.Connection, steps: list[sqlite3.Row]) -> Iterator[tuple[int, int]]:
    """Each text that a form may have started with, and what was sent in its place."""
    standing = _line_to(database, "head")
    undone: dict[tuple[Any, ...], int] = {}
    for step in steps:
        for name, text in _words(step).items() if step["offer"] != "rename" else ():
            box = (step["seat"], step["offer"], name)
            if box in undone:
                yield undone.pop(box), text
            if step["id"] not in standing:
                undone[box] = text
            if step["offer"] == "reword_threat":
                state = database.execute("SELECT state FROM steps WHERE id = ?", [step["parent"]])
                yield json.loads(unpacked(state.fetchone()[0]))["threat"], text


def _words(step: sqlite3.Row) -> dict[str, int]:
    inputs = dict(json.loads(step["inputs"]))
    return {name: text for name, text in inputs.items() if name in _WORDS and type(text) is int}


def _first(database: sqlite3.Connection, text: int) -> object:
    """Its wording when it was sent, since it may have been edited since."""
    query = "SELECT coalesce((SELECT body FROM revisions WHERE text = texts.id ORDER BY id), body)"
    return database.execute(f"{query} FROM texts WHERE id = ?", [text]).fetchone()[0]


def _join(database: sqlite3.Connection, before: int, after: int) -> None:
    if before != after:
        origin = "(SELECT coalesce(origin, id) FROM texts WHERE id = ?)"
        database.execute(
            f"UPDATE texts SET origin = {origin} WHERE id IN (?, ?) OR origin = {origin}",
            [before, before, after, after],
        )


def _line_to(database: sqlite3.Connection, end: str) -> set[int]:
    """The steps from the start to the story's "head" or "tip"."""
    parents = dict(database.execute("SELECT id, parent FROM steps").fetchall())
    line, step = set(), database.execute(f"SELECT max({end}) FROM story").fetchone()[0]
    while step in parents:
        line.add(step)
        step = parents.pop(step)
    return line


_FORMAT_3 = """
INSERT OR IGNORE INTO receipts SELECT receipt FROM entries WHERE receipt NOT NULL;
CREATE TABLE placed (
    id INTEGER PRIMARY KEY,
    text INTEGER NOT NULL,
    speaker INTEGER,
    scene TEXT NOT NULL,
    step INTEGER NOT NULL,
    event INTEGER,
    standing TEXT NOT NULL,
    deleted INTEGER NOT NULL
);
INSERT INTO placed SELECT entries.id, text, speaker, scene, step, nullif(event, -1),
    CASE WHEN event IS NULL THEN 'free' WHEN event >= 0 THEN 'move'
        WHEN body = '' THEN 'joined' ELSE 'aside' END,
    deleted FROM entries JOIN texts ON texts.id = text;
DROP TABLE entries;
ALTER TABLE placed RENAME TO entries;
ALTER TABLE entries ADD COLUMN likely TEXT;
ALTER TABLE entries ADD COLUMN moved_to TEXT;
ALTER TABLE entries ADD COLUMN moved_at TEXT;
CREATE TABLE lineage (
    passage TEXT NOT NULL,
    source TEXT NOT NULL,
    edit TEXT NOT NULL
);
CREATE TABLE spellings (
    text INTEGER PRIMARY KEY
);
CREATE INDEX entries_by_move ON entries (moved_to);
CREATE INDEX entries_by_scene ON entries (scene);
CREATE INDEX entries_by_text ON entries (text);
ALTER TABLE drafts ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN live INTEGER NOT NULL DEFAULT 1;
ALTER TABLE drafts ADD COLUMN source INTEGER;
ALTER TABLE drafts ADD COLUMN afresh INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN speaker INTEGER;
ALTER TABLE drafts ADD COLUMN device TEXT NOT NULL DEFAULT 'laptop';
ALTER TABLE drafts ADD COLUMN scene TEXT NOT NULL DEFAULT '';
ALTER TABLE drafts ADD COLUMN step INTEGER NOT NULL DEFAULT 0;
ALTER TABLE drafts ADD COLUMN receipt TEXT NOT NULL DEFAULT '';
"""
_TEXT_OF = "SELECT text FROM drafts WHERE key = ?"
_MENDED = """
SELECT 'entry/' || id, text FROM entries
WHERE 'entry/' || id = ?1 OR standing != 'joined' AND text IN (SELECT text FROM clips WHERE id = ?1)
"""
"""The mend of a heard passage was kept under the id of its clip."""
_LAST_DOTS = re.compile(r"(.*)(?<!\S)…(.*)", re.DOTALL)
_SECRET_FORM = re.compile(r"form(/[^/]+/(?:orders|notes|plan:|revise:).*)")
_TYPIST = re.compile(r"(?:form/)?(phone:)?([0-9]+)(?:/|$)")


def place_passages(database: sqlite3.Connection) -> None:
    """From format 2, once its texts have their passages' ids."""
    database.executescript(_FORMAT_3)
    _drop_dots(database)
    _drop_hidden_entries(database)
    _describe_drafts(database)


def _drop_dots(database: sqlite3.Connection) -> None:
    """They kept the place of words that a clip still owes, which its row now says alone."""
    rows = database.execute(
        "SELECT id, body FROM texts WHERE body NOT NULL AND passage IN (SELECT passage FROM texts"
        " WHERE id IN (SELECT coalesce(clips.text, drafts.text) FROM clips"
        " LEFT JOIN drafts ON drafts.key = clips.draft WHERE state = 'awaited'))"
    )
    for text, body in rows.fetchall():
        if found := _LAST_DOTS.match(body):
            words = found[1].removesuffix(" ") + found[2]
            database.execute("UPDATE texts SET body = ? WHERE id = ?", [words, text])


def _drop_hidden_entries(database: sqlite3.Connection) -> None:
    """A passage that was told again had an entry for each telling, and all but one were hidden.

    Their words stay, as its earlier wordings. Format 2 only guessed that they were one passage,
    so those that differ can be brought back, and keep an id of their own for that.
    """
    made, ahead = _line_to(database, "head"), _line_to(database, "tip")
    passages: dict[str, list[sqlite3.Row]] = defaultdict(list)
    for row in database.execute(
        "SELECT entries.*, passage, apart, body FROM entries JOIN texts ON texts.id = text"
        " WHERE standing != 'joined' ORDER BY entries.id"
    ).fetchall():
        passages[row["passage"]].append(row)

    def shows(row: sqlite3.Row) -> bool:
        told = row["standing"] == "move" and row["step"] in made
        return told or bool(row["deleted"]) or row["standing"] == "free"

    apart: set[str] = set()
    for passage, rows in passages.items():
        kept = [row for row in rows if row["deleted"] or (shows(row) and row["standing"] == "move")]
        last = next(filter(shows, reversed(rows)), rows[-1])
        line = next((row for row in rows if row["standing"] == "free"), None)
        redone = [row for row in rows if row["standing"] == "move" and row["step"] in ahead - made]
        if line and redone and last["body"] == redone[-1]["body"]:
            last = redone[-1]  # whose text a redo will look for
        if line:  # undoing the move that took it must leave it in the journal
            query = "UPDATE entries SET standing = 'free' WHERE id = ? AND NOT deleted"
            database.execute(query, [last["id"]])
        database.execute(
            "UPDATE clips SET text = ? WHERE text IN (SELECT id FROM texts WHERE passage = ?)",
            [last["text"], passage],
        )
        for row in (row for row in rows if row not in (last, *kept, *redone)):
            differs = row["body"] not in (None, "", last["body"]) and row["apart"] != last["apart"]
            standing = "retold" if differs and row["apart"] not in apart else "joined"
            database.execute("UPDATE entries SET standing = ? WHERE id = ?", [standing, row["id"]])
            apart.update([row["apart"]] * differs)
        if passage in apart:
            query = "UPDATE texts SET passage = ? WHERE passage = ?"
            database.execute(query, [last["apart"], passage])
    query = "UPDATE texts SET apart = NULL WHERE apart NOT IN (SELECT value FROM json_each(?))"
    database.execute(query, [json.dumps(list(apart))])


def _describe_drafts(database: sqlite3.Connection) -> None:
    """A box's speaker and scene were drafts of their own."""
    query = "SELECT key, coalesce(body, '') FROM drafts JOIN texts ON texts.id = text"
    drafts = dict(database.execute(query).fetchall())
    head = "SELECT seats, (SELECT max(id) FROM steps) FROM steps, story WHERE id = head"
    seats, newest = database.execute(head).fetchone() or ("[]", 0)
    people = {str(seat): person for seat, person in enumerate(json.loads(seats))}
    for key, words in list(drafts.items()):
        box, _, part = key.partition("/")
        if box.startswith(("laptop", "phone:")) and part:
            database.execute(f"UPDATE texts SET body = '' WHERE id = ({_TEXT_OF})", [key])
        typist = _TYPIST.match(key)
        speaker = int(typist[2]) if typist else people.get(drafts.get(f"{key}/speaker", ""))
        device = f"phone:{speaker}" if typist and typist[1] else "laptop"
        entry, source = database.execute(_MENDED, [key]).fetchone() or ("", None)
        if source and words:
            query = "UPDATE texts SET passage = (SELECT passage FROM texts WHERE id = ?)"
            database.execute(f"{query} WHERE id = ({_TEXT_OF})", [source, key])
        renamed = (
            entry if entry and words and entry not in drafts else _SECRET_FORM.sub(r"secret\1", key)
        )
        drafts.setdefault(renamed, "")
        database.execute("UPDATE clips SET draft = ? WHERE draft = ?", [renamed, key])
        database.execute(
            "UPDATE drafts SET key = ?, live = ?, source = ?, speaker = ?, device = ?, scene = ?,"
            " step = ? WHERE key = ?",
            [
                renamed,
                bool(words),
                source,
                speaker,
                device,
                drafts.get(f"{key}/scene", ""),
                newest,
                key,
            ],
        )
