"""Carry a correction to a campaign's other missions, which have their own copies of its passage."""

import logging
from collections.abc import Collection, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from coldopen.errors import StoryError
from coldopen.storage import folders, library, reading, struck
from coldopen.storage.disk import Disk, Statement
from coldopen.storage.file import StoryFile
from coldopen.storage.filesystem import real_path
from coldopen.storage.history import history_of
from coldopen.storage.instalments import campaigns

_HOLDERS = "SELECT id, passage FROM texts WHERE body = ?"


class Correction(NamedTuple):
    passage: str
    old: str
    new: str


def carry(file: StoryFile, corrections: Collection[Correction]) -> None:
    """It adds nothing to their histories, so none of them diverges from its own copies."""
    for path in _other_missions(real_path(file.path)):
        try:
            _correct(path, struck.Links(file.database), corrections)
        except StoryError:  # it is in use or read-only, and the open story has been saved
            logging.getLogger(__name__).info("A correction did not reach another mission.")


def _other_missions(own: Path) -> list[Path]:
    """Not its own duplicates, which are separate stories."""
    strikes = len(struck.remembered())
    if not (ours := library.listing_of(own, strikes).instalment) or not ours.links:
        return []
    near = {real_path(p) for folder in folders.known(own) for p in folders.stories_in(folder)}
    listed = ((path, library.listing_of(path, strikes).instalment) for path in sorted(near))
    told = {path: one for path, one in listed if one and one.origin != ours.origin} | {own: ours}
    groups = campaigns(list(told), lambda path: told[path].links)
    return [path for group in groups if own in group for path in group if path != own]


def _correct(path: Path, links: struck.Links, corrections: Iterable[Correction]) -> None:
    """Another wording of the passage is left as it is."""
    with reading.tables_of(path) as database:
        links.read(database)
        history = history_of(database)
        writes: list[Statement] = [
            ("UPDATE texts SET body = ? WHERE id = ? AND body NOT NULL", (new, text))
            for passage, old, new in corrections
            for text, theirs in database.execute(_HOLDERS, [old])
            if theirs in links.spread([passage])
        ]
    if not writes:
        return
    if not reading.is_current(path):
        with closing(StoryFile.read(path)) as older:
            older.attach()
    with closing(Disk(path)) as disk:
        disk.commit(history, writes)
