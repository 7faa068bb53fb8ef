"""The tables of unsent words, each under the key of its box, and of what phones have sent."""

import json
from dataclasses import dataclass, field

from coldopen.storage.file import StoryFile
from coldopen.words import NOBODY, TextId

_COLUMNS = (
    *("version", "live", "source", "afresh"),
    *("speaker", "device", "scene", "step", "receipt"),
)


@dataclass(frozen=True)
class Draft:
    """What one box holds. Front ends draw it, and name it in their edits."""

    key: str
    text: str = field(default="", repr=False)
    passage: str = ""
    """The id that its words have, and keep when they are told."""
    version: int = 0
    live: bool = False
    """Someone has typed or spoken in it since it was last sent or discarded."""
    source: TextId | None = None
    """The text that it was filled from."""
    afresh: bool = False
    """That text was typed over, so these words are another passage."""
    speaker: TextId | None = None
    device: str = ""
    """Where it was last typed."""
    scene: str = ""
    step: int = 0
    """With `scene`, the moment at which its words were begun."""
    receipt: str = ""
    """That of a phone's last edit, so that a resend counts once."""
    awaited: bool = False
    """More has been spoken, and is not yet written down. The clips say so: it is not stored."""

    @property
    def has_words(self) -> bool:
        return self.awaited or bool(self.text.strip())

    @property
    def secret(self) -> bool:
        return self.key.startswith(("secret/", "board/"))

    @property
    def edits(self) -> TextId | None:
        """The text that it is a new wording of."""
        return None if self.afresh else self.source


class DraftRows:
    """The words are in `texts`, where a strike finds them by their passage."""

    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def all(self) -> dict[str, Draft]:
        rows = self._file.rows(
            f"SELECT key, coalesce(body, ''), passage, {', '.join(_COLUMNS)}"
            " FROM drafts JOIN texts ON texts.id = text ORDER BY texts.id"
        )
        return {row["key"]: Draft(*row) for row in rows}

    def write(self, draft: Draft) -> None:
        text = self._file.value("SELECT text FROM drafts WHERE key = ?", draft.key)
        text = self._file.write(
            "INSERT OR REPLACE INTO texts (id, audience, body, passage) VALUES (?, ?, ?, ?)",
            *(text, json.dumps(NOBODY), draft.text, draft.passage),
        )
        self._file.write(
            f"INSERT OR REPLACE INTO drafts (key, text, {', '.join(_COLUMNS)})"
            f" VALUES (?, ?{', ?' * len(_COLUMNS)})",
            *(draft.key, text, *(getattr(draft, name) for name in _COLUMNS)),
        )


class Receipts:
    """A receipt outlasts an undo of its move, so that a late resend cannot make it again."""

    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def add(self, receipt: str | None) -> None:
        if receipt is not None:
            self._file.write("INSERT INTO receipts (receipt) VALUES (?)", receipt)

    def __contains__(self, receipt: str | None) -> bool:
        return bool(self._file.value("SELECT 1 FROM receipts WHERE receipt = ?", receipt))
