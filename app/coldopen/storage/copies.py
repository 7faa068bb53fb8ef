"""Bring a story back from a backup, and keep the file that stood in its place."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from coldopen.errors import StoryError
from coldopen.storage import backups, filesystem
from coldopen.storage.filesystem import atomic_write, journal_of, saving
from coldopen.storage.folders import free_path
from coldopen.storage.history import edition_at, left_behind
from coldopen.storage.library import Listing, describe
from coldopen.storage.lock import WriterLock

Read = Callable[[Path], AbstractContextManager[object]]


def last_good_backup(story: Path, read: Read) -> Listing | None:
    """The newest backup that `read` accepts."""
    return _first_good(backups.backups_of(story), read)


def backup_ahead(story: Path, read: Read) -> Listing | None:
    """A good backup with changes that the file lacks, as when an older copy took its place."""
    return _first_good(_ahead(story), read)


def decline(story: Path) -> None:
    """Keep the backups that are ahead of the file, but offer them no more."""
    with suppress(OSError):
        for backup in _ahead(story):
            backups.hold_back(backup, "declined")


def restore(story: Path, backup: Path, *, damaged: bool = True) -> Path | None:
    """Put the backup in the story's place. Returns where the file that was there now is."""
    with saving(story, "restored"), WriterLock(story):
        if damaged:
            kept = free_path(story.parent, story.stem, ".damaged")
        else:
            kept = free_path(story.parent, f"{story.stem} (older)")
        found = story.exists()
        with atomic_write(story) as restored:
            restored.write_bytes(backup.read_bytes())
            with suppress(OSError):  # as private as its backup
                restored.chmod(backup.stat().st_mode)
            if found:  # copied and not moved, so that a crash cannot leave the story with no file
                with atomic_write(kept) as copy:
                    copy.write_bytes(story.read_bytes())
                    with suppress(OSError):
                        copy.chmod(story.stat().st_mode)
            with suppress(FileNotFoundError):  # it would be played back over the backup
                filesystem.replace(journal_of(story), journal_of(kept))
    return kept if found else None


def _ahead(story: Path) -> list[Path]:
    """The furthest on first."""
    if not (edition := edition_at(story)):
        return []
    ahead = {
        backup: found.revision
        for backup in (*backups.backups_of(story), *left_behind(story, edition.uuid))
        if backups.reason_for(backup) != "declined"
        if (found := edition_at(backup)) and found.is_ahead_of(edition)
    }
    return sorted(ahead, key=ahead.__getitem__, reverse=True)


def _first_good(candidates: Iterable[Path], read: Read) -> Listing | None:
    for backup in candidates:
        with suppress(StoryError), read(backup):
            return describe(backup)
    return None
