"""The folder of stories."""

import json
import os
import re
import sqlite3
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from coldopen.errors import MissingStory, SaveFailed, StoryError
from coldopen.games import GAMES
from coldopen.storage import backups, reading
from coldopen.storage.schema import SUFFIX
from coldopen.words import EVERYONE, NAME_LIMIT, STRUCK, clean, fill
from coldopen.words.search import folded

_MOST_NAMES = 20
_GONE = "Its file has gone. Open it to restore its backup."
_PUBLIC_JOURNAL = """
SELECT body FROM texts WHERE audience = ? AND body NOT NULL
AND id IN (SELECT text FROM entries WHERE NOT deleted UNION SELECT text FROM scene_names)
"""


@dataclass(frozen=True)
class Listing:
    """What the library says of a file. One that cannot be read has a `problem`."""

    path: Path
    title: str
    played: datetime
    game: str = ""
    cast: tuple[str, ...] = ()
    stage: str = ""
    finished: bool = False
    problem: str = ""

    @property
    def progress(self) -> str:
        return "Finished" if self.finished else self.stage

    @property
    def game_title(self) -> str:
        return GAMES[self.game].title if self.game in GAMES else self.game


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


def describe(path: Path) -> Listing:
    """Read in place, with no upgrade, so it may use only the columns that every format has."""
    try:
        with reading.peek(path) as database:
            return _listing(path, database)
    except MissingStory as error:
        if kept := backups.backups_of(path):
            return replace(describe(kept[0]), path=path, title=path.stem, problem=_GONE)
        problem = str(error)
    except StoryError as error:
        problem = str(error)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        problem = f"{path.name} is damaged."
    changed = datetime.fromtimestamp(stamp(path)[0] / 1e9, UTC).astimezone()
    return Listing(path, path.stem, changed, problem=problem)


def _listing(path: Path, database: sqlite3.Connection) -> Listing:
    def body(text: int) -> str:
        row = database.execute("SELECT body FROM texts WHERE id = ?", (text,)).fetchone()
        if not isinstance(row[0], str | None):
            raise TypeError
        return STRUCK if row[0] is None else _short(row[0])

    story = database.execute("SELECT game, title, played, summary FROM story").fetchone()
    summary = json.loads(story["summary"])
    cast = tuple(map(body, summary["cast"][:_MOST_NAMES]))
    return Listing(
        path,
        body(story["title"]),
        datetime.fromisoformat(story["played"]).astimezone(),
        _short(str(story["game"])),
        cast,
        _short(fill(summary["stage"], cast.__getitem__, body), 4 * NAME_LIMIT),
        bool(summary["finished"]),
    )


def _short(stored: str, limit: int = NAME_LIMIT) -> str:
    return clean(stored[:limit])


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


def list_stories(folder: Path) -> list[Listing]:
    """The most recently played first."""
    listings = map(describe, stories_in(folder))
    return sorted(listings, key=lambda listing: listing.played, reverse=True)


def searchable(listing: Listing) -> str:
    """A story's particulars and its public journal, folded. A search never finds a secret."""
    words = [listing.title, listing.path.stem, listing.game_title, *listing.cast]
    with suppress(StoryError), reading.peek(listing.path) as database:
        words += (str(body) for (body,) in database.execute(_PUBLIC_JOURNAL, (f'"{EVERYONE}"',)))
    return folded("\n".join(words))
