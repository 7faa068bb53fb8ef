"""The bytes of photos, which are in the story's file and never in its copy in memory.

A photo's name holds its checksum, so it may be taken from wherever it is found whole.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path

from coldopen.errors import DamagedStory, MissingStory, StoryError
from coldopen.pictures import LARGEST_STORED, is_named
from coldopen.storage import backups, folders, reading

HELD = "SELECT photo FROM photo_data"
PUT = "REPLACE INTO photo_data (photo, data) VALUES (?, ?)"
_GET = f"SELECT data FROM photo_data WHERE photo = ? AND length(data) <= {LARGEST_STORED}"


def find(story: Path, photo: str, *, strict: bool = False) -> bytes | None:
    """In the story's file, or else among the backups of any story on this computer.

    `strict` raises if the file may well have it, and cannot be read just now.
    """
    whole = (
        data
        for data in _candidates(story, photo, strict)
        if isinstance(data, bytes) and is_named(data, photo)
    )
    return next(whole, None)


def find_in_any_story(near: Path, photo: str) -> bytes | None:
    holders = (story for story in folders.stories_near(near) if photo in held_by(story))
    return find(near, photo) or next(filter(None, (find(each, photo) for each in holders)), None)


def _candidates(story: Path, photo: str, strict: bool) -> Iterator[object]:
    rows = []
    passed = (DamagedStory, MissingStory) if strict else (StoryError,)
    with suppress(*passed), reading.peek(story) as database:
        rows = database.execute(_GET, [photo]).fetchall()
    yield from (data for (data,) in rows)
    for folder in folders.known(backups.story_of(story)):
        for kept in backups.copies_of_photo(folder, photo):
            with suppress(OSError), kept.open("rb") as file:
                yield file.read(LARGEST_STORED)


def fill(
    new: Path, photos: Iterable[str], story: Path, fresh: Mapping[str, bytes], *, strict: bool
) -> None:
    """Copy them one at a time into a file that is not yet in its place."""
    if photos := sorted(photos):
        with closing(reading.connect(new)) as database, database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;")
            for photo in photos:
                if data := fresh.get(photo) or find(story, photo, strict=strict):
                    database.execute(PUT, (photo, data))


def held_by(story: Path) -> set[str]:
    with suppress(StoryError), reading.peek(story) as database:
        return {photo for (photo,) in database.execute(HELD)}
    return set()
