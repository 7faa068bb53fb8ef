"""Rename, copy and remove stories that are not open. None of it loads a game's rules."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from coldopen.errors import SaveFailed
from coldopen.storage import backups, held_files, reading
from coldopen.storage.atomic import journal_of
from coldopen.storage.editions import edition_at
from coldopen.storage.file import StoryFile
from coldopen.storage.library import file_stem, free_path, new_story_path, stories_in
from coldopen.storage.lock import WriterLock
from coldopen.storage.story_row import StoryRow
from coldopen.storage.texts import Texts
from coldopen.storage.write_errors import saving
from coldopen.words import NAME_LIMIT, accept_name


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


def _move(path: Path, renamed: Path) -> Path:
    with saving(path, "renamed"), WriterLock(path), WriterLock(renamed):
        held_files.rename(path, renamed)
        with suppress(OSError):
            backups.move(path, renamed)
    return renamed


def duplicate(path: Path) -> Path:
    """A story of its own in the library, which goes on from where this one stands."""
    with closing(StoryFile(path, reading.load(path))) as file:
        texts, text = Texts(file), StoryRow(file).title
        title = f"{texts.body(text)[: NAME_LIMIT - len(' (copy)')].rstrip()} (copy)"
        with file.transaction():
            StoryRow(file).write_new_uuid()
            texts.revise(text, title)
        file.save_as(new_story_path(title))
        return file.path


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
    not called while a copy with that uuid is left in the folder.
    """
    linked, gone = path.is_symlink(), not os.path.lexists(path)
    with saving(path, "moved"), WriterLock(path):
        journal = journal_of(path)
        if forget and not linked and (uuid := _uuid_of(path)):
            others = (other for other in stories_in(path.parent) if other != path)
            if uuid not in map(_uuid_of, others):
                forget(uuid)
        if not (gone or to_trash(path)):
            raise SaveFailed(f"{path.name} was not moved: this place has no trash to put it in.")
        if not linked:
            with suppress(OSError):
                if journal.exists():
                    to_trash(journal)
                backups.discard(path)


def _uuid_of(story: Path) -> str | None:
    """From a backup, if the file has gone or is damaged."""
    editions = filter(None, map(edition_at, (story, *backups.backups_of(story))))
    return next((edition.uuid for edition in editions), None)
