"""The one table that holds everything people type."""

import json
from contextlib import suppress

from coldopen.errors import DamagedStory
from coldopen.games import GAMES
from coldopen.storage.file import StoryFile, now
from coldopen.words import EVERYONE, Audience, TextId, clean

STRUCK = "[struck]"
_PUBLIC = json.dumps(EVERYONE)
_SET_ASIDE_WITH_BODY = """
WITH RECURSIVE line (id) AS (
    SELECT head FROM story UNION SELECT parent FROM steps JOIN line USING (id) WHERE parent NOT NULL
)
SELECT text FROM entries JOIN texts ON texts.id = text WHERE body = ? AND (
    deleted OR CAST(scene AS INTEGER) NOT IN line OR (event NOT NULL AND step NOT IN line)
)
"""
_SECRET_WITH_BODY = "SELECT id FROM texts WHERE body = ? AND audience != ?"
_BLANK_UNFINISHED_EDIT = """
UPDATE texts SET body = '' WHERE id IN (
    SELECT drafts.text FROM drafts JOIN entries ON key = 'entry/' || entries.id
    WHERE entries.text = ?
)
"""


class Texts:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, body: str, audience: Audience) -> TextId:
        return self._file.write(
            "INSERT INTO texts (audience, body) VALUES (?, ?)", json.dumps(audience), clean(body)
        )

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

    def typed(self) -> list[tuple[TextId, str]]:
        """Every text that has words, but for drafts and the title. Latest first."""
        rows = self._file.rows(
            "SELECT id, body FROM texts WHERE body != '' AND id NOT IN (SELECT text FROM drafts)"
            " AND id != (SELECT title FROM story) ORDER BY id DESC"
        )
        return [(text, body) for text, body in rows]

    def overwrite(self, text: TextId, body: str) -> None:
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

    def strike(self, text: TextId) -> None:
        """Remove a text for good, from the file's bytes and its backups, leaving a tombstone."""
        body, _ = self.get(text)
        wordings = [words for words in (body, *self.revisions(text)) if words]
        with self._file.rewriting(forget=True):
            self._erase(text)
            self._file.write(_BLANK_UNFINISHED_EDIT, text)
            for words in wordings:
                self._strike_copies(words)

    def _erase(self, text: TextId) -> None:
        self._file.write("UPDATE texts SET body = NULL WHERE id = ?", text)
        self._file.write("DELETE FROM revisions WHERE text = ?", text)

    def _strike_copies(self, body: str) -> None:
        """The same words may be in a draft, set aside, kept in secret, or in the pack."""
        drafts = "UPDATE texts SET body = '' WHERE body = ? AND id IN (SELECT text FROM drafts)"
        self._file.write(drafts, body)
        aside = self._file.rows(_SET_ASIDE_WITH_BODY, body)
        for (twin,) in (*aside, *self._file.rows(_SECRET_WITH_BODY, body, _PUBLIC)):
            self._erase(twin)
        game, stored = self._file.rows("SELECT game, pack FROM story")[0]
        if stored and (pack := _pack_without(game, stored, body)):
            self._file.write("UPDATE story SET pack = ?", pack)


def _pack_without(game: str, stored: str, body: str) -> str | None:
    """None if the words are one of the pack's keywords, without which the story would not open."""
    model = GAMES[game].rules.pack_type
    pack = json.dumps(_without(json.loads(stored), body), ensure_ascii=False)
    with suppress(ValueError):
        return pack if model and model.model_validate_json(pack) else None
    return None


def _without(value: object, body: str) -> object:
    if isinstance(value, dict):
        return {key: _without(item, body) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, body) for item in value]
    return STRUCK if value == body else value
