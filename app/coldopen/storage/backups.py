"""Backups, in a hidden folder beside the story.

They go by the story's file name, because nothing can be read from a damaged file. For the same
reason a backup's own name says whether it rolls, and which strike it came after.
"""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, hide, real_path

_FOLDER = ".coldopen-backups"
ROLLING = 3
Reason = Literal["", "before-upgrade", "ahead", "declined"]
"""Why a backup is kept out of the rotation, if it is."""

_NAME = re.compile(r"([0-9]{8})(?:-([a-z-]+))?(?:\.([0-9]+))?\.backup")


class _Name(NamedTuple):
    number: int
    reason: str
    last_strike: int

    @classmethod
    def of(cls, backup: Path) -> "_Name":
        match = _NAME.fullmatch(backup.name)
        assert match
        return cls(int(match[1]), match[2] or "", int(match[3] or 0))

    def __str__(self) -> str:
        reason = f"-{self.reason}" if self.reason else ""
        strike = f".{self.last_strike}" if self.last_strike else ""
        return f"{self.number:08}{reason}{strike}.backup"


def folder_for(story: Path) -> Path:
    real = real_path(story)
    return real.parent / _FOLDER / real.name


def backups_of(story: Path, reason: Reason | None = None) -> list[Path]:
    """Newest first: all of them, or those that are kept for one reason."""
    with suppress(OSError):
        found = (path for path in folder_for(story).iterdir() if _NAME.fullmatch(path.name))
        return sorted((p for p in found if reason in (None, reason_for(p))), reverse=True)
    return []


def reason_for(backup: Path) -> str:
    return _Name.of(backup).reason


def stories_gone_from(folder: Path) -> list[Path]:
    """The paths in a folder that have backups, and no file."""
    with suppress(OSError):
        stories = sorted(folder / kept.name for kept in (folder / _FOLDER).iterdir())
        return [story for story in stories if not os.path.lexists(story) and backups_of(story)]
    return []


def keep(story: Path, contents: bytes, last_strike: int, reason: Reason = "") -> Path:
    backup = _next_path(story, reason, last_strike)
    with atomic_write(backup) as scratch:
        scratch.write_bytes(contents)
        with suppress(OSError):  # as private as its story
            scratch.chmod(story.stat().st_mode | 0o600)
    if not reason:
        _delete(story, backups_of(story, "")[ROLLING:])
    return backup


def hold_back(backup: Path, reason: Reason) -> None:
    """Take a backup out of the rotation."""
    filesystem.rename(backup, backup.with_name(str(_Name.of(backup)._replace(reason=reason))))


def hand_over(backup: Path, story: Path) -> None:
    """Make it a backup of the story of that name."""
    name = _Name.of(backup)
    filesystem.rename(backup, _next_path(story, name.reason, name.last_strike))


def check_deletable(story: Path) -> None:
    if backups_of(story) and not os.access(folder_for(story), os.W_OK):
        raise OSError(errno.EPERM, "the folder of its backups is read-only")


def discard_before(story: Path, last_strike: int) -> None:
    """Delete those that may hold struck words."""
    _delete(story, [b for b in backups_of(story) if _Name.of(b).last_strike < last_strike])


def discard(story: Path) -> None:
    _delete(story, backups_of(story))
    with suppress(OSError):
        folder_for(story).rmdir()


def move(story: Path, renamed: Path) -> None:
    """To a name that has no backups."""
    discard(renamed)
    with suppress(FileNotFoundError):
        filesystem.rename(folder_for(story), folder_for(renamed))


def _next_path(story: Path, reason: str, last_strike: int) -> Path:
    folder = folder_for(story)
    for level in (folder.parent, folder):  # never brings a vanished story folder back
        level.mkdir(exist_ok=True)
    hide(folder.parent)
    number = max((_Name.of(older).number for older in backups_of(story)), default=0) + 1
    return folder / str(_Name(number, reason, last_strike))


def _delete(story: Path, backups: list[Path]) -> None:
    """And whatever a crash left half written."""
    for path in (*backups, *folder_for(story).glob(".*.part")):
        filesystem.delete(path)
