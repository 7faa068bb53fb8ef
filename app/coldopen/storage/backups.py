"""Backups, in a hidden folder beside the story.

They are filed under its file's name, because nothing can be read from a damaged file. When the
story is next opened, wherever its file has got to, they are fetched by its uuid.

A backup leaves out the bytes of photos. Each photo is kept once, as a file beside them all.
"""

import errno
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from coldopen.errors import DamagedStory, StoryError
from coldopen.pictures import file_name
from coldopen.storage import filesystem, reading, struck
from coldopen.storage.filesystem import atomic_write, hide, real_path
from coldopen.storage.history import Contents, History, contents_at, history_at, history_of

_FOLDER = ".coldopen-backups"
ROLLING = 3
Reason = Literal["", "before-upgrade", "declined"]
"""Why a backup is never offered, and is out of the rotation. Only format 2 declined any."""

_NAME = re.compile(r"([0-9]{8})(?:-(before-upgrade|declined)|-ahead)?(?:\.[0-9]+)?\.backup")


def folder_for(story: Path) -> Path:
    real = real_path(story)
    return real.parent / _FOLDER / real.name


def story_of(path: Path) -> Path:
    """The story that a backup is filed under. Any other file is its own."""
    is_backup = path.parent.parent.name == _FOLDER
    return path.parents[2] / path.parent.name if is_backup else path


def backups_of(story: Path, reason: Reason | None = None) -> list[Path]:
    """Newest first: all of them, or those that are kept for one reason."""
    with suppress(OSError):
        found = (path for path in folder_for(story).iterdir() if _NAME.fullmatch(path.name))
        return sorted((p for p in found if reason in (None, reason_for(p))), reverse=True)
    return []


def reason_for(backup: Path) -> str:
    name = _NAME.fullmatch(backup.name)
    return (name and name[2]) or ""


def stories_gone_from(folder: Path) -> list[Path]:
    """The paths in a folder that have backups, and no file."""
    with suppress(OSError):
        stories = sorted(folder / kept.name for kept in (folder / _FOLDER).iterdir())
        return [story for story in stories if not os.path.lexists(story) and backups_of(story)]
    return []


def left_behind(uuid: str, folders: Iterable[Path]) -> list[Path]:
    """A story's backups under names that have lost their file, oldest first."""
    return [
        backup
        for folder in folders
        for gone in stories_gone_from(folder)
        for backup in reversed(backups_of(gone))
        if (found := history_at(backup)) and found.uuid == uuid
    ]


def keep(story: Path, contents: bytes, reason: str = "") -> Path:
    number = max((int(older.name[:8]) for older in backups_of(story)), default=0) + 1
    return _write(story, f"{number:08}{'-' * bool(reason)}{reason}.backup", contents)


def keep_photos(story: Path, photos: Iterable[str], read: Callable[[str], bytes | None]) -> None:
    """Those that are not there yet."""
    for photo in photos_lacking(story, photos):
        if data := read(photo):
            _write(story, file_name(photo), data)


def photos_lacking(story: Path, photos: Iterable[str]) -> list[str]:
    kept = _photos_kept(story)
    return [photo for photo in photos if file_name(photo) not in kept]


def copies_of_photo(folder: Path, photo: str) -> list[Path]:
    """Among the backups of any of a folder's stories."""
    with suppress(OSError):
        return list((folder / _FOLDER).glob(f"*/{file_name(photo)}"))
    return []


def prune_photos(story: Path, live: Collection[str] = ()) -> None:
    """Delete those that neither the story nor any of its backups has unstruck."""
    strays = _photos_kept(story) - set(map(file_name, live))
    for backup in backups_of(story) if strays else ():
        with suppress(StoryError), reading.tables_of(backup) as database:
            strays -= set(map(file_name, struck.photos_in(database)))
    for name in strays:
        filesystem.delete(folder_for(story) / name, missing_ok=True)


def _photos_kept(story: Path) -> set[str]:
    with suppress(OSError):
        return {name for name in os.listdir(folder_for(story)) if name.endswith(".jpg")}  # noqa: PTH208
    return set()


def _write(story: Path, name: str, contents: bytes) -> Path:
    folder = folder_for(story)
    for level in (folder.parent, folder):  # never brings a vanished story folder back
        level.mkdir(exist_ok=True)
    hide(folder.parent)
    backup = folder / name
    with atomic_write(backup) as scratch:
        scratch.write_bytes(contents)
        with suppress(OSError):  # as private as its story
            scratch.chmod(story.stat().st_mode | 0o600)
    return backup


