"""Open a story, or say why not and offer the way out."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from coldopen.errors import ColdOpenError, DamagedStory, MissingStory, SaveFailed, StoryError
from coldopen.storage import copies, library, striking
from coldopen.storage.filesystem import real_path
from coldopen.storage.library import Listing, describe
from coldopen.words import isolated
from coldopen_ui.library import recent
from coldopen_ui.widgets import dialogs, theme
from coldopen_ui.widgets.basic import Button, column, grow, label, listing, row
from coldopen_ui.widgets.long_text import breakable, excerpt

if TYPE_CHECKING:
    from coldopen.story.record import Record

Opened = TypeVar("Opened", bound="Record")
_NOT_OPENED = "The story was not opened"


def open_story(
    path: Path, parent: QWidget | None, opener: Callable[[Path], Opened]
) -> Opened | None:
    """`opener` is Story.open or Record.read. The story's `path` may be that of a copy."""
    news: list[str] = []
    try:
        try:
            path = _fullest(path, parent, news)
            story = opener(path)
        except (DamagedStory, MissingStory) as why:
            story = opener(_fullest(_restored(path, parent, why), parent, news))
        except SaveFailed as failure:
            story = opener(_fullest(_copied(path, parent, failure), parent, news))
    except _Declined:
        return None
    except ColdOpenError as error:
        dialogs.tell(parent, _NOT_OPENED, str(error))
        return None
    if story.file_has_struck_words:  # only a writer takes struck words out of the file as it opens
        with suppress(StoryError):
            striking.clean_file(story.path)
    recent.remember(story.path)
    if news:
        dialogs.tell(parent, "A fuller copy was opened", "\n\n".join(news))
    return story


class _Declined(Exception):
    """The way out was offered and turned down, so there is nothing more to say."""


def _confirm(parent: QWidget | None, heading: str, text: str, button: str) -> None:
    question = dialogs.Message(parent, heading, text, {button: lambda: None})
    if question.exec() != QDialog.DialogCode.Accepted:
        raise _Declined


def _fullest(path: Path, parent: QWidget | None, news: list[str]) -> Path:
    """A copy that contains this one takes its place. If they diverged, the person chooses."""
    settled: set[Path] = set()
    while rivals := copies.rivals_of(path, _read, settled):
        ours, theirs = rivals
        if ours.extra:
            question = CopyChoice(parent, rivals)
            picked = question.picked
            question.exec()
            if not picked:
                raise _Declined
            path = copies.settle(rivals, picked[0])
        else:
            path = copies.settle(rivals, theirs)
            fuller = "Its backup" if theirs.is_backup else _place(theirs.path)
            news.append(
                f"{_place(ours.path)} was an older copy. {fuller} has all that it had, and "
                f"{theirs.extra} besides."
            )
        settled |= {real_path(ours.path), theirs.path} - {real_path(path)}
    return path


class CopyChoice(dialogs.Dialog):
    def __init__(self, parent: QWidget | None, rivals: copies.Rivals) -> None:
        super().__init__(parent, "Two copies of this story")
        self.picked: list[copies.Copy] = []
        heading = "Two copies of this story have gone different ways"
        about = (
            "Both are kept. The one that you do not open becomes a story of its own, with "
            f"“({copies.OTHER_COPY})” in its title."
        )
        other = "Its backup" if rivals.theirs.is_backup else "The other file"
        sides = row(self._side("This file", rivals.ours), self._side(other, rivals.theirs), gap=28)
        cancel = Button("Cancel", self.reject)
        foot = row(grow(label(about, "muted")), cancel, gap=16)
        column(label(heading, "heading"), 6, sides, 10, foot, margin=24, on=self)
        self.setAccessibleDescription(f"{heading}. {about}")
        self.fit(theme.scaled(780), theme.scaled(500))
        cancel.setFocus()

    def _side(self, name: str, copy: copies.Copy) -> QWidget:
        def pick() -> None:
            self.picked.append(copy)
            self.accept()

        passages = listing(f"The passages that only {name.lower()} has")
        passages.addItems([breakable(excerpt(words)) for words in copy.extra.passages])
        facts = [
            label(name.upper(), "eyebrow"),
            label("Kept by Cold Open" if copy.is_backup else _place(copy.path), "small"),
            label(f"From {_when(describe(copy.path))}", "small"),
            label(f"It alone has {copy.extra}.", "gold"),
        ]
        button = Button(f"Open {name.lower()}", pick, "primary")
        button.setAccessibleDescription(" ".join(fact.text() for fact in facts[1:]))
        side = QWidget()
        side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column(*facts, passages, 6, button, gap=6, on=side)
        return side


def _place(path: Path) -> str:
    folder = path.parent.name or path.parent if recent.is_elsewhere(path) else "your library"
    return f"{isolated(path.name)} (in {isolated(str(folder))})"


def _restored(path: Path, parent: QWidget | None, why: DamagedStory | MissingStory) -> Path:
    backup, gone = copies.last_good_backup(path, _read), isinstance(why, MissingStory)
    if backup is None:
        lost = DamagedStory(f"{why} It has no good backup, and has been left as it is.")
        raise why if gone else lost
    heading = "This story’s file has gone" if gone else "This story is damaged"
    kept = " If you restore it, the damaged file is kept beside it, with a name ending in .damaged."
    text = f"{why}\n\nIts last good backup is from {_when(backup)}.{'' if gone else kept}"
    _confirm(parent, heading, text, "Restore the backup")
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
