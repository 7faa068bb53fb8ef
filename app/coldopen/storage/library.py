"""Listing, searching, renaming, copying and removing stories. None of it loads a game's rules."""

import json
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from coldopen.errors import MissingStory, SaveFailed, StoryError
from coldopen.games import GAMES
from coldopen.storage import backups, filesystem, owed, reading, struck
from coldopen.storage.entries import CAMPAIGN, EntryRows
from coldopen.storage.file import StoryFile, now
from coldopen.storage.filesystem import journal_of, real_path, saving
from coldopen.storage.folders import (
    file_stem,
    free_path,
    new_story_path,
    stamp,
    stories_near,
)
from coldopen.storage.history import SHOWN_TEXTS, history_at
from coldopen.storage.instalments import Instalment, campaigns, instalment_of
from coldopen.storage.lock import WriterLock
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NAME_LIMIT, STRUCK, accept_name, clean, count, fill, isolated
from coldopen.words.search import folded

_MOST_NAMES = 20
_GONE = "Its file has gone. Open it to restore its backup."
_uuids: dict[Path, tuple[object, str | None]] = {}
"""With each file's stamp. Listing notes them, so that opening need not read the library again."""
_described: "dict[Path, tuple[object, Listing]]" = {}
"""In memory alone: a copy on the disk would keep words that a story has since struck."""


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
    instalment: Instalment | None = field(default=None, repr=False)
    campaign: str = ""
    """The name that its campaign was given, if that is kept in this story."""

    @property
    def progress(self) -> str:
        return "Finished" if self.finished else self.stage

    @property
    def game_title(self) -> str:
        return GAMES[self.game].title if self.game in GAMES else self.game


class Campaign(NamedTuple):
    """Until it is named it goes by its first story's title, as a series of films does."""

    stories: tuple[Listing, ...]
    """In the order that they were begun, with every copy."""

    @property
    def title(self) -> str:
        return self.keeper.campaign or self.keeper.title

    @property
    def keeper(self) -> Listing:
        """The story in which its name is kept."""
        return next((story for story in self.stories if story.campaign), self.stories[0])

    @property
    def latest(self) -> Listing:
        return self.stories[-1]

    @property
    def path(self) -> Path:
        """That of the story which was played last."""
        return max(self.stories, key=lambda story: story.played).path

    @property
    def played(self) -> datetime:
        return max(story.played for story in self.stories)

    @property
    def numbers(self) -> dict[Path, int]:
        """The copies of a story share one."""
        origins = {story.path: _part(story).origin for story in self.stories}
        order = {origin: n for n, origin in enumerate(dict.fromkeys(origins.values()), 1)}
        return {path: order[origin] for path, origin in origins.items()}

    def has_copies(self, story: Listing) -> bool:
        return sum(_part(each).origin == _part(story).origin for each in self.stories) > 1

    @property
    def length(self) -> str:
        return count(max(self.numbers.values()), *GAMES[self.latest.game].story_noun)

    @property
    def progress(self) -> str:
        latest, several = self.latest, len(set(self.numbers.values())) > 1
        if latest.finished:
            return f"Last: {isolated(latest.title)}" if several else "Ready for the next"
        return f"Now: {isolated(latest.title)}, {latest.stage[:1].lower()}{latest.stage[1:]}"

    @property
    def cover(self) -> str:
        """The first story's that has scenery, or else headquarters."""
        from coldopen.art.drawings import is_open_sky

        parts = list(map(_part, self.stories))
        known = (part.cover for part in parts if part.cover and not is_open_sky(part.cover))
        return next(known, f"backdrop:office:{abs(int(parts[0].created.timestamp()))}:dusk")

    @property
    def faces(self) -> tuple[str, ...]:
        return next(filter(None, (_part(story).faces for story in self.stories[::-1])), ())


def _part(story: Listing) -> Instalment:
    assert story.instalment
    return story.instalment


