"""The box in which what was told is typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QWidget

from coldopen.errors import ColdOpenError
from coldopen.journal.scenes import Scene
from coldopen.words import Who
from coldopen_ui.moves.fields import drop_down
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, announce, column, label, row, say
from coldopen_ui.widgets.names import Shortener
from coldopen_ui.widgets.textbox import Drafts, TextBox

DRAFT = "laptop"
_SPEAKER_DRAFT = "laptop/speaker"
_SCENE_DRAFT = "laptop/scene"


class Composer(QWidget):
    def __init__(self, controller: Controller, drafts: Drafts) -> None:
        super().__init__()
        self._controller, self._drafts = controller, drafts
        self._ideas_given = 0
        self.speaker: QComboBox = drop_down("Speaker")
        self.speaker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speaker.setMinimumWidth(90)
        chord = QKeySequence("Ctrl+Enter").toString(QKeySequence.SequenceFormat.NativeText)
        self.box = TextBox("What was told", f"Type what was told, if you like. {chord} adds it.", 3)
        self._late = label(look="small")
        self.idea, self.problem = label(look="story"), label(look="problem")
        add, stuck = Button("Add", self.add), Button("Stuck?", self.offer_idea)
        stuck.setToolTip("Offer this speaker an idea (F9)")
        add.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        head = row(self.speaker, STRETCH, stuck, add, gap=0)
        column(self.idea, head, self.box, self._late, self.problem, gap=3, on=self)
        self.problem.hide()
        self.catch_up()
        self.box.setText(drafts.get(DRAFT))
        if self.box.text() and drafts.get(_SPEAKER_DRAFT).isdecimal():
            self.speaker.setCurrentIndex(int(drafts.get(_SPEAKER_DRAFT)))
        self._note_the_scene()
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
        whole = [seat.name for seat in view.seats]
        names = [*map(Shortener(whole), whole), "The table"]
        if names != [self.speaker.itemText(n) for n in range(self.speaker.count())]:
            self.speaker.clear()
            self.speaker.addItems(names)
        self._choose(who if self.box.text().strip() else view.speaker)
        self.idea.hide()
        self._note_the_scene()

    def _earlier_scene(self) -> Scene | None:
        """A typist lags behind the talk, so words belong to the scene in which they were begun."""
        begun, story = self._drafts.get(_SCENE_DRAFT), self._controller.story
        if not self.box.text().strip() or begun == story.entries.open_scene():
            return None
        return next((s for s in story.journal(None).scenes(last=3) if s.id == begun), None)

    def _note_the_scene(self) -> None:
        scene = self._earlier_scene()
        say(
            self._late,
            f"This goes under “{scene.heading[:40]}”, where it was begun." if scene else "",
        )

    def next_speaker(self) -> None:
        self.speaker.setCurrentIndex((self.speaker.currentIndex() + 1) % self.speaker.count())
        self._keep()

    def add(self) -> None:
        who, view = self.who, self._controller.view
        if not self.box.text().strip():
            self.box.setFocus()
            return
        scene = self._earlier_scene()
        try:
            self._controller.narrate(
                who, self.box.text(), draft=DRAFT, scene=scene.id if scene else None
            )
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
        if not (self._drafts.get(DRAFT).strip() and self.box.text().strip()):
            self._drafts.set(_SCENE_DRAFT, self._controller.story.entries.open_scene())
            self._late.hide()
        self._drafts.set(DRAFT, self.box.text())
        self._drafts.set(_SPEAKER_DRAFT, str(self.speaker.currentIndex()))
