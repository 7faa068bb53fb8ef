"""Where stories are kept, the names that their files get, and what may be written beside them."""

import json
import os
import re
import sys
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from coldopen.errors import InvalidInput, SaveFailed
from coldopen.storage import backups, reading
from coldopen.storage.filesystem import atomic_write, data_folder, real_path, saving
from coldopen.storage.schema import SUFFIX

DAMAGED = ".damaged"
"""The suffix of a file that a backup has replaced."""
_MOST_FOLDERS = 200


def stories_folder() -> Path:
    if chosen := os.environ.get("COLDOPEN_STORIES"):
        return Path(chosen)
    from platformdirs import user_documents_path

    return user_documents_path() / "Cold Open"


def known(story: Path) -> list[Path]:
    """Where copies of a story may be: its own folder, the library, and wherever any has been."""
    every = real_path(story).parent, stories_folder(), *_noted()
    return list(dict.fromkeys(map(real_path, filter(os.path.isdir, every))))


def stories_near(story: Path) -> list[Path]:
    """Those in every known folder, itself included."""
    return sorted({real_path(path) for folder in known(story) for path in stories_in(folder)})


def note(story: Path) -> None:
    """Remember its folder, so that what is left there is found if the story moves."""
    folder, noted = real_path(story).parent, _noted()
    if folder not in (*noted, real_path(stories_folder())):
        if len(noted) >= _MOST_FOLDERS:  # one that is missing may only be unplugged
            noted.remove(next(filterfalse(os.path.isdir, noted), noted[0]))
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with atomic_write(data_folder() / "folders.json") as scratch:
                scratch.write_text(json.dumps(list(map(str, (*noted, folder)))), "ascii")


def _noted() -> list[Path]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return list(map(Path, json.loads((data_folder() / "folders.json").read_bytes())))
    return []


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


def stories_in(folder: Path, suffix: str = SUFFIX) -> list[Path]:
    with suppress(OSError):
        found = (path for path in folder.iterdir() if path.suffix.lower() == suffix)
        return [path for path in found if not path.name.startswith(".")]
    return []


def is_forbidden(folder: Path) -> bool:
    """Then it only looks empty, as on a Mac whose owner has kept the app out of Documents."""
    try:
        os.scandir(folder).close()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def check_output(path: Path) -> Path:
    """The file that the path leads to, if it may be written."""
    with saving(path, "written"):
        real = real_path(path)
        if real.suffix.lower() == SUFFIX or reading.claims_to_be_story(real):
            raise InvalidInput(f"{path.name} is a story, so it was not written over.")
        if real.exists() and not real.is_file():
            raise InvalidInput(f"{path} is a folder or a device. Give a file’s name.")
        if not real.parent.is_dir():
            raise SaveFailed(f"{path.name} was not written: there is no folder {real.parent}.")
    return real


def write_output(path: Path, contents: bytes) -> None:
    """Whole or not at all, and never over a story."""
    with saving(path, "written"), atomic_write(check_output(path)) as scratch:
        scratch.write_bytes(contents)
