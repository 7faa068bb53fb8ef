"""The one table that holds everything people type.

A text is one wording of a passage. Its other wordings, in this story or a copy, share its
`passage`. Each keeps its own audience, and a strike takes them all.
"""

import json
import os
import sqlite3
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from coldopen.errors import DamagedStory
from coldopen.storage import struck
from coldopen.storage.file import StoryFile, now
from coldopen.words import EVERYONE, STRUCK, Audience, TextId, clean

_PUBLIC = json.dumps(EVERYONE)
_TEXT = """
SELECT id, body, audience, passage,
    EXISTS (SELECT 1 FROM entries WHERE text = texts.id AND deleted),
    EXISTS (SELECT 1 FROM clips WHERE text = texts.id AND state = 'awaited'),
    ifnull((SELECT photo FROM photos WHERE text = texts.id AND body NOT NULL), '')
FROM texts WHERE id
"""


class Text(NamedTuple):
    body: str | None
    """None once it has been struck."""
    audience: Audience
    passage: str
    deleted: bool
    awaited: bool
    """More has been spoken, and is not yet written down."""
    picture: str = ""
    """The photo whose caption it is, until it is struck."""

    @classmethod
    def of(cls, row: sqlite3.Row) -> "Text":
        _, body, stored, passage, deleted, awaited, picture = row
        audience: Audience = EVERYONE if stored == _PUBLIC else tuple(json.loads(stored))
        return cls(body, audience, passage, bool(deleted), bool(awaited), picture)

    @property
    def withdrawn(self) -> bool:
        """It was struck or deleted, or what was spoken turned out to be noise."""
        return self.deleted or not (self.body or self.awaited or self.picture)


class StoredText(NamedTuple):
    """All that an edit can change of a text."""

    body: str
    passage: str
    apart: str | None
    revisions: tuple[tuple[str, str], ...]


def new_passage() -> str:
    return os.urandom(12).hex()