def rotate(story: Path, history: History) -> None:
    """Only backups that the story contains are ever pushed out."""
    rolling = backups_of(story, "")
    spent = [b for b in rolling if _is_spent(b, history)] if len(rolling) > ROLLING else []
    _delete(story, spent[ROLLING:])


def take_over(story: Path, database: sqlite3.Connection, folders: Iterable[Path]) -> None:
    """Fetch those that it left behind, and put another story's aside."""
    history, real = history_of(database), real_path(story)
    for backup in left_behind(history.uuid, folders):
        _hand_over(backup, story)
    unplaced = []
    for backup in reversed(backups_of(story)):
        found = history_at(backup)
        if found and found.uuid != history.uuid:
            code = f"{zlib.crc32(found.uuid.encode()):08x}"
            _hand_over(backup, aside := real.with_stem(f"{real.stem[:50]} ({code})"))
            prune_photos(aside)
        elif found and not (found.is_recorded or history.contains(found)):
            unplaced.append(backup)
    for backup in unplaced:  # with no history, these would never roll
        if not reason_for(backup) and _adds_nothing(backup, database):
            filesystem.delete(backup)
    prune_photos(story, struck.photos_in(database))


def follow_strikes(story: Path, database: sqlite3.Connection, *, every: bool) -> None:
    """Those from before a strike go, but one that has play of its own is cleaned instead.

    Without `every` it looks for them, in case a crash came between a strike and this.
    """
    if not (strikes := _strikes_in(database)) and not every:
        return
    for backup in backups_of(story):
        try:
            with reading.peek(backup) as kept:
                stale = every or _strikes_in(kept) < strikes
            if stale and _adds_nothing(backup, database):
                filesystem.delete(backup)
            elif stale:
                clean(backup)
        except DamagedStory:
            filesystem.delete(backup)
        except StoryError:
            continue  # it is newer or locked, and will be cleaned if it is ever read
    _delete(story, [])
    prune_photos(story, struck.photos_in(database))


def clean(backup: Path) -> None:
    with closing(reading.load(backup)[0]) as database:
        if struck.clean(database):
            with atomic_write(backup) as scratch:
                scratch.write_bytes(database.serialize())
    prune_photos(story_of(backup))


def check_deletable(story: Path) -> None:
    if backups_of(story) and not os.access(folder_for(story), os.W_OK):
        raise OSError(errno.EPERM, "the folder of its backups is read-only")


def discard(story: Path) -> None:
    _delete(story, backups_of(story))
    prune_photos(story)
    with suppress(OSError):
        folder_for(story).rmdir()


def move(story: Path, renamed: Path) -> None:
    """To a name that has no backups."""
    discard(renamed)
    with suppress(FileNotFoundError):
        filesystem.rename(folder_for(story), folder_for(renamed))


def _hand_over(backup: Path, story: Path) -> None:
    """It is copied, since the story may be on another drive."""
    keep(story, backup.read_bytes(), reason_for(backup)).chmod(backup.stat().st_mode)
    for name in _photos_kept(story_of(backup)) - _photos_kept(story):
        _write(story, name, backup.with_name(name).read_bytes())
    filesystem.delete(backup)
    if not backups_of(story_of(backup)):
        discard(story_of(backup))


def _adds_nothing(backup: Path, database: sqlite3.Connection) -> bool:
    if (history := history_at(backup)) and history_of(database).contains(history):
        return True
    contents = contents_at(backup)
    return bool(contents and not contents.beyond(Contents(database), is_backup=True))


def _strikes_in(database: sqlite3.Connection) -> int:
    query = "SELECT count(*) FROM texts WHERE body IS NULL AND id NOT IN (SELECT text FROM drafts)"
    return int(database.execute(query).fetchone()[0])


def _is_spent(backup: Path, history: History) -> bool:
    """The story contains it, or it is damaged."""
    if found := history_at(backup):
        return history.contains(found)
    try:
        with reading.peek(backup):
            return False
    except StoryError as error:
        return isinstance(error, DamagedStory)


def _delete(story: Path, backups: list[Path]) -> None:
    """And whatever a crash left half written."""
    for path in (*backups, *folder_for(story).glob(".*.part")):
        filesystem.delete(path)
