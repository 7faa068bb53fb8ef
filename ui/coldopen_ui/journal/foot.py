"""Under the journal's page: the checker, and at a break the offer to use it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.service import Destination
from coldopen.service.checking import LooseEnd, Placed, loose_ends, summary
from coldopen_ui.journal.check_card import CHECK_KEY
from coldopen_ui.journal.checker import Checker
from coldopen_ui.journal.unsent import Unsent
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, column, grow, label, looking, row, tab_only
from coldopen_ui.widgets.dialogs import showing_errors
from coldopen_ui.widgets.shortcuts import chord


class JournalFoot(QWidget):
    pointed = Signal(int)
    """The entry that is being checked, or 0."""

    def __init__(self, controller: Controller, home: QWidget) -> None:
        """`home` gets the focus back."""
        super().__init__()
        self._controller, self._home = controller, home
        self._then: Callable[[], object] | None = None
        self.checker = Checker(controller)
        self.note = BreakNote(controller, self.check)
        self.unsent = Unsent(controller)
        column(self.note, self.unsent, self.checker, gap=6, on=self)
        self.note.left.connect(home.setFocus)
        self.unsent.catch_up()
        self.checker.hide()
        self.checker.done.connect(self._done)
        self.checker.turned.connect(self._point)
        controller.settled.connect(self._offer)
        controller.journal_changed.connect(self._offer)

    def check(self, entry: int = 0, then: Callable[[], object] | None = None) -> None:
        """`then` is what the table was about to do."""
        if not self.checker.isHidden() and not (entry or then):
            self.checker.setFocus()
            return
        first = not entry and (bool(then) or not self.note.isHidden())
        self._then = then
        self.checker.show()
        self.checker.begin(entry, first)
        self.note.hide()

    def speech_destination(self) -> Destination | None:
        """With none, the words are for the journal's box."""
        if found := not self.checker.isHidden() and self.checker.speech_destination():
            return found
        self.stop_checking()
        return None

    def stop_checking(self) -> None:
        if not self.checker.isHidden():
            self._then = None
            self._home.setFocus()
            self.checker.player.stop_playing()
            self.checker.hide()
            self._controller.service.breaks.end()
            self.pointed.emit(0)

    def _done(self) -> None:
        then = self._then
        self.stop_checking()
        if then:
            then()

    def _point(self) -> None:
        end = self.checker.current
        self.pointed.emit(end.passage.entry if isinstance(end, Placed) else 0)

    def _offer(self) -> None:
        """Not while pieces move, since a new chapter may be news."""
        if self.checker.isHidden() and not self._controller.moving:
            self.note.catch_up()


class _Note(QFrame):
    """The offer to run through what is unchecked or has no words. It never takes the focus."""

    left = Signal()
    """Its buttons may be about to go, and Qt might pass their focus to a text box."""

    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__()
        self._service = controller.service
        self._ends: Sequence[LooseEnd] = ()
        self.words = label()
        self.check = tab_only(Button("Go through them", check))
        self.keep = tab_only(Button("Keep them all", self._keep))
        self.hide()

    def offer(self, ends: Sequence[LooseEnd]) -> None:
        self._ends = ends
        self.words.setText(f"{summary(ends)}.")
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.left.emit()
        self.keep.setVisible(any(isinstance(end, Placed) for end in ends))
        self.setVisible(bool(ends))

    def _keep(self) -> None:
        with showing_errors(self.words):
            self._service.editing.keep_all(self._ends)


class BreakNote(_Note):
    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__(controller, check)
        self.check.setText(f"Go through them ({chord(CHECK_KEY)})")
        others = row(self.keep, tab_only(Button("Not now", self._put_off)), STRETCH, gap=0)
        self.words.setIndent(9)
        column(self.words, row(self.check, STRETCH), others, gap=0, margin=6, on=self)
        looking(self, "checker")

    def catch_up(self) -> None:
        self.offer(self._service.breaks.offer())

    def _put_off(self) -> None:
        self._service.breaks.put_off()
        self.offer([])


class ExportNote(_Note):
    """Call `catch_up` once it has a parent."""

    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__(controller, check)
        row(grow(self.words), self.check, self.keep, margin=8, on=looking(self, "note"))
        controller.journal_changed.connect(self.catch_up)

    def catch_up(self) -> None:
        self.offer(loose_ends(self._service.story))
