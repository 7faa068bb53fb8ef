"""Bring a damaged story back from a backup, and keep the damaged file."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from coldopen.errors import StoryError
from coldopen.storage import backups
from coldopen.storage.atomic import atomic_write, journal_of
from coldopen.storage.library import Listing, describe, free_path
from coldopen.storage.lock import WriterLock
from coldopen.storage.write_errors import saving


def last_good_backup(
    story: Path, read: Callable[[Path], AbstractContextManager[object]]
) -> Listing | None:
    """The newest backup that `read` accepts."""
    for backup in backups.backups_of(story):
        with suppress(StoryError), read(backup):
            return describe(backup)
    return None


def restore(story: Path, backup: Path) -> Path:
    """Put the backup in the story's place. Returns where the damaged file now is."""
    with saving(story, "restored"), WriterLock(story):
        kept = free_path(story.parent, story.stem, ".damaged")
        with atomic_write(story) as restored:
            restored.write_bytes(backup.read_bytes())
            # Copied and not moved, so that a crash here cannot leave the story with no file.
            with atomic_write(kept) as damaged:
                damaged.write_bytes(story.read_bytes())
            with suppress(FileNotFoundError):  # it would be played back over the backup
                journal_of(story).replace(journal_of(kept))
    return kept
