"""The one table that holds everything people type."""

import json
import os

from coldopen.errors import DamagedStory
from coldopen.storage.families import Families
from coldopen.storage.file import StoryFile, now
from coldopen.words import EVERYONE, STRUCK, Audience, TextId, clean
from coldopen.words.awaited import AWAITED

_PUBLIC = json.dumps(EVERYONE)


class Texts:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    @property
    def rewordings(self) -> int:
        return self._file.rewordings

    def add(self, body: str, audience: Audience, passage: str = "") -> TextId:
        """A new passage, or another wording of one that has an id already."""
        return self._file.write(
            "INSERT INTO texts (audience, body, passage) VALUES (?, ?, ?)",
            *(json.dumps(audience), clean(body), passage or os.urandom(12).hex()),
        )

    def passage(self, text: TextId) -> str:
        """The id that all its wordings share, in this story and in any copy."""
        return str(self._file.value("SELECT passage FROM texts WHERE id = ?", text))

    def supply(self, body: str, audience: Audience) -> TextId:
        """Keep words that nobody typed, such as a pack's. Supplied twice, they are one family."""
        with self._file.transaction():
            query = "SELECT id FROM texts WHERE supplied AND body = ?"
            before, text = self._file.value(query, clean(body)), self.add(body, audience)
            self._file.write("UPDATE texts SET supplied = 1 WHERE id = ?", text)
            if before:
                Families(self._file).join(before, text)
        return text

    def get(self, text: TextId) -> tuple[str | None, Audience]:
        """A text's body, which is None once it has been struck, and who may read it."""
        rows = self._file.rows("SELECT body, audience FROM texts WHERE id = ?", text)
        if not rows:
            raise DamagedStory(f"{self._file.path.name} is damaged: a passage is missing.")
        body, stored = rows[0]
        return body, EVERYONE if stored == _PUBLIC else tuple(json.loads(stored))

    def body(self, text: TextId) -> str:
        body, _ = self.get(text)
        return STRUCK if body is None else body

    def withdrawn(self, text: TextId) -> bool:
        """Whether it has been struck, or its entry deleted."""
        return self.get(text)[0] is None or Families(self._file).deleted(text)

    def typed(self) -> list[tuple[TextId, str]]:
        """Every text that has words, but for drafts and the title. Latest first."""
        rows = self._file.rows(
            "SELECT id, body FROM texts WHERE body NOT IN ('', ?, ?)"
            " AND id NOT IN (SELECT text FROM drafts UNION SELECT title FROM story)"
            " ORDER BY id DESC",
            *(STRUCK, AWAITED),
        )
        return [(text, body) for text, body in rows]

    def overwrite(self, text: TextId, body: str) -> None:
        self.overwrite_draft(text, body)
        self._file.rewordings += 1

    def overwrite_draft(self, text: TextId, body: str) -> None:
        """No phrase points at a draft, so typing does not make readers start afresh."""
        self._file.write("UPDATE texts SET body = ? WHERE id = ? AND body NOT NULL", body, text)

    def revise(self, text: TextId, body: str) -> None:
        """Change a text, keeping what it said before."""
        before, _ = self.get(text)
        if before not in (None, body):
            with self._file.transaction():
                self._file.write(
                    "INSERT INTO revisions (text, replaced, body) VALUES (?, ?, ?)",
                    *(text, now(), before),
                )
                self.overwrite(text, body)

    def revisions(self, text: TextId) -> list[str]:
        """Earlier wordings, oldest first."""
        rows = self._file.rows("SELECT body FROM revisions WHERE text = ? ORDER BY id", text)
        return [body for (body,) in rows]

    def wordings(self, text: TextId) -> list[str]:
        """Its earlier wordings and its present one. A struck text has none."""
        every = (*self.revisions(text), self.get(text)[0])
        return [words for words in every if words and words != AWAITED]

    def erase(self, text: TextId) -> None:
        """Only `striking.strike` takes the words out of the file's bytes as well."""
        self._file.write("UPDATE texts SET body = NULL WHERE id = ?", text)
        self._file.rewordings += 1
        self._file.write("DELETE FROM revisions WHERE text = ?", text)
        self._file.write("UPDATE clips SET state = 'done' WHERE text = ?", text)

    def struck_count(self) -> int:
        return int(self._file.value("SELECT count(*) FROM texts WHERE body IS NULL"))