def shelved(stories: Sequence[Listing]) -> list[Listing | Campaign]:
    """In the same order, with each campaign in the place of the first of its stories.

    A story becomes a campaign once it has a sequel, or is ready for one.
    """
    shelf: list[Listing | Campaign] = []
    for group in campaigns(stories, lambda s: s.instalment.links if s.instalment else ()):
        linked = group[0].instalment and group[0].instalment.links
        if linked and (group[1:] or group[0].finished):
            group.sort(key=lambda story: (_part(story).begun, len(story.path.name), story.path))
            shelf.append(Campaign(tuple(group)))
        else:
            shelf += group
    return shelf


def listing_of(path: Path, strikes: int) -> Listing:
    """The last description, if the file is unchanged and that is still the number of strikes."""
    when, known = _described.get(path, (None, None))
    return known if known and when == (stamp(path), strikes) else describe(path)


def describe(path: Path) -> Listing:
    """Read in place, with no upgrade, so it may use only the columns that every format has."""
    _described.pop(path, None)
    try:
        when = stamp(path), len(struck.remembered())
        with reading.peek(path) as database:
            _described[path] = when, (listing := _listing(path, database))
        return listing
    except MissingStory as error:
        if kept := backups.backups_of(path):
            backup = replace(describe(kept[0]), instalment=None)
            return replace(backup, path=path, title=path.stem, problem=_GONE)
        problem = str(error)
    except StoryError as error:
        problem = str(error)
    except (*reading.GARBLED, AttributeError):
        problem = f"{path.name} is damaged."
    changed = datetime.fromtimestamp(stamp(path)[0] / 1e9, UTC).astimezone()
    return Listing(path, path.stem, changed, problem=problem)


def _listing(path: Path, database: sqlite3.Connection) -> Listing:
    def body(text: int) -> str:
        row = database.execute("SELECT body FROM texts WHERE id = ?", (text,)).fetchone()
        if not isinstance(row[0], str | None):
            raise TypeError
        return STRUCK if row[0] is None else _short(row[0])

    story = database.execute("SELECT uuid, game, title, played, summary FROM story").fetchone()
    _uuids[path] = stamp(path), story["uuid"]
    summary = json.loads(story["summary"])
    query = "SELECT body FROM scene_names JOIN texts ON id = text WHERE scene = ? AND body NOT NULL"
    (campaign,) = database.execute(query, [CAMPAIGN]).fetchone() or [""]
    cast = tuple(map(body, summary["cast"][:_MOST_NAMES]))
    told = instalment_of(database, summary)
    return Listing(
        path,
        body(story["title"]),
        datetime.fromisoformat(story["played"]).astimezone(),
        _short(str(story["game"])),
        cast,
        _short(fill(summary["stage"], cast.__getitem__, body), 4 * NAME_LIMIT),
        bool(summary["finished"]),
        instalment=told._replace(careers=None) if told and owed.to(path) else told,
        campaign=_short(str(campaign)),
    )


def _short(stored: str, limit: int = NAME_LIMIT) -> str:
    return clean(stored[:limit])


def searchable(listing: Listing) -> str:
    """A story's particulars and its public journal, folded. A search never finds a secret."""
    words = [listing.title, listing.path.stem, listing.game_title, *listing.cast]
    with suppress(StoryError), reading.tables_of(listing.path) as database:
        doubtful = struck.passages_at(database, struck.remembered())
        shown = database.execute(f"SELECT body, passage FROM texts WHERE id IN ({SHOWN_TEXTS})")
        words += (str(body) for body, passage in shown if passage not in doubtful)
    return folded("\n".join(words))


def rename(path: Path, title: str) -> Path:
    """Change a story's title, and its file's name to match. Returns where it now is."""
    title = accept_name(title, what="The title")
    with closing(StoryFile.read(path)) as file:
        file.attach()
        with file.rewriting():
            Texts(file).revise(StoryRow(file).title, title)
    if path.stem == file_stem(title) or path.is_symlink():
        return path
    renamed = _move(path, free_path(path.parent, title))
    # Windows and macOS count a name as taken by one that differs only in case: the old one.
    if (best := free_path(path.parent, title)).stem == file_stem(title):
        with suppress(SaveFailed):
            return _move(renamed, best)
    return renamed


