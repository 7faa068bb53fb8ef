"""The box in which what was told is typed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from coldopen.errors import ColdOpenError
from coldopen.service import LAPTOP, Change
from coldopen.words import TABLE, Who, isolated
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, announce, column, label, row, say
from coldopen_ui.widgets.drop_down import drop_down
from coldopen_ui.widgets.names import Shortener
from coldopen_ui.widgets.shortcuts import Shortcut, chord
from coldopen_ui.widgets.textbox import TextBox


class Composer(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._words = controller, controller.service.box(LAPTOP)
        self._ideas_given = 0
        self.speaker: QComboBox = drop_down("Speaker")
        self.speaker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speaker.setMinimumWidth(90)
        how = chord("Type what was told, if you like. Ctrl+Enter adds it.")
        self.box = TextBox("What was told", how, 3)
        self._late = label(look="small")
        self.idea, self.problem = label(look="story"), label(look="problem")
        add, stuck = Button("Add", self.add), Button("Stuck?", self.offer_idea)
        stuck.setToolTip(f"Offer this speaker an idea ({Shortcut.IDEA.in_full})")
        add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head = row(self.speaker, STRETCH, stuck, add, gap=0)
        column(self.idea, head, self.box, self._late, self.problem, gap=3, on=self)
        self.problem.hide()
        self.catch_up()
        controller.changed.connect(self._changed)
        controller.dictated.connect(self._dictated)
        self.box.textChanged.connect(self._keep)
        self.speaker.currentIndexChanged.connect(self._keep)
        self.speaker.activated.connect(lambda: self.box.setFocus())
        self.speaker.currentIndexChanged.connect(self.idea.hide)
        self.box.submitted.connect(self.add)

    @property
    def who(self) -> Who:
        index = self.speaker.currentIndex()
        return index if 0 <= index < self.speaker.count() - 1 else None

    def catch_up(self) -> None:
        """Follow the game's likely speaker, unless someone's words are waiting."""
        view = self._controller.view
        whole = [seat.name for seat in view.seats]
        names = [*map(Shortener(whole), whole), TABLE]
        with QSignalBlocker(self.speaker):
            if names != [self.speaker.itemText(n) for n in range(self.speaker.count())]:
                self.speaker.clear()
                self.speaker.addItems(names)
            self._choose(self._words.speaker if self._words.waiting else view.speaker)
        self.idea.hide()
        self._show_words()

    def follow(self, speaker: Who) -> None:
        """Listen has moved on to the next teller."""
        if not self._words.waiting:
            with QSignalBlocker(self.speaker):
                self._choose(speaker)

    def _dictated(self) -> None:
        if self.box.text() != self._words.text:
            with QSignalBlocker(self.box), QSignalBlocker(self.speaker):
                self.box.amend(self._words.text)
                self._choose(self._words.speaker)
            self._show_words()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_words()

    def _changed(self, change: Change) -> None:
        self._show_words(afresh=change.kind == "strike")

    def _show_words(self, afresh: bool = False) -> None:
        """A move or a form may have taken them. `afresh` empties the box’s own undo as well."""
        if afresh or self.box.text() != self._words.text:
            with QSignalBlocker(self.box):
                self.box.setText(self._words.text)
        scene = self._words.earlier_scene()
        say(
            self._late,
            f"This goes under “{isolated(scene.heading[:40])}”, where it was begun."
            if scene
            else "",
        )

    def next_speaker(self) -> None:
        self.speaker.setCurrentIndex((self.speaker.currentIndex() + 1) % self.speaker.count())

    def add(self) -> None:
        who, view = self.who, self._controller.view
        if not self.box.text().strip():
            self.box.setFocus()
            return
        try:
            self._words.add()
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
            say(
                self.idea,
                f"Any idea for {isolated(seat.name)} is with their secret. A peek shows it.",
            )
        else:
            say(self.idea, f"{isolated(seat.name)} has nothing to tell at this step.")
        announce(self, self.idea.text())

    def _choose(self, who: Who) -> None:
        self.speaker.setCurrentIndex(self.speaker.count() - 1 if who is None else who)

    def _keep(self) -> None:
        self.problem.hide()
        if self.box.text() or self._words.text:
            self._words.type(self.box.text(), self.who)
        if not self._words.waiting:
            self._late.hide()
