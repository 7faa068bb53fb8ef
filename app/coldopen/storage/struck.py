"""The ids of struck passages, and the erasing of their words from any one copy of a story.

This computer remembers every such id that it has met, and never the words. So a copy that was out
of reach at the time is cleaned as soon as it is read.

Format 2 left only the places of what it struck, where a copy may have other words. Those are kept
out of sight, and erased only once the table has read them.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from coldopen.storage import owed
from coldopen.storage.filesystem import data_folder
from coldopen.storage.schema import pack_entries
from coldopen.words import STRUCK

_ID = re.compile(r"[\w./]{1,200}", re.ASCII)
_BUT = ".but."
_AMONG = "IN (SELECT value FROM json_each(?1))"
_ITS_ID = "coalesce(apart, passage)"
_TEXTS = f"(SELECT id FROM texts WHERE {_ITS_ID} {_AMONG})"
_CLIPS = f"text IN {_TEXTS} OR draft IN (SELECT key FROM drafts WHERE text IN {_TEXTS})"
_known: dict[Path, set[str]] = defaultdict(set)
"""By the file that lists them, so that they hold for this run even if it cannot be written."""


def remembered() -> set[str]:
    path = _list_file()
    with suppress(OSError):
        _known[path].update(path.read_text("ascii", "replace").split())
    return set(_known[path])


def remember(ids: Iterable[str]) -> None:
    path = _list_file()
    if new := set(filter(_ID.fullmatch, ids)) - remembered():
        _known[path] |= new
        owed.forget(lambda _, one: one.passage in unmarked(new))
        with suppress(OSError):  # each story that had the strike says so again when it is read
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="ascii") as listed:
                listed.write("".join(f"\n{each}" for each in sorted(new)))


def _list_file() -> Path:
    return data_folder() / "struck.txt"


class Links:
    """How the ids in some copies of a story are related, by alias and by splitting and joining.

    Struck words are in whatever their passage came from, and in whatever came from any of those,
    but for the other halves of the splits on the way. Such a passage is marked "ID.but.EDIT": it is
    erased, and so is all that came from it, except by that edit.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._aliases: dict[str, set[str]] = defaultdict(set)
        self._sources: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self._results: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.read(database)

    def read(self, database: sqlite3.Connection) -> None:
        for passage, alias in database.execute("SELECT passage, alias FROM aliases"):
            self._aliases[passage].add(alias)
            self._aliases[alias].add(passage)
        for passage, source, edit in database.execute("SELECT passage, source, edit FROM lineage"):
            self._sources[passage].add((source, edit))
            self._results[source].add((passage, edit))

    def spread(self, ids: Iterable[str]) -> set[str]:
        """These, and all that must go with them."""
        found = set(ids)
        waiting = list(found)
        while waiting:
            passage, but, spared = waiting.pop().partition(_BUT)
            more = {alias + but + spared for alias in self._aliases.get(passage, ())}
            more |= {new + _BUT for new, edit in self._results.get(passage, ()) if edit != spared}
            if spared or not but:
                more |= {old + _BUT + edit for old, edit in self._sources.get(passage, ())}
            waiting += more - found
            found |= more
        return found


def unmarked(ids: Iterable[str]) -> set[str]:
    return {each.partition(_BUT)[0] for each in ids}


def _among(ids: Iterable[str]) -> list[str]:
    return [json.dumps(list(unmarked(ids)))]


def ids_of(database: sqlite3.Connection, passage: str) -> set[str]:
    """With those of the tellings that format 2 linked to it."""
    rows = database.execute(f"SELECT {_ITS_ID} FROM texts WHERE passage = ?", [passage])
    return {passage, *(each for (each,) in rows)}


def places_struck_in(database: sqlite3.Connection) -> set[str]:
    gone = f"SELECT {_ITS_ID} FROM texts WHERE body IS NULL"
    rows = database.execute(f"SELECT place FROM places WHERE passage IN ({gone})")
    return {place for (place,) in rows}


def passages_at(database: sqlite3.Connection, places: Collection[str]) -> set[str]:
    query = f"SELECT passage FROM places WHERE place {_AMONG}"
    found = {each for (each,) in database.execute(query, [json.dumps(list(places))])}
    return found and unmarked(Links(database).spread(found)) & passages_in(database)


def passages_in(database: sqlite3.Connection) -> set[str]:
    """Those that have words here, its pack's included."""
    texts = database.execute(f"SELECT DISTINCT {_ITS_ID} FROM texts WHERE body NOT NULL")
    return {passage for (passage,) in texts} | pack_entries(database)[1].keys()


def photos_in(database: sqlite3.Connection) -> set[str]:
    """Those that have not been struck."""
    query = "SELECT photo FROM photos JOIN texts ON id = text WHERE body NOT NULL"
    return {photo for (photo,) in database.execute(query)}


def overdue(database: sqlite3.Connection) -> set[str]:
    """Passages that were struck elsewhere and have words here. Its own strikes are noted too."""
    gone = database.execute(f"SELECT {_ITS_ID} FROM texts WHERE body IS NULL")
    own = {each for (each,) in gone} | places_struck_in(database)
    if not (known := remembered() | own):
        return set()
    remember(known := Links(database).spread(known))
    here = passages_in(database)
    return {each for each in known - own if each.partition(_BUT)[0] in here}


def public_wordings(database: sqlite3.Connection, ids: Collection[str]) -> list[str]:
    query = f"""
    WITH public AS (SELECT * FROM texts WHERE id IN {_TEXTS} AND audience = '"everyone"')
    SELECT body FROM revisions WHERE text IN (SELECT id FROM public)
    UNION ALL SELECT body FROM public WHERE body != ''"""
    return [str(body) for (body,) in database.execute(query, _among(ids))]


def clips_of(database: sqlite3.Connection, ids: Collection[str]) -> list[str]:
    query = f"SELECT id FROM clips WHERE {_CLIPS}"
    return [str(clip) for (clip,) in database.execute(query, _among(ids))]


def erase(database: sqlite3.Connection, ids: Collection[str]) -> None:
    """Rows stay, since steps point at them. The caller takes the words out of the file's bytes."""
    among = _among(ids)
    database.execute(f"UPDATE texts SET body = NULL WHERE id IN {_TEXTS}", among)
    database.execute(f"DELETE FROM revisions WHERE text IN {_TEXTS}", among)
    database.execute(f"UPDATE clips SET state = 'done' WHERE {_CLIPS}", among)
    database.execute(f"DELETE FROM places WHERE passage {_AMONG}", among)
    for mark in sorted(ids):  # so that this copy passes on no wider a strike than it was given
        if (passage := mark.partition(_BUT)[0]) not in ids:
            query = f"UPDATE texts SET passage = ?, apart = NULL WHERE {_ITS_ID} = ?"
            database.execute(query, [mark, passage])
    pack, entries = pack_entries(database)
    for holder, key in (entries[each] for each in unmarked(ids) if each in entries):
        holder[key] = STRUCK
        database.execute("UPDATE story SET pack = ?", [json.dumps(pack, ensure_ascii=False)])


def clean(database: sqlite3.Connection) -> bool:
    """Erase from a copy in memory whatever was struck elsewhere. True if there was any."""
    if ids := overdue(database):
        erase(database, ids)
        database.execute("VACUUM")
    return bool(ids)
