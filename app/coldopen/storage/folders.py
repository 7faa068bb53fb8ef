"""Where stories are kept, and the names that their files get."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from coldopen.errors import SaveFailed
from coldopen.storage import backups
from coldopen.storage.schema import SUFFIX


def stories_folder() -> Path:
    if chosen := os.environ.get("COLDOPEN_STORIES"):
        return Path(chosen)
    from platformdirs import user_documents_path

    return user_documents_path() / "Cold Open"


def file_stem(title: str) -> str:
    """A file name made from a title, that every system allows."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", title)
    encoding = sys.getfilesystemencoding()
    stem = stem.encode(encoding, "ignore")[:120].decode(encoding, "ignore").strip(" .") or "Story"
    reserved = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE)
    return f"Story {stem}" if reserved else stem


def free_path(folder: Path, title: str, suffix: str = SUFFIX) -> Path:
    """A path made from a title, that no file has, nor the backups of one that has gone."""
    stem = file_stem(title)
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path) or backups.backups_of(path):
        number += 1
        path = folder / f"{stem} {number}{suffix}"
    return path


def new_story_path(title: str) -> Path:
    folder = stories_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveFailed(f"The folder {folder} cannot be made: {error.strerror}.") from error
    return free_path(folder, title)


def stamp(path: Path) -> tuple[int, int]:
    """When a file changed and how large it is: while these stand, so does its listing."""
    with suppress(OSError):
        found = path.stat()
        return found.st_mtime_ns, found.st_size
    return 0, 0


def stories_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() == SUFFIX)
        return [path for path in found if not path.name.startswith(".")]
    return []


def is_forbidden(folder: Path) -> bool:
    """Then it only looks empty, as on a Mac whose owner has kept the app out of Documents."""
    try:
        os.scandir(folder).close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False
