"""Open a story, or say why not and offer the way out."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from coldopen.errors import ColdOpenError, DamagedStory, MissingStory, SaveFailed
from coldopen.storage import copies, library
from coldopen.storage.library import Listing, describe
from coldopen_ui.library import recent
from coldopen_ui.widgets import dialogs

if TYPE_CHECKING:
    from coldopen.story.record import Record

Opened = TypeVar("Opened", bound="Record")
_NOT_OPENED = "The story was not opened"


def open_story(
    path: Path, parent: QWidget | None, opener: Callable[[Path], Opened]
) -> Opened | None:
    """`opener` is Story.open or Record.read. The story's `path` may be that of a copy."""
    try:
        try:
            _offer_backup_ahead(path, parent)
            story = opener(path)
        except DamagedStory as damage:
            story = opener(_restored(path, parent, damage))
        except MissingStory as absence:
            story = opener(_brought_back(path, parent, absence))
        except SaveFailed as failure:
            story = opener(_copied(path, parent, failure))
    except _Declined:
        return None
    except ColdOpenError as error:
        dialogs.tell(parent, _NOT_OPENED, str(error))
        return None
    recent.remember(story.path)
    return story


class _Declined(Exception):
    """The way out was offered and turned down, so there is nothing more to say."""


def _confirm(parent: QWidget | None, heading: str, text: str, button: str) -> None:
    question = dialogs.Message(parent, heading, text, {button: lambda: None})
    if question.exec() != QDialog.DialogCode.Accepted:
        raise _Declined


def _offer_backup_ahead(path: Path, parent: QWidget | None) -> None:
    if not (backup := copies.backup_ahead(path, _read)):
        return
    chosen: list[bool] = []
    question = dialogs.Message(
        parent,
        "A backup is further on than this file",
        f"An older copy may have been put in the place of {path.name}. The file is from "
        f"{_when(describe(path))}, and the backup is from {_when(backup)}.\n\n"
        "If you use the backup, the file is kept beside it, with “(older)” in its name.",
        {
            "Use the backup": lambda: chosen.append(True),
            "Use the file": lambda: chosen.append(False),
        },
    )
    question.exec()
    if not chosen:
        raise _Declined
    if chosen[0]:
        copies.restore(path, backup.path, damaged=False)
    else:
        copies.decline(path)


def _restored(path: Path, parent: QWidget | None, damage: DamagedStory) -> Path:
    backup = copies.last_good_backup(path, _read)
    if backup is None:
        raise DamagedStory(f"{damage} It has no good backup, and has been left as it is.")
    _confirm(
        parent,
        "This story is damaged",
        f"{damage}\n\nIts last good backup is from {_when(backup)}. "
        "If you restore it, the damaged file is kept beside it, with a name ending in .damaged.",
        "Restore the backup",
    )
    copies.restore(path, backup.path)
    return path


def _brought_back(path: Path, parent: QWidget | None, absence: MissingStory) -> Path:
    backup = copies.last_good_backup(path, _read)
    if backup is None:
        raise absence
    text = f"{absence}\n\nIts last good backup is from {_when(backup)}."
    _confirm(parent, "This story’s file has gone", text, "Restore the backup")
    copies.restore(path, backup.path)
    return path


def _read(path: Path) -> Record:
    from coldopen.story.record import Record

    return Record.read(path)


def _when(listing: Listing) -> str:
    return f"{listing.played.day} {listing.played:%B %Y at %H:%M} ({listing.progress})"


def _copied(path: Path, parent: QWidget | None, failure: SaveFailed) -> Path:
    if not recent.is_elsewhere(path):
        raise failure
    _confirm(
        parent,
        "This story cannot be saved where it is",
        f"{failure}\n\nYou can play on with a copy in your library. The original stays as it is.",
        "Use a copy",
    )
    copy = library.copy_to_library(path)
    recent.forget(path)
    return copy