class Texts:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    @property
    def rewordings(self) -> int:
        return self._file.rewordings

    def add(self, body: str, audience: Audience, passage: str = "") -> TextId:
        """A new passage, or another wording of one that has an id and has not been struck."""
        if self._file.rows("SELECT 1 FROM texts WHERE passage = ? AND body IS NULL", passage):
            passage = ""
        return self._file.write(
            "INSERT INTO texts (audience, body, passage) VALUES (?, ?, ?)",
            *(json.dumps(audience), clean(body), passage or new_passage()),
        )

    def get(self, text: TextId) -> Text:
        rows = self._file.rows(f"{_TEXT} = ?", text)
        if not rows:
            raise DamagedStory(f"{self._file.path.name} is damaged: a passage is missing.")
        return Text.of(rows[0])

    def get_all(self, texts: Sequence[TextId]) -> dict[TextId, Text]:
        rows = self._file.rows(f"{_TEXT} IN (SELECT value FROM json_each(?))", json.dumps(texts))
        return {row[0]: Text.of(row) for row in rows}

    def __contains__(self, text: TextId) -> bool:
        return bool(self._file.rows("SELECT 1 FROM texts WHERE id = ?", text))

    def body(self, text: TextId) -> str:
        body = self.get(text).body
        return STRUCK if body is None else body

    def passage(self, text: TextId) -> str:
        return self.get(text).passage

    def withdrawn(self, text: TextId) -> bool:
        return self.get(text).withdrawn

    def of_passage(self, passage: str) -> list[TextId]:
        """Oldest first."""
        rows = self._file.rows("SELECT id FROM texts WHERE passage = ? ORDER BY id", passage)
        return [text for (text,) in rows]

    def typed(self) -> list[tuple[TextId, str]]:
        """Every text that has words, but for drafts and the title. Latest first."""
        rows = self._file.rows(
            "SELECT id, body FROM texts WHERE body NOT IN ('', ?)"
            " AND id NOT IN (SELECT text FROM drafts UNION SELECT title FROM story"
            " UNION SELECT text FROM spellings)"
            " ORDER BY id DESC",
            STRUCK,
        )
        return [(text, body) for text, body in rows]

    def spellings(self) -> dict[str, str]:
        """What was meant, by what was heard. The latest comes last."""
        return {heard: meant for _, heard, meant in self._spellings()}

    def spellings_of(self, heard: str) -> list[TextId]:
        return [text for text, old, _ in self._spellings() if old == heard]

    def add_spelling(self, heard: str, meant: str, mended: TextId) -> TextId:
        """It is struck with the passage that it was learnt from."""
        text = self.add(f"{heard}\n{meant}", EVERYONE)
        self._file.write("INSERT INTO spellings VALUES (?)", text)
        self._derive(self._ids(mended), {text: new_passage()})
        return text

    def _spellings(self) -> list[tuple[TextId, str, str]]:
        rows = self._file.rows("SELECT id, body FROM spellings JOIN texts ON id = text ORDER BY id")
        parts = ((text, *str(body or "").partition("\n")) for text, body in rows)
        return [(text, heard, meant) for text, heard, _, meant in parts if heard and meant]

    def overwrite(self, text: TextId, body: str) -> None:
        self._file.write("UPDATE texts SET body = ? WHERE id = ? AND body NOT NULL", body, text)
        self._file.rewordings += 1

    def make_public(self, text: TextId) -> None:
        self._file.write("UPDATE texts SET audience = ? WHERE id = ?", _PUBLIC, text)
        self._file.rewordings += 1

    def revise(self, text: TextId, body: str) -> None:
        """Change a text, keeping what it said before."""
        before = self.get(text).body
        if before not in (None, body):
            with self._file.transaction():
                if before:
                    self._file.write(
                        "INSERT INTO revisions (text, replaced, body) VALUES (?, ?, ?)",
                        *(text, now(), before),
                    )
                self.overwrite(text, body)

    def join(self, stays: TextId, goes: TextId) -> None:
        """They become wordings of a new passage. A strike of it reaches both in older copies."""
        self._derive(
            self._ids(stays) | self._ids(goes), dict.fromkeys((stays, goes), new_passage())
        )

    def split(self, first: TextId, second: TextId) -> TextId:
        """Each half becomes a new passage. Returns the text that keeps the wordings of the whole.

        A strike of either half takes those, here and in older copies, and leaves the other half.
        """
        whole, sources = self.stored(first), self._ids(first)
        earlier = self.add("", EVERYONE, whole.passage)
        self._file.write("UPDATE revisions SET text = ? WHERE text = ?", earlier, first)
        self._file.write("UPDATE texts SET apart = ? WHERE id = ?", whole.apart, earlier)
        self._derive(sources, {first: new_passage(), second: new_passage()})
        return earlier

    def sources(self, passage: str) -> list[str]:
        """The passages that it was split or joined from, at any remove."""
        rows = self._file.rows(
            "WITH RECURSIVE older(id) AS (SELECT ? UNION SELECT source FROM lineage"
            " JOIN older ON passage = id) SELECT id FROM older WHERE id != ?1",
            passage,
        )
        return [source for (source,) in rows]

    def _ids(self, text: TextId) -> set[str]:
        return struck.ids_of(self._file.database, self.passage(text))

    def _derive(self, sources: set[str], passages: dict[TextId, str]) -> None:
        edit = new_passage()
        for text, passage in passages.items():
            self._file.write(
                "UPDATE texts SET passage = ?, apart = NULL WHERE id = ?", passage, text
            )
        for pair in sorted(product(set(passages.values()), sources)):
            self._file.write("INSERT INTO lineage VALUES (?, ?, ?)", *pair, edit)
        self._file.rewordings += 1

    def stored(self, text: TextId) -> StoredText:
        query = "SELECT ifnull(body, ''), passage, apart FROM texts WHERE id = ?"
        body, passage, apart = self._file.rows(query, text)[0]
        query = "SELECT replaced, body FROM revisions WHERE text = ? ORDER BY id"
        revisions = tuple((when, words) for when, words in self._file.rows(query, text))
        return StoredText(body, passage, apart, revisions)

    def put_back(self, text: TextId, stored: StoredText) -> None:
        """Its lineage stays, since a copy may have been made meanwhile."""
        query = "UPDATE texts SET passage = ?, apart = ? WHERE id = ?"
        self._file.write(query, stored.passage, stored.apart, text)
        self._file.write("DELETE FROM revisions WHERE text = ?", text)
        for revision in stored.revisions:
            query = "INSERT INTO revisions (text, replaced, body) VALUES (?, ?, ?)"
            self._file.write(query, text, *revision)
        self.overwrite(text, stored.body)

    def part(self, text: TextId) -> None:
        """Make a telling that format 2 linked to another a passage of its own."""
        query = (
            "UPDATE texts SET passage = apart WHERE apart = (SELECT apart FROM texts WHERE id = ?)"
        )
        self._file.write(query, text)

    def revisions(self, text: TextId) -> list[str]:
        """Earlier wordings, oldest first."""
        rows = self._file.rows("SELECT body FROM revisions WHERE text = ? ORDER BY id", text)
        return [body for (body,) in rows]

    def wordings(self, text: TextId) -> list[str]:
        """Its earlier wordings and its present one. A struck text has none."""
        return list(filter(None, (*self.revisions(text), self.get(text).body)))
