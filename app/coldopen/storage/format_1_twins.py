"""Format 1 stored refilled words as copies. Gather those into families, once."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any

from coldopen.storage.states import unpacked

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
        if people.isdisjoint((before, after)) and _alike(database, bodies, before, after):
            _join(database, before, after)


def _refills(database: sqlite3.Connection, steps: list[sqlite3.Row]) -> Iterator[tuple[int, int]]:
    """Each text that a form may have started with, and what was sent in its place."""
    parents = {step["id"]: step["parent"] for step in steps}
    standing, head = set(), database.execute("SELECT max(head) FROM story").fetchone()[0]
    while head in parents:
        standing.add(head)
        head = parents.pop(head)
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


def _alike(database: sqlite3.Connection, bodies: dict[int, str], before: int, after: int) -> bool:
    """The later may have been edited since it was sent."""
    from coldopen.words.rewording import reworded  # every launch imports this module

    query = "SELECT body FROM revisions WHERE text = ? AND typeof(body) = 'text' ORDER BY id"
    sent = database.execute(query, [after]).fetchone() or [bodies.get(after, "")]
    return reworded(bodies.get(before, ""), sent[0])


def _join(database: sqlite3.Connection, before: int, after: int) -> None:
    if before != after:
        origin = "(SELECT coalesce(origin, id) FROM texts WHERE id = ?)"
        database.execute(
            f"UPDATE texts SET origin = {origin} WHERE id IN (?, ?) OR origin = {origin}",
            [before, before, after, after],
        )
