"""A box for prose."""

from PySide6.QtCore import QEvent, QMimeData, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from coldopen.words import DOTS
from coldopen.words.merge import shared_start
from coldopen_ui.widgets.basic import ENTER_KEYS
from coldopen_ui.widgets.long_text import is_unbroken
from coldopen_ui.widgets.theme import compact


class TextBox(QPlainTextEdit):
    submitted = Signal()
    """Ctrl+Enter."""
    _lines, _awaited = 0, False

    def __init__(self, name: str, placeholder: str = "", lines: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self._lines = min(lines, 2) if compact() else lines
        self._hold_its_lines()
        self.textChanged.connect(self._rewrap)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._hold_its_lines()
        super().changeEvent(event)

    def _hold_its_lines(self) -> None:
        if self._lines:
            line = QFontMetrics(QApplication.font()).lineSpacing()
            self.setFixedHeight(round(line * self._lines * 1.15) + 22)

    def text(self) -> str:
        # toPlainText would turn no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def setText(self, text: str) -> None:
        self._wrap_to_suit(text)
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._wrap_to_suit(self.text() + source.text())
        super().insertFromMimeData(source)

    def _rewrap(self) -> None:
        self._wrap_to_suit(self.text())

    def _wrap_to_suit(self, text: str) -> None:
        """Nothing may be added to text that is being edited, so `breakable` is no use here."""
        modes = QTextOption.WrapMode
        self.setWordWrapMode(
            modes.WrapAnywhere if is_unbroken(text) else modes.WrapAtWordBoundaryOrAnywhere
        )

    def show_words(self, text: str, awaited: bool = False) -> None:
        """The service's words, with dots after them if more are on their way."""
        if awaited != self._awaited:
            self._awaited = awaited
            self.viewport().update()
        if text != self.text():
            with QSignalBlocker(self):
                self._amend(text) if text and self.text() else self.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._awaited:
            end = QTextCursor(self.document())
            end.movePosition(QTextCursor.MoveOperation.End)
            box = self.cursorRect(end).adjusted(0, 0, self.width(), 0)
            with QPainter(self.viewport()) as painter:
                if not self.text():  # over the placeholder
                    painter.fillRect(self.viewport().rect(), self.palette().base())
                painter.drawText(box, f" {DOTS}")

    def _amend(self, text: str) -> None:
        """Change only what differs, so that someone who is typing keeps their place and undo."""
        self._wrap_to_suit(text)
        old = self.text()
        head = shared_start(old, text)
        tail = shared_start(old[head:][::-1], text[head:][::-1])
        cursor = QTextCursor(self.document())
        cursor.setPosition(_places(old[:head]))
        cursor.setPosition(_places(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(text[head : len(text) - tail])
        self.ensureCursorVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)


class Overtyping(QObject):
    """Tells an edit that replaces all of a box's words from one that mends them."""

    def __init__(self, box: TextBox | QLineEdit) -> None:
        super().__init__(box)
        self._box, self._selected = box, ""
        box.selectionChanged.connect(self._note)

    def _note(self) -> None:
        box, text = self._box, self._box.text()
        chosen = (box.textCursor() if isinstance(box, TextBox) else box).selectedText()
        if text and len(chosen) == len(text):
            self._selected = text
        elif text == self._selected:  # otherwise the selection went with the words
            self._selected = ""

    def took_place(self) -> bool:
        """Ask once for each edit."""
        selected, self._selected = self._selected, ""
        return bool(selected)


def _places(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
