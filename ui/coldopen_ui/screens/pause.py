"""The pause that anyone may ask for, and the striking of a passage."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidgetItem, QWidget

from coldopen.journal.strikes import strikable
from coldopen.words import TextId
from coldopen_ui.screens.rewind import RewindDialog
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, announce, column, label, listing, row, say
from coldopen_ui.widgets.cover import Cover
from coldopen_ui.widgets.dialogs import Dialog, ask, reporting_errors

_ABOUT = "Nobody has to say who asked, or why. Take as long as you like."


class Pause(Cover):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent)
        self._controller = controller
        self.setAccessibleName("Paused")
        self._keep_out = label(look="gold")
        self.go_on = Button("Go on", lambda: controller.service.pause(False), "primary")
        self._rewind = Button("Rewind…", lambda: RewindDialog(self, controller).open())
        strike = Button("Strike a passage…", lambda: StrikeDialog(self, controller).open())
        texts = label("Paused", "title"), label(_ABOUT, "muted"), self._keep_out
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(STRETCH, self.go_on, self._rewind, strike, STRETCH)
        column(STRETCH, *texts, 20, buttons, STRETCH, margin=40, on=self)

    def set_paused(self, paused: bool) -> None:
        self.setVisible(paused)
        if paused:
            topics = " ".join(self._controller.story.keep_out.split())[:600]
            say(self._keep_out, topics and f"This table keeps out: {topics}")
            self._rewind.setEnabled(self._controller.story.step > 0)
            self.cover()
            self.setFocus()  # not on a button, which a key meant for the journal would press
            announce(self, "Paused")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.accept()


class StrikeDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Strike a passage")
        self._controller = controller
        self.passages = listing("Passages, latest first")
        self.passages.itemActivated.connect(self._confirm)
        self.strike = Button("Strike it…", self._confirm, "danger")
        about = "It goes from the story, its earlier wordings, its backups and later exports."
        foot = row(STRETCH, Button("Done", self.reject), self.strike)
        heading = label("Strike a passage", "heading")
        column(heading, label(about, "muted"), self.passages, foot, margin=20, on=self)
        self._list()
        self.fit(760, 540)

    def _list(self) -> None:
        self.passages.clear()
        for text, words in strikable(self._controller.story.journal(None)).items():
            item = QListWidgetItem(" ".join(words[:240].split()), self.passages)
            item.setData(Qt.ItemDataRole.UserRole, text)
        self.passages.setCurrentRow(0)
        self.strike.setEnabled(self.passages.count() > 0)

    def _confirm(self) -> None:
        text = self.passages.currentItem().data(Qt.ItemDataRole.UserRole)
        warning = "Undo cannot bring it back. Files that you have already exported still hold it."
        choices = {"Strike it for good": lambda: self._strike(text)}
        ask(self, "Strike this passage?", warning, choices, danger=True)

    def _strike(self, text: TextId) -> None:
        with reporting_errors(self, "The passage was not struck"):
            self._controller.service.strike(text)
        self._list()
