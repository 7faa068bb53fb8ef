"""How one copy of a story stands to another, since people and programs copy files about."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from coldopen.errors import StoryError
from coldopen.storage import reading, schema, struck
from coldopen.words import clean, count, listed

SHOWN_TEXTS = """
SELECT id FROM texts WHERE audience = '"everyone"' AND body != ''
AND id IN (SELECT text FROM entries WHERE standing NOT IN ('joined', 'retold')
    UNION SELECT text FROM scene_names)
AND passage NOT IN (SELECT passage FROM entries JOIN texts ON texts.id = text WHERE deleted)
"""
"""The public journal. A deleted entry takes every wording of its passage with it."""


class History(NamedTuple):
    """Every change raises the revision, and each writer signs its run of them with a random mark.

    Two copies that are changed apart may reach the same revision, but never under the same mark.
    """

    uuid: str
    revision: int
    marks: tuple[tuple[int, str], ...]
    """Each run's first revision and its mark, oldest first."""

    def mark_at(self, revision: int) -> str:
        return next((mark for first, mark in reversed(self.marks) if first <= revision), "")

    @property
    def mark(self) -> str:
        return self.mark_at(self.revision)

    @property
    def is_recorded(self) -> bool:
        """False if it was last changed before format 3, so that only its contents can tell."""
        return not self.mark.startswith(schema.UNRECORDED)

    def contains(self, other: "History") -> bool:
        return other.revision <= self.revision and self.mark_at(other.revision) == other.mark


def history_of(database: sqlite3.Connection) -> History:
    """For a story of any format. An upgrade leaves it as it was."""
    story = database.execute("SELECT uuid, revision, played FROM story").fetchone()
    uuid, revision, played = story or ("", 0, "")
    if database.execute("PRAGMA user_version").fetchone()[0] < 3:
        return History(uuid, revision, ((revision, f"{schema.UNRECORDED}{played}"),))
    marks = database.execute("SELECT first, mark FROM history ORDER BY first")
    return History(uuid, revision, tuple((first, str(mark)) for first, mark in marks))


def history_at(path: Path) -> History | None:
    """None if the file has gone or cannot be read."""
    with suppress(StoryError), reading.peek(path) as database:
        found = history_of(database)
        if isinstance(found.uuid, str) and isinstance(found.revision, int):
            return found
    return None


@dataclass(frozen=True)
class Extra:
    """What one copy has that another lacks. It quotes nothing secret or unsent."""

    moves: int = 0
    passages: tuple[str, ...] = ()
    other_words: bool = False
    drafts: int = 0
    photos: int = 0
    changed: bool = False
    """Its history has changes that the other's lacks, whether or not they are counted here."""

    @property
    def has_play(self) -> bool:
        return bool(self.moves or self.passages or self.other_words or self.photos)

    def __bool__(self) -> bool:
        return self.has_play or self.changed or bool(self.drafts)

    def __str__(self) -> str:
        counted = {"move": self.moves, "passage": len(self.passages)}
        counted |= {"picture": self.photos, "unsent draft": self.drafts}
        parts = [count(number, noun) for noun, number in counted.items() if number]
        parts += ["words outside the journal"] * self.other_words
        small = "a small change, such as an undo or a new title" if self.changed else "nothing"
        return listed(parts) if parts else small


class Contents:
    """Copies give their steps and texts the same numbers, up to where they parted."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.history = history_of(database)
        steps = database.execute("SELECT parent, seat, offer, inputs FROM steps ORDER BY id")
        self._steps = list(map(tuple, steps))
        self._shown = {text for (text,) in database.execute(SHOWN_TEXTS)}
        self._drafts = {text for (text,) in database.execute("SELECT text FROM drafts")}
        heard = {text for (text,) in database.execute("SELECT text FROM clips")}
        self._photos = struck.photos_in(database)
        self._photos_ever = {photo for (photo,) in database.execute("SELECT photo FROM photos")}
        self._growing = heard | self._drafts
        told = database.execute("SELECT text, speaker, step FROM entries")
        self._told = {text: (speaker, step) for text, speaker, step in told}
        self._played = str(database.execute("SELECT played FROM story").fetchone()[0])
        self._wordings: dict[int, list[str]] = {}
        """Oldest first. A struck text has none."""
        every = "SELECT text, body FROM revisions UNION ALL SELECT id, body FROM texts"
        for text, body in database.execute(every):
            self._wordings.setdefault(text, []).extend([] if body is None else [clean(body)])
        self._wordings.pop(database.execute("SELECT title FROM story").fetchone()[0], None)

    def beyond(self, other: "Contents", *, is_backup: bool = False) -> Extra:
        """What this copy has that the other lacks."""
        if other.history.contains(self.history):
            return Extra()
        pairs = enumerate(zip(self._steps, other._steps, strict=False))
        shared = next((n for n, (ours, theirs) in pairs if ours != theirs), len(other._steps))
        new = {text: said[-1] for text, said in self._wordings.items() if self._is_new(text, other)}
        # An old backup's draft has most likely been sent since, and there is no history to say.
        drafts = new.keys() & self._drafts if self.history.is_recorded or not is_backup else ()
        return Extra(
            moves=max(0, len(self._steps) - shared),
            passages=tuple(dict.fromkeys(new[text] for text in sorted(new.keys() & self._shown))),
            other_words=bool(new.keys() - self._shown - self._drafts),
            drafts=len(drafts),
            photos=len(self._photos - other._photos_ever),
            changed=self.history.is_recorded,
        )

    def _is_new(self, text: int, other: "Contents") -> bool:
        ours, theirs = self._wordings[text], other._wordings.get(text)
        if not (ours and ours[-1].strip()):
            return False
        if theirs == [] and not self.history.is_recorded:  # format 2 left no id of what it struck
            return self._played > other._played or self._told.get(text) != other._told.get(text)
        if text in self._growing:
            return not any(words.startswith(ours[-1]) for words in theirs or ())
        return ours[-1] not in (theirs or ())


def contents_at(path: Path) -> Contents | None:
    with suppress(StoryError), reading.tables_of(path) as database:
        return Contents(database)
    return None
