"""Corrections that a mission could not take, being read-only or open elsewhere.

This computer applies them whenever it reads that file, until the file is next opened for play.
"""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.storage.filesystem import atomic_write, data_folder, real_path

CORRECT = "UPDATE texts SET body = ?3 WHERE passage = ?1 AND body = ?2"


class Correction(NamedTuple):
    passage: str
    old: str
    new: str


def to(story: Path) -> list[Correction]:
    """Oldest first."""
    return [one for path, one in _read() if path == str(real_path(story))]


def add(story: Path, corrections: Iterable[Correction]) -> None:
    _write([*_read(), *((str(real_path(story)), one) for one in corrections)])


def forget(unwanted: Callable[[Path, Correction], bool]) -> None:
    every = _read()
    if (kept := [(path, one) for path, one in every if not unwanted(Path(path), one)]) != every:
        _write(kept)


def _read() -> list[tuple[str, Correction]]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        rows = json.loads((data_folder() / "corrections.json").read_bytes())
        return [(str(path), Correction(*map(str, one))) for path, one in rows]
    return []


def _write(rows: list[tuple[str, Correction]]) -> None:
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        with atomic_write(data_folder() / "corrections.json") as scratch:
            scratch.write_text(json.dumps(rows), "ascii")
