"""The folder of stories."""

import json
import os
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from coldopen.errors import SaveFailed, StoryError
from coldopen.storage import reading
from coldopen.storage.schema import SUFFIX
from coldopen.storage.texts import STRUCK
from coldopen.words import fill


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


def stories_folder() -> Path:
    if chosen := os.environ.get("COLDOPEN_STORIES"):
        return Path(chosen)
    from platformdirs import user_documents_path

    return user_documents_path() / "Cold Open"


def free_path(folder: Path, title: str, suffix: str = SUFFIX) -> Path:
    """A file name made from a title, that every system allows and no file has yet."""
    stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "", title).encode()[:120].decode(errors="ignore")
    stem = stem.strip(" .") or "Story"
    if re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem, re.IGNORECASE):
        stem = f"Story {stem}"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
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
    try:
        with reading.peek(path) as database:

            def body(text: int) -> str:
                row = database.execute("SELECT body FROM texts WHERE id = ?", (text,)).fetchone()
                return STRUCK if row[0] is None else str(row[0])

            story = database.execute("SELECT game, title, played, summary FROM story").fetchone()
            summary = json.loads(story["summary"])
            cast = tuple(map(body, summary["cast"]))
            return Listing(
                path,
                body(story["title"]),
                datetime.fromisoformat(story["played"]).astimezone(),
                str(story["game"]),
                cast,
                fill(summary["stage"], cast.__getitem__, body),
                bool(summary["finished"]),
            )
    except StoryError as error:
        problem = str(error)
    except (ValueError, TypeError, LookupError):
        problem = f"{path.name} is damaged."
    changed = path.stat().st_mtime if path.exists() else 0
    return Listing(path, path.stem, datetime.fromtimestamp(changed).astimezone(), problem=problem)


def list_stories(folder: Path) -> list[Listing]:
    """The most recently played first."""
    listings = map(describe, folder.glob(f"*{SUFFIX}"))
    return sorted(listings, key=lambda listing: listing.played, reverse=True)