def name_campaign(keeper: Path, name: str) -> None:
    """No name at all gives it back its first story's."""
    name = name.strip() and accept_name(name, what="The name")
    with closing(StoryFile.read(keeper)) as file:
        file.attach()
        with file.rewriting():
            rows, texts = EntryRows(file), Texts(file)
            if (text := rows.scene_name(CAMPAIGN)) and texts.get(text).body is not None:
                texts.revise(text, name)
            elif name:
                rows.write_scene_name(CAMPAIGN, texts.add(name, EVERYONE))


def _move(path: Path, renamed: Path) -> Path:
    with saving(path, "renamed"), WriterLock(path), WriterLock(renamed):
        filesystem.rename(path, renamed)
        with suppress(OSError):
            backups.move(path, renamed)
    return renamed


def duplicate(path: Path, note: str = "copy", folder: Path | None = None) -> Path:
    """A story of its own, which goes on from where this one stands. The usual folder is ours."""
    with closing(StoryFile.read(path)) as file:
        file.read_only = False
        with file.rewriting(counted=False):
            title = _make_separate(file, note)
            file.write("UPDATE story SET played = ?", now())
        file.save_as(free_path(folder, title) if folder else new_story_path(title))
        return file.path


def separate(path: Path, note: str) -> None:
    """Make a copy a story of its own, where it is."""
    with closing(StoryFile.read(path)) as file:
        file.attach()
        with file.rewriting(counted=False):
            _make_separate(file, note)


def _make_separate(file: StoryFile, note: str) -> str:
    """It keeps its history, by which a campaign tells whether it has gone its own way."""
    texts, text = Texts(file), StoryRow(file).title
    title = f"{texts.body(text)[: NAME_LIMIT - len(note) - 3].rstrip()} ({note})"
    StoryRow(file).write_new_uuid()
    texts.revise(text, title)
    return title


def copies_of(story: Path, uuid: str) -> list[Path]:
    """The other files of this story that can be found."""
    others = (path for path in stories_near(story) if path != real_path(story))
    return [path for path in others if _uuid_at(path) == uuid]


def _uuid_at(path: Path) -> str | None:
    if path not in _uuids or _uuids[path][0] != stamp(path):
        _uuids[path] = stamp(path), history.uuid if (history := history_at(path)) else None
    return _uuids[path][1]


def copy_to_library(path: Path) -> Path:
    """The same story, brought from a place where it cannot be saved."""
    with closing(StoryFile.read(path)) as file:
        file.save_as(new_story_path(path.stem))
        return file.path


def remove(
    path: Path, to_trash: Callable[[Path], bool], forget: Callable[[str], None] | None = None
) -> None:
    """Its backups are deleted, or they would keep a story that was meant to be gone.

    `forget` is given its uuid first: after a crash, nothing else would know what to delete. It is
    not called while a copy with that uuid can be found.
    """
    linked, gone = path.is_symlink(), not os.path.lexists(path)
    with saving(path, "moved"), WriterLock(path):
        journal = journal_of(path)
        if forget and not linked and (uuid := _uuid_of(path)) and not copies_of(path, uuid):
            forget(uuid)
        if not (gone or to_trash(path)):
            raise SaveFailed(f"{path.name} was not moved: this place has no trash to put it in.")
        if not linked:
            owed.forget(lambda story, _: story == real_path(path))
            with suppress(OSError):
                if journal.exists():
                    to_trash(journal)
                backups.discard(path)


def _uuid_of(story: Path) -> str | None:
    """From a backup, if the file has gone or is damaged."""
    histories = filter(None, map(history_at, (story, *backups.backups_of(story))))
    return next((history.uuid for history in histories), None)
