"""The box in which what was told is typed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.service import LAPTOP, Change, Destination
from coldopen.words import TABLE, Who, isolated
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import (
    Button,
    announce,
    column,
    drop_down,
    grow,
    label,
    looking,
    row,
    say,
    tab_only,
)
from coldopen_ui.widgets.long_text import Shortener
from coldopen_ui.widgets.shortcuts import Shortcut
from coldopen_ui.widgets.textbox import TextBox
from coldopen_ui.widgets.theme import scaled

_EMPTY = "Type what was told, if you like. Enter adds it."


class Composer(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._words = controller, controller.service.box(LAPTOP)
        self._ideas_given, self._crowded = 0, False
        self._people: list[Person | None] = []
        self.speaker: QComboBox = drop_down("Speaker")
        self.speaker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.speaker.setMinimumWidth(90)
        self.box = TextBox("What was told", _EMPTY)
        self._late = label(look="small")
        self.idea, self.problem = label(look="story"), label(look="problem")
        self._add, self._stuck = Button("Add", self.add), Button("Stuck?", self.offer_idea)
        self._stuck.setToolTip(f"Offer this speaker an idea ({Shortcut.IDEA.in_full})")
        self._lay_out()
        self.problem.hide()
        self.catch_up()
        controller.changed.connect(self._changed)
        controller.draft_changed.connect(self._follow_words)
        self.box.textChanged.connect(self._keep)
        controller.journal_changed.connect(self._list_speakers)  # a name may have been corrected
        self.speaker.currentIndexChanged.connect(self._keep)
        self.speaker.activated.connect(lambda: self.box.setFocus())
        self.speaker.currentIndexChanged.connect(self.idea.hide)
        self.box.submitted.connect(self.add)

    def _lay_out(self) -> None:
        words = column(self.box, self.idea, self._late, self.problem, gap=0)
        whole = row(
            self.speaker, grow(words), self._stuck, self._add, gap=2, on=looking(self, "slip")
        )
        whole.setContentsMargins(4, 4, 4, 2)
        for part in (self.speaker, self._stuck, self._add):
            whole.setAlignment(tab_only(part), Qt.AlignmentFlag.AlignTop)
        self.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.box.setMinimumHeight(scaled(36))
        self.box.document().contentsChanged.connect(self._show_the_button)
        self._show_the_button()

    def _show_the_button(self) -> None:
        has_words = bool(self.box.text().strip())
        idle = None if self._controller.story.finished else self._stuck
        wanted = None if self._crowded else self._add if has_words else idle
        for button in (self._add, self._stuck):
            if button.hasFocus() and button is not wanted:
                self.box.setFocus()
            button.setVisible(button is wanted)

    def give_way(self, crowded: bool) -> None:
        """To a recap's button or the microphone's. The box then names the keys for its own."""
        if crowded != self._crowded:
            self._crowded = crowded
            self.box.setPlaceholderText(_EMPTY + f" Stuck? Press {Shortcut.IDEA.hint}." * crowded)
            self._show_the_button()

    @property
    def who(self) -> Who:
        """The speaker's seat, if they have one."""
        people, person = self._controller.service.people, self.speaker.currentData()
        return people.index(person) if person in people else None

    def speech_destination(self) -> Destination:
        dictation = self._controller.service.dictation
        return dictation.to_box(self._words.draft, LAPTOP.key, self.speaker.currentData())

    def catch_up(self) -> None:
        """Follow the game's likely speaker, unless someone's words are waiting."""
        self._list_speakers()
        if not self._words.waiting:
            self.follow(self._controller.view.speaker)
        self.idea.hide()
        self._show_words()
        self._show_the_button()

    def _list_speakers(self) -> None:
        """Waiting words keep their speaker, even one whose taking of a seat has been undone."""
        draft, story = self._words.draft, self._controller.story
        theirs = [draft.speaker] * draft.has_words
        people = list(dict.fromkeys([*self._controller.service.people, None, *theirs]))
        whole = [story.reader(None).name(person) if person else TABLE for person in people]
        names = list(map(Shortener(whole), whole))
        with QSignalBlocker(self.speaker):
            listed = [self.speaker.itemText(n) for n in range(self.speaker.count())]
            if (people, names) != (self._people, listed):
                chosen = self.speaker.currentIndex() if people == self._people else 0
                self._people = people
                self.speaker.clear()
                for name, person in zip(names, people, strict=True):
                    self.speaker.addItem(name, person)
                self.speaker.setCurrentIndex(chosen)
            if theirs:
                self.speaker.setCurrentIndex(people.index(draft.speaker))

    def follow(self, speaker: Who) -> None:
        """Listen has moved on to the next teller."""
        if not self._words.waiting:
            with QSignalBlocker(self.speaker):
                self._choose(speaker)

    def _follow_words(self) -> None:
        self._list_speakers()
        self._show_words()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_words()

    def _changed(self, change: Change) -> None:
        self._show_words(afresh=change.kind == "strike")

    def _show_words(self, afresh: bool = False) -> None:
        """A move or a form may have taken them. `afresh` empties the box’s own undo as well."""
        draft = self._words.draft
        if afresh:
            self.box.start_again()
        self.box.show_words(draft.text, draft.awaited)
        scene = self._words.earlier_scene()
        heading = isolated(scene.heading[:40]) if scene else ""
        say(self._late, heading and f"This goes under “{heading}”, where it was begun.")

    def next_speaker(self) -> None:
        self.speaker.setCurrentIndex((self.speaker.currentIndex() + 1) % self.speaker.count())

    def add(self) -> None:
        who, view = self.who, self._controller.view
        if not self._words.waiting:
            self.box.setFocus()
            return
        try:
            self._words.add()
        except ColdOpenError as error:
            say(self.problem, str(error))
            return
        self._show_words(afresh=True)
        self.idea.hide()
        if who is None and self.speaker.currentData():  # who has no seat now
            self.catch_up()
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
        self.speaker.setCurrentIndex(self._people.index(self._controller.story.person(who)))

    def _keep(self) -> None:
        self.problem.hide()
        text = self.box.text()
        if text or self._words.text or self._words.waiting:
            afresh = text != self._words.text and self.box.overtyping.took_place()
            self._words.type(text, self.speaker.currentData(), afresh)
        if not self._words.waiting:
            self._late.hide()
