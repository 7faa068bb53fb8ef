"""A box for prose."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from coldopen_ui.widgets.basic import ENTER_KEYS
from coldopen_ui.widgets.long_text import is_unbroken
from coldopen_ui.widgets.theme import compact


class TextBox(QPlainTextEdit):
    submitted = Signal()
    """Ctrl+Enter."""
    _lines = 0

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

    def amend(self, text: str) -> None:
        """Change only what differs, so that someone who is typing keeps their place and undo."""
        old = self.text()
        head = _shared(old, text)
        tail = _shared(old[head:][::-1], text[head:][::-1])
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


def _shared(one: str, other: str) -> int:
    """How many characters they both begin with."""
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _places(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
