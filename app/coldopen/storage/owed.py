"""Corrections that a mission could not take, being read-only or open elsewhere.

This computer applies them whenever it reads that file, until the file is next opened for play.
Each is a file of its own, so that no window can write back one that another has deleted.
"""

import json
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.storage.filesystem import atomic_write, data_folder, real_path
from coldopen.words import clean

CORRECT = "UPDATE texts SET body = ?3 WHERE passage = ?1 AND body = ?2"


class Correction(NamedTuple):
    passage: str
    old: str
    new: str


def to(story: Path) -> list[Correction]:
    """Oldest first."""
    every = filter(None, map(_read, _files("*.json")))
    return [one for path, one in every if path == real_path(story)]


def add(story: Path, corrections: Iterable[Correction]) -> None:
    folder = data_folder() / "corrections"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for one in corrections:
            name = f"{time.time_ns()}-{len(_files('*')):06}-{os.getpid()}.json"
            with atomic_write(folder / name) as scratch:
                scratch.write_text(json.dumps([str(real_path(story)), one]), "ascii")


def forget(unwanted: Callable[[Path, Correction], bool]) -> None:
    """A damaged one goes too, since a strike cannot tell whose words it holds."""
    for file in _files("*"):
        with suppress(OSError):
            if not (found := _read(file)) or unwanted(*found):
                file.unlink()


def _files(pattern: str) -> list[Path]:
    with suppress(OSError):
        return sorted((data_folder() / "corrections").glob(pattern))
    return []


def _read(file: Path) -> tuple[Path, Correction] | None:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        path, one = json.loads(file.read_bytes())
        return Path(path), Correction(*map(clean, one))
    return None
