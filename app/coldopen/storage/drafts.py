"""The table of unfinished words, each under the key of its box."""

from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import NOBODY, TextId, accept

_LIMIT = 1_000_000
"""Far over an entry's, so that words which are too many to send are still not lost."""


class Drafts:
    def __init__(self, file: StoryFile) -> None:
        self._file = file
        self._texts = Texts(file)

    def get(self, key: str) -> str:
        text = self._text(key)
        return self._texts.body(text) if text else ""

    def all(self) -> dict[str, str]:
        query = "SELECT key, body FROM drafts JOIN texts ON texts.id = text WHERE body != ''"
        return {row["key"]: row["body"] for row in self._file.rows(query)}

    def save(self, key: str, typed: str) -> None:
        body = accept(typed, "The draft", _LIMIT)
        if body == self.get(key):
            return
        with self._file.transaction():
            if not body.strip():  # whatever was heard into it has been thrown away
                clips = ClipRows(self._file)
                clips.finish([row for row in clips.in_draft(key) if row.state == "unchecked"])
            if text := self._text(key):
                self._texts.overwrite_draft(text, body)
            else:
                text = self._texts.add(body, NOBODY)
                self._file.write("INSERT INTO drafts (key, text) VALUES (?, ?)", key, text)

    def _text(self, key: str) -> TextId | None:
        return self._file.value("SELECT text FROM drafts WHERE key = ?", key) or None
