"""The one table that holds everything people type."""

import json

from coldopen.errors import DamagedStory
from coldopen.storage.file import StoryFile, now
from coldopen.words import EVERYONE, Audience, TextId, clean

STRUCK = "[struck]"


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
        audience = json.loads(stored)
        return body, EVERYONE if audience == EVERYONE else tuple(audience)

    def body(self, text: TextId) -> str:
        body, _ = self.get(text)
        return STRUCK if body is None else body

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
        with self._file.transaction():
            self._file.write("UPDATE texts SET body = NULL WHERE id = ?", text)
            self._file.write("DELETE FROM revisions WHERE text = ?", text)
            if body:
                self._strike_copies(body)
        self._file.purge()

    def _strike_copies(self, body: str) -> None:
        """The same words may also wait in a draft, or have come from the story's pack."""
        drafts = "UPDATE texts SET body = '' WHERE body = ? AND id IN (SELECT text FROM drafts)"
        self._file.write(drafts, body)
        if stored := self._file.value("SELECT pack FROM story"):
            pack = _without(json.loads(stored), body)
            self._file.write("UPDATE story SET pack = ?", json.dumps(pack, ensure_ascii=False))


def _without(value: object, body: str) -> object:
    if isinstance(value, dict):
        return {key: _without(item, body) for key, item in value.items()}
    if isinstance(value, list):
        return [_without(item, body) for item in value]
    return STRUCK if value == body else value
