"""What voice has to know of the screen on which the story is played."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget
from shiboken6 import isValid

from coldopen.errors import InvalidInput
from coldopen.service import Destination
from coldopen_ui.journal.composer import Composer
from coldopen_ui.moves.dispatcher import MoveDispatcher
from coldopen_ui.moves.peek import Peek

NO_BOX = "There is no box here for the words to go in."
Box = QLineEdit | QPlainTextEdit | QTextEdit


@dataclass(frozen=True)
class VoiceScreen:
    widget: QWidget
    composer: Composer
    dispatcher: MoveDispatcher
    peek: Peek

    @property
    def covered(self) -> bool:
        """By a peek, the curtain or a replay."""
        seats = self.peek.seat, self.dispatcher.curtain.seat
        return self.widget.isHidden() or any(seat is not None for seat in seats)

    def destination(self) -> Destination | Callable[[str], object]:
        """Where typing would go. Nothing that is said behind the curtain goes anywhere public."""
        if (box := focused_box()) and not self.composer.isAncestorOf(box):
            return _kept_by_the_service(box) or partial(self._insert, box, self.covered)
        if QApplication.activeModalWidget():
            raise InvalidInput(NO_BOX)
        curtain = self.dispatcher.curtain
        form = curtain.form if self.covered else self.dispatcher.form
        if field := form and form.speech_destination():
            return field
        if self.covered:
            raise InvalidInput(NO_BOX)
        return self.composer.speech_destination()

    def _insert(self, box: Box, secret: bool, words: str) -> None:
        """At the cursor. If the box has gone, public words wait in the journal's."""
        if not is_open(box):
            if secret or not isValid(self.composer):
                return
            box = self.composer.box
        insert(box, words)


def focused_box() -> Box | None:
    box = QApplication.focusWidget()
    return box if isinstance(box, Box) and not box.isReadOnly() else None


def is_open(box: Box) -> bool:
    return isValid(box) and box.isVisible()


def insert(box: Box, words: str) -> None:
    if isinstance(box, QLineEdit):
        at = box.selectionStart() if box.hasSelectedText() else box.cursorPosition()
        box.insert(_gap(box.text()[:at]) + words.removesuffix("."))
    else:
        cursor = box.textCursor()
        before = cursor.document().characterAt(cursor.selectionStart() - 1).strip("\0")
        box.insertPlainText(_gap(before) + words)


def _gap(before: str) -> str:
    return " " * bool(before[-1:].strip())


def _kept_by_the_service(box: QWidget) -> Destination | None:
    """Such a box keeps the words' place, and can be sent before they come."""
    holder: QWidget | None = box
    while holder and not (hasattr(holder, "speech_destination") or holder.isWindow()):
        holder = holder.parentWidget()
    found: Destination | None = getattr(holder, "speech_destination", lambda: None)()
    return found
