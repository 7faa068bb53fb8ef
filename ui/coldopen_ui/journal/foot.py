"""Under the journal's page: the checker, and at a break the offer to use it."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from coldopen.service import Destination
from coldopen.service.checking import Placed
from coldopen_ui.journal.checker import Checker
from coldopen_ui.journal.loose_ends_note import BreakNote
from coldopen_ui.journal.unsent import Unsent
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import column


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
