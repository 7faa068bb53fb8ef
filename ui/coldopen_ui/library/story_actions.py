"""What can be done to a story in the list, with the questions that each asks."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from coldopen.storage import library
from coldopen.storage.library import Campaign, Listing
from coldopen.words import isolated
from coldopen_ui.library import recent
from coldopen_ui.widgets import dialogs, theme
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, row

Done = Callable[[Path | None], None]
"""Called once the library has changed, with the story to select."""


class RenameDialog(dialogs.Dialog):
    def __init__(
        self,
        parent: QWidget,
        heading: str,
        note: str,
        was: str,
        write: Callable[[str], Path],
        done: Done,
    ) -> None:
        super().__init__(parent, heading)
        self._write, self._done = write, done
        self.title = QLineEdit(was)
        self.title.setAccessibleName("Title")
        self.title.selectAll()
        self.title.returnPressed.connect(self._rename)
        self.problem = label(look="problem")
        buttons = Button("Cancel", self.reject), Button("Rename", self._rename, "primary")
        words = label(heading, "heading"), self.title, label(note, "small"), self.problem
        column(*words, row(STRETCH, *buttons), margin=24, on=self)
        self.problem.hide()
        self.setMinimumWidth(theme.scaled(460))

    def _rename(self) -> None:
        with dialogs.showing_errors(self.problem):
            renamed = self._write(self.title.text())
            self.accept()
            self._done(renamed)


def rename(parent: QWidget, story: Listing, done: Done) -> None:
    def write(title: str) -> Path:
        renamed = library.rename(story.path, title)
        recent.forget(story.path)
        recent.remember(renamed)
        return renamed

    note = "Its file takes the new name too."
    RenameDialog(parent, "Rename the story", note, story.title, write, done).open()


def name_campaign(parent: QWidget, campaign: Campaign, done: Done) -> None:
    def write(name: str) -> Path:
        library.name_campaign(campaign.keeper.path, name)
        return campaign.keeper.path

    note = "Its book takes the name too."
    RenameDialog(parent, "Name the campaign", note, campaign.title, write, done).open()


def duplicate(parent: QWidget, story: Listing, done: Done) -> None:
    with dialogs.reporting_errors(parent, "The story was not copied"):
        done(library.duplicate(story.path))


def trash(parent: QWidget, story: Listing, done: Done) -> None:
    from PySide6.QtCore import QFile

    from coldopen.speech.clips import ClipStore

    def move() -> None:
        with dialogs.reporting_errors(parent, "The story is still here"):
            library.remove(
                story.path, lambda path: QFile(str(path)).moveToTrash(), ClipStore().remove_story
            )
            recent.forget(story.path)
            done(None)

    if not os.path.lexists(story.path):
        text = "Its file has gone, so nothing of it will be left. Its recordings are deleted too."
        choice = {"Delete the backups": move}
        dialogs.ask(
            parent, f"Delete the backups of “{isolated(story.title)}”?", text, choice, danger=True
        )
        return
    heading = f"Move “{isolated(story.title)}” to the trash?"
    text = "You can get it back from your computer’s trash. Its backups and recordings are deleted."
    dialogs.ask(parent, heading, text, {"Move to the trash": move}, danger=True)


def unlist(parent: QWidget, story: Listing, done: Done) -> None:
    recent.forget(story.path)
    done(None)


def export(parent: QWidget, story: Listing, done: Done, campaign: bool = False) -> None:
    from coldopen.story.record import Record
    from coldopen_ui.exporting.dialog import ExportDialog
    from coldopen_ui.library.opening import open_story

    if record := open_story(story.path, parent, Record.read):
        with record:
            ExportDialog(record, parent, elsewhere=recent.remembered(), campaign=campaign).open()
        done(story.path)
