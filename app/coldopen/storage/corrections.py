"""Carry a correction to a campaign's other missions, which have their own copies of its passage."""

from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path

from coldopen.errors import StoryError
from coldopen.storage import folders, library, owed, reading, struck
from coldopen.storage.disk import Disk
from coldopen.storage.file import StoryFile
from coldopen.storage.filesystem import real_path
from coldopen.storage.history import history_of
from coldopen.storage.instalments import campaigns
from coldopen.storage.owed import Correction

_HOLDERS = "SELECT DISTINCT passage FROM texts WHERE body = ?"


def carry(file: StoryFile, corrections: Collection[Correction]) -> None:
    """It adds nothing to their histories, so none of them diverges from its own copies."""
    for path in _other_missions(real_path(file.path)):
        with suppress(StoryError):  # the open story has been saved
            _correct(path, struck.Links(file.database), corrections)


def _other_missions(own: Path) -> list[Path]:
    """Not its own duplicates, which are separate stories."""
    strikes = len(struck.remembered())
    if not (ours := library.listing_of(own, strikes).instalment) or not ours.links:
        return []
    listed = ((p, library.listing_of(p, strikes).instalment) for p in folders.stories_near(own))
    told = {path: one for path, one in listed if one and one.origin != ours.origin} | {own: ours}
    groups = campaigns(list(told), lambda path: told[path].links)
    return [path for group in groups if own in group for path in group if path != own]


def _correct(path: Path, links: struck.Links, corrections: Iterable[Correction]) -> None:
    """Another wording of the passage is left as it is."""
    with reading.tables_of(path) as database:
        links.read(database)
        history = history_of(database)
        own = [
            Correction(theirs, old, new)
            for passage, old, new in corrections
            for (theirs,) in database.execute(_HOLDERS, [old])
            if theirs in links.spread([passage])
        ]
    if not own:
        return
    try:
        if not reading.is_current(path):
            with closing(StoryFile.read(path)) as older:
                older.attach()
        with closing(Disk(path)) as disk:
            disk.settle(history, *own)
    except StoryError:
        owed.add(path, own)
        library.describe(path)  # its listing is out of date, though its file has not changed
