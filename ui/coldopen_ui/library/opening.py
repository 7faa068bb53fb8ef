"""Open a story, or say why not and offer the way out."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from coldopen.errors import ColdOpenError, DamagedStory, SaveFailed
from coldopen.storage import housekeeping, rescue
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
            story = opener(path)
        except DamagedStory as damage:
            story = opener(_restored(path, parent, damage))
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


def _restored(path: Path, parent: QWidget | None, damage: DamagedStory) -> Path:
    from coldopen.story.record import Record

    backup = rescue.last_good_backup(path, Record.read)
    if backup is None:
        raise DamagedStory(f"{damage} It has no good backup, and has been left as it is.")
    when = f"{backup.played.day} {backup.played:%B %Y at %H:%M}"
    _confirm(
        parent,
        "This story is damaged",
        f"{damage}\n\nIts last good backup is from {when} ({backup.progress}). "
        "If you restore it, the damaged file is kept beside it, with a name ending in .damaged.",
        "Restore the backup",
    )
    rescue.restore(path, backup.path)
    return path


def _copied(path: Path, parent: QWidget | None, failure: SaveFailed) -> Path:
    if not recent.is_elsewhere(path):
        raise failure
    _confirm(
        parent,
        "This story cannot be saved where it is",
        f"{failure}\n\nYou can play on with a copy in your library. The original stays as it is.",
        "Use a copy",
    )
    copy = housekeeping.copy_to_library(path)
    recent.forget(path)
    return copy
