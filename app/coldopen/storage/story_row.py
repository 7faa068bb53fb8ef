"""The one row that says what a story is and where it stands."""

import json
import uuid
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from coldopen.storage.file import StoryFile, now
from coldopen.storage.upgrading import current_versions
from coldopen.words import TextId


class StoryRow:
    def __init__(self, file: StoryFile) -> None:
        self._file = file

    def create(
        self,
        *,
        game: str,
        title: TextId,
        seed: bytes,
        options: str,
        pack: str | None,
        keep_out: TextId | None,
        bots: Sequence[int],
    ) -> None:
        self._file.write(
            "INSERT INTO story (uuid, game, title, created, played, seed, options, pack, keep_out,"
            " bots, revision, deal, head, tip, summary, versions)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, 0, 0, '', ?)",
            *(str(uuid.uuid4()), game, title, now(), now(), seed, options, pack, keep_out),
            *(json.dumps(list(bots)), current_versions(game)),
        )

    @property
    def uuid(self) -> str:
        return str(self._get("uuid"))

    @property
    def game(self) -> str:
        return str(self._get("game"))

    @property
    def created(self) -> datetime:
        return datetime.fromisoformat(self._get("created"))

    @property
    def revision(self) -> int:
        """A count that every change raises."""
        return int(self._get("revision"))

    @property
    def title(self) -> TextId:
        return int(self._get("title"))

    @property
    def keep_out(self) -> TextId | None:
        return self._get("keep_out") or None

    @property
    def bots(self) -> list[int]:
        return list(json.loads(self._get("bots")))

    @property
    def options(self) -> str:
        """As JSON."""
        return str(self._get("options"))

    @property
    def pack(self) -> str:
        """As JSON, or empty for a game without packs."""
        return str(self._get("pack") or "")

    @property
    def seed(self) -> bytes:
        return bytes(self._get("seed"))

    @property
    def deal(self) -> int:
        """How many fresh deals have been asked for."""
        return int(self._get("deal"))

    def write_new_uuid(self) -> None:
        """Make it a story of its own."""
        self._file.write("UPDATE story SET uuid = ?", str(uuid.uuid4()))

    def deal_afresh(self) -> None:
        self._file.write("UPDATE story SET deal = deal + 1")

    def write_summary(self, cast: Sequence[TextId], stage: str, finished: bool) -> None:
        """What the library shows, so that it can list stories without loading any rules."""
        summary = {"cast": list(cast), "stage": stage, "finished": finished}
        self._file.write("UPDATE story SET summary = ?", json.dumps(summary))

    def _get(self, column: str) -> Any:
        return self._file.value(f"SELECT {column} FROM story")


def is_paused(file: StoryFile) -> bool:
    return bool(file.value("SELECT paused FROM story"))


def write_paused(file: StoryFile, paused: bool) -> None:
    file.write("UPDATE story SET paused = ?", paused)
