"""The box in which what was told is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QWidget

from coldopen.errors import ColdOpenError
from coldopen.words import Who
from coldopen_ui.controller import Controller
from coldopen_ui.moves.fields import drop_down
from coldopen_ui.textbox import Drafts, TextBox
from coldopen_ui.widgets import STRETCH, Button, announce, column, label, row, say

DRAFT = "laptop"
_SPEAKER_DRAFT = "laptop/speaker"


class Composer(QWidget):
    def __init__(self, controller: Controller, drafts: Drafts) -> None:
        super().__init__()
        self._controller, self._drafts = controller, drafts
        self._ideas_given = 0
        self.speaker: QComboBox = drop_down("Speaker")
        self.speaker.setMinimumContentsLength(10)
        self.box = TextBox("What was told", "Type what was told, if you like…", lines=3)
        self.idea, self.problem = label(look="story"), label(look="problem")
        chord = QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText)
        add, stuck = Button("Add", self.add), Button("Stuck?", self.offer_idea)
        add.setToolTip(f"Add it to the journal ({chord})")
        stuck.setToolTip("Offer this speaker an idea (F9)")
        add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head = row(self.speaker, STRETCH, stuck, add, gap=0)
        column(self.idea, head, self.box, self.problem, gap=3, on=self)
        self.problem.hide()
        self.catch_up()
        self.box.setText(drafts.get(DRAFT))
        if self.box.text() and drafts.get(_SPEAKER_DRAFT).isdecimal():
            self.speaker.setCurrentIndex(int(drafts.get(_SPEAKER_DRAFT)))
        self.box.textChanged.connect(self._keep)
        self.speaker.activated.connect(self._keep)
        self.speaker.activated.connect(lambda: self.box.setFocus())
        self.speaker.currentIndexChanged.connect(self.idea.hide)
        self.box.submitted.connect(self.add)

    @property
    def who(self) -> Who:
        index = self.speaker.currentIndex()
        return index if 0 <= index < self.speaker.count() - 1 else None

    def catch_up(self) -> None:
        """Follow the game's likely speaker, unless someone's words are waiting."""
        view, who = self._controller.view, self.who
        names = [seat.name for seat in view.seats] + ["The table"]
        if names != [self.speaker.itemText(n) for n in range(self.speaker.count())]:
            self.speaker.clear()
            self.speaker.addItems(names)
        self._choose(who if self.box.text().strip() else view.speaker)
        self.idea.hide()

    def next_speaker(self) -> None:
        self.speaker.setCurrentIndex((self.speaker.currentIndex() + 1) % self.speaker.count())
        self._keep()

    def add(self) -> None:
        who, view = self.who, self._controller.view
        if not self.box.text().strip():
            self.box.setFocus()
            return
        try:
            self._controller.narrate(who, self.box.text(), draft=DRAFT)
        except ColdOpenError as error:
            say(self.problem, str(error))
            return
        self.box.clear()
        self.idea.hide()
        order = (view.speaker, *view.next_speakers)
        if who in order[:-1]:
            self._choose(order[order.index(who) + 1])

    def offer_idea(self) -> None:
        view = self._controller.view
        seat = view.seats[(view.speaker or 0) if self.who is None else self.who]
        if seat.ideas:
            say(self.idea, seat.ideas[self._ideas_given % len(seat.ideas)])
            self._ideas_given += 1
        elif seat.has_secret:
            say(self.idea, f"Any idea for {seat.name} is with their secret. A peek shows it.")
        else:
            say(self.idea, f"{seat.name} has nothing to tell at this step.")
        announce(self, self.idea.text())

    def _choose(self, who: Who) -> None:
        self.speaker.setCurrentIndex(self.speaker.count() - 1 if who is None else who)

    def _keep(self) -> None:
        self.problem.hide()
        self._drafts.set(DRAFT, self.box.text())
        self._drafts.set(_SPEAKER_DRAFT, str(self.speaker.currentIndex()))
