"""Settle which copy of a story is to be opened, or bring one back from a backup."""

from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.errors import StoryError
from coldopen.storage import backups, filesystem, folders, library, photo_data, struck
from coldopen.storage.file import StoryFile
from coldopen.storage.filesystem import atomic_write, journal_of, real_path, saving
from coldopen.storage.history import Extra, contents_at, history_at
from coldopen.storage.library import Listing, describe
from coldopen.storage.lock import WriterLock

Read = Callable[[Path], AbstractContextManager[object]]
OTHER_COPY = "other copy"


class Copy(NamedTuple):
    path: Path
    extra: Extra
    """What it has that the other of the two lacks."""

    @property
    def is_backup(self) -> bool:
        return backups.story_of(self.path) != self.path


class Rivals(NamedTuple):
    """If `ours` has nothing extra, `theirs` contains it. Otherwise they have diverged."""

    ours: Copy
    theirs: Copy


def rivals_of(story: Path, read: Read, settled: Container[Path] = ()) -> Rivals | None:
    """The fullest good copy that has something which this file lacks, if there is one."""
    if not (history := history_at(story)):
        return None
    files = library.copies_of(story, history.uuid)
    others = {
        path: contents
        for path in (*files, *_backups_of([story, *files], history.uuid))
        if path not in settled and backups.story_of(path) not in settled
        if (found := history_at(path)) and found.uuid == history.uuid
        if not history.contains(found) and (contents := contents_at(path))
    }
    if not (others and (ours := contents_at(story))):
        return None
    best: Rivals | None = None
    for path, theirs in others.items():
        copy = Copy(path, theirs.beyond(ours, is_backup=backups.story_of(path) != path))
        fuller = not best or (
            theirs.beyond(others[best.theirs.path], is_backup=copy.is_backup)
            and not others[best.theirs.path].beyond(theirs, is_backup=best.theirs.is_backup)
        )
        if copy.extra and fuller and _is_good(path, read):
            best = Rivals(Copy(story, ours.beyond(theirs)), copy)
    return best


def settle(rivals: Rivals, chosen: Copy) -> Path:
    """Returns the file to open. If the other has anything extra, it becomes a separate story."""
    story, other = rivals.ours.path, rivals.ours if chosen is rivals.theirs else rivals.theirs
    spent = list(_backups_within(other, story)) if other.extra else []
    if other.extra and (other.is_backup or chosen.is_backup):
        library.duplicate(other.path, OTHER_COPY, story.parent)
    elif other.extra:
        with suppress(StoryError):  # it is read-only or in use, so it stays a rival for next time
            library.separate(other.path, OTHER_COPY)
    if chosen.is_backup:
        restore(story, chosen.path, damaged=False)
    for backup in spent:
        with suppress(OSError):
            filesystem.delete(backup)
    return story if chosen.is_backup else chosen.path


def _backups_of(files: list[Path], uuid: str) -> list[Path]:
    kept = [backup for file in files for backup in backups.backups_of(file)]
    kept += backups.left_behind(uuid, folders.known(files[0]))
    return [backup for backup in kept if not backups.reason_for(backup)]


def _backups_within(copy: Copy, story: Path) -> Iterator[Path]:
    """Once that copy is a story of its own, these would only be offered again."""
    if whole := contents_at(copy.path):
        for backup in _backups_of([story, backups.story_of(copy.path)], whole.history.uuid):
            if (contents := contents_at(backup)) and not contents.beyond(whole, is_backup=True):
                yield backup


def last_good_backup(story: Path, read: Read) -> Listing | None:
    """The newest that `read` accepts, here or in a folder that a file of this name has left."""
    gone = (path for folder in folders.known(story) for path in backups.stories_gone_from(folder))
    moved = [path for path in gone if path.name == story.name and story.exists()]
    kept = (backup for path in (story, *moved) for backup in backups.backups_of(path))
    return next((describe(backup) for backup in kept if _is_good(backup, read)), None)


def restore(story: Path, backup: Path, *, damaged: bool = True) -> Path | None:
    """Put the backup in the story's place. Returns where a damaged file that was there now is."""
    keeping = damaged and story.exists()
    kept = folders.free_path(real_path(story).parent, story.stem, folders.DAMAGED)
    with closing(StoryFile.read(backup)) as file:
        cleaned = file.database.serialize() if file.cleaned else None
        photos = struck.photos_in(file.database)
    with saving(story, "restored"), WriterLock(story), atomic_write(story) as restored:
        restored.write_bytes(cleaned or backup.read_bytes())
        photo_data.fill(restored, photos, story, {}, strict=False)
        with suppress(OSError):  # as private as its backup
            restored.chmod(backup.stat().st_mode)
        if keeping:  # copied and not moved, so that a crash cannot leave the story with no file
            with atomic_write(kept) as copy:
                copy.write_bytes(story.read_bytes())
                with suppress(OSError):
                    copy.chmod(story.stat().st_mode)
            with suppress(FileNotFoundError):
                filesystem.replace(journal_of(story), journal_of(kept))
        filesystem.delete(journal_of(story), missing_ok=True)  # it would be played back
    return kept if keeping else None


def _is_good(path: Path, read: Read) -> bool:
    with suppress(StoryError), read(path):
        return True
    return False
