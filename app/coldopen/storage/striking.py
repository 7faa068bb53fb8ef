"""A strike, across every story and backup that can be found. It goes by ids, never by words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from coldopen.errors import DamagedStory, StoryError
from coldopen.games import GAMES
from coldopen.storage import backups, filesystem, folders, reading, struck
from coldopen.storage.file import StoryFile
from coldopen.storage.filesystem import journal_of, real_path, saving
from coldopen.storage.history import history_of
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.words import TextId, clean


@dataclass
class Reach:
    """What a strike changes, besides the open story and its backups."""

    ids: set[str]
    files: list[Path] = field(default_factory=list)
    """Other stories, and their backups."""
    wordings: list[str] = field(default_factory=list, repr=False)
    """Those that are public in any of them."""
    clips: set[str] = field(default_factory=set)
    damaged: list[Path] = field(default_factory=list)
    """They may hold the words, and can only be deleted."""
    problems: list[str] = field(default_factory=list)
    """Why some could not be changed. Those are cleaned when they are next read."""

    @property
    def stories(self) -> list[Path]:
        """A story whose file has gone is here if its backups are."""
        return list(dict.fromkeys(map(backups.story_of, self.files)))


def reach_of(file: StoryFile, text: TextId | str) -> Reach:
    """For a text, or a passage that is `left_over`. It changes no story."""
    own = real_path(file.path)
    held: dict[Path, set[str]] = {}
    unread: dict[Path, StoryError] = {}
    links = struck.Links(file.database)
    for path in _files_beside(own):
        try:
            if _may_be_kin(path, file):
                with reading.tables_of(path, cleaned=False) as database:
                    held[path] = struck.passages_in(database)
                    links.read(database)
        except StoryError as error:
            unread[path] = error
    passage = text if isinstance(text, str) else Texts(file).passage(text)
    reach = Reach(links.spread(struck.ids_of(file.database, passage)))
    ids = struck.unmarked(reach.ids)
    signs = {*ids, _note(reach, file.database)}
    for path in (path for path, passages in held.items() if passages & ids):
        with suppress(StoryError), reading.tables_of(path) as database:
            signs.add(_note(reach, database))
        if backups.story_of(path) != own:
            (reach.damaged if path.suffix == folders.DAMAGED else reach.files).append(path)
    names = [story.stem for story in (own, *reach.stories)]
    for path, why in unread.items():
        if backups.story_of(path) != own and _may_hold(path, signs, names):
            (reach.damaged if isinstance(why, DamagedStory) else reach.files).append(path)
    return reach


def left_over(file: StoryFile) -> dict[str, list[Path]]:
    """Public passages of other stories that stand where format 2 struck one from this."""
    places, here = struck.places_struck_in(file.database), struck.passages_in(file.database)
    found: dict[str, list[Path]] = {}
    for path in _files_beside(real_path(file.path)) if places else ():
        with suppress(StoryError):
            if _may_be_kin(path, file):
                with reading.tables_of(path) as database:
                    for passage in sorted(struck.passages_at(database, places) - here):
                        if struck.public_wordings(database, [passage]):
                            found.setdefault(passage, []).append(backups.story_of(path))
    return {passage: list(dict.fromkeys(stories)) for passage, stories in found.items()}


def doubtful(file: StoryFile, secrets: bool) -> dict[str, str]:
    """By passage, its words that stand where format 2 struck some from another file.

    They are the struck words, unless this copy went its own way. Only a person can tell which.
    """
    if not file.rows("SELECT 1 FROM places LIMIT 1"):
        return {}
    places = struck.remembered()
    for path in set(folders.stories_near(file.path)) - {real_path(file.path)}:
        with suppress(StoryError):
            if _may_be_kin(path, file):
                places |= places_struck_from(path, folders.stamp(path))
    here, unshown = file.database, ["A secret passage"] * secrets
    return {
        passage: clean(words)
        for passage in sorted(struck.passages_at(here, places))
        for words in struck.public_wordings(here, [passage])[-1:] or unshown
    }


@lru_cache(256)
def places_struck_from(path: Path, stamp: object) -> set[str]:
    with reading.tables_of(path) as database:
        return struck.places_struck_in(database)


def strike(file: StoryFile, text: TextId | str) -> Reach:
    """If the open story cannot be saved, this raises and nothing is changed anywhere."""
    reach = reach_of(file, text)
    file.erase(reach.ids)
    for path in filter(os.path.exists, reach.files):  # a story's backups go when it is cleaned
        try:
            clean_file(path)
        except DamagedStory:
            reach.damaged.append(path)
        except StoryError as error:
            if backups.story_of(path) == path or backups.story_of(path) not in reach.files:
                reach.problems.append(str(error))
    return reach


def clean_file(path: Path) -> None:
    """Take out of a closed story, or a backup, whatever has been struck elsewhere."""
    if backups.story_of(path) != path:
        with saving(backups.story_of(path)):
            backups.clean(path)
        return
    with closing(StoryFile.read(path)) as file:
        if file.cleaned:
            file.attach()


def delete_damaged(paths: list[Path]) -> None:
    """Not to the trash, which would keep the words."""
    for path in paths:
        with saving(path, "deleted"):
            for part in (journal_of(path), path):
                filesystem.delete(part, missing_ok=True)


def _files_beside(own: Path) -> Iterator[Path]:
    """Each story before its backups."""
    for folder in folders.known(own):
        stories = sorted(set(map(real_path, folders.stories_in(folder))))
        yield from (story for story in stories if story != own)
        yield from folders.stories_in(folder, folders.DAMAGED)
        for story in (*stories, *backups.stories_gone_from(folder)):
            yield from backups.backups_of(story)


def _may_be_kin(path: Path, file: StoryFile) -> bool:
    """It saves migrating each old story, only to find that it is a stranger."""
    own = StoryRow(file)
    with reading.peek(path) as database:
        story = database.execute("SELECT seed FROM story WHERE game = ?", [own.game]).fetchone()
        quick = database.execute("PRAGMA user_version").fetchone()[0] >= 3
    return bool(story and (quick or story[0] == own.seed or GAMES[own.game].format_2_careers))


def _note(reach: Reach, database: sqlite3.Connection) -> str:
    """Returns that story's uuid."""
    reach.wordings += map(clean, struck.public_wordings(database, reach.ids))
    reach.clips.update(struck.clips_of(database, reach.ids))
    return str(history_of(database).uuid)


def _may_hold(path: Path, signs: set[str], names: list[str]) -> bool:
    """A file that cannot be read is known by the ids in its bytes, or by its name."""
    with suppress(OSError):
        contents = path.read_bytes() if path.is_file() else b""
        named = path.stem in names or (
            path.suffix == folders.DAMAGED and path.stem.rstrip("0123456789").strip() in names
        )
        return bool(contents) and (named or any(sign.encode() in contents for sign in signs))
    return False
