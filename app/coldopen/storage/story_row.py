"""The one row that says what a story is and where it stands."""

import json
import uuid
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Generic, TypeVar, cast

from coldopen.storage.file import StoryFile, now
from coldopen.storage.upgrading import current_versions
from coldopen.words import TextId

T = TypeVar("T")


class _Column(Generic[T]):
    """Read from the file each time, by the attribute's name."""

    def __init__(self, convert: Callable[[Any], T]) -> None:
        self._convert = convert

    def __set_name__(self, owner: type, name: str) -> None:
        self._query = f"SELECT {name} FROM story"

    def __get__(self, row: "StoryRow | None", owner: type) -> T:
        return self._convert(row._file.value(self._query)) if row else cast("T", self)


class StoryRow:
    uuid = _Column(str)
    game = _Column(str)
    created = _Column(datetime.fromisoformat)
    revision = _Column(int)
    """A count that every change raises."""
    title = _Column(int)
    keep_out = _Column[TextId | None](lambda text: text or None)
    bots = _Column[list[int]](lambda seats: list(json.loads(seats)))
    options = _Column(str)
    """As JSON."""
    pack = _Column(lambda pack: str(pack or ""))
    """As JSON, or empty for a game without packs."""
    seed = _Column(bytes)
    deal = _Column(int)
    """How many fresh deals have been asked for."""
    paused = _Column(bool)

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

    def write_new_uuid(self) -> None:
        """Make it a story of its own."""
        self._file.write("UPDATE story SET uuid = ?", str(uuid.uuid4()))

    def deal_afresh(self) -> None:
        self._file.write("UPDATE story SET deal = deal + 1")

    def write_summary(self, summary: Mapping[str, object]) -> None:
        self._file.write("UPDATE story SET summary = ?", json.dumps(summary))

    def write_paused(self, paused: bool) -> None:
        self._file.write("UPDATE story SET paused = ?", paused)
