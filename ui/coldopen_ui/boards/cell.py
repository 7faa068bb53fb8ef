"""One box on a card. It is as tall as its words, so the whole board can be read."""

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from coldopen.engine.boards import Cell
from coldopen_ui.widgets.basic import ENTER_KEYS, looking
from coldopen_ui.widgets.textbox import TextBox

_REST = 2500  # milliseconds without a key, after which the words are written


class CellBox(TextBox):
    typed = Signal()
    rested = Signal()
    """Typing has stopped for now, or the focus has gone."""
    entered = Signal()
    rows_pasted = Signal(str)

    def __init__(self, cell: Cell, place: str, look: str, takes_rows: bool = False) -> None:
        super().__init__(cell.label, cell.example)
        self.cell, self.place, self._takes_rows = cell, place, takes_rows
        self._unwritten = False
        self._rest = QTimer(self, singleShot=True, interval=_REST)
        self._rest.timeout.connect(lambda: self.rest() if self.text() else None)
        looking(self, look).setMinimumWidth(1)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.textChanged.connect(self._changed)

    def show_cell(self, words: str, awaited: bool = False, *, overrule: bool = False) -> None:
        """A space that has just been typed stays. `overrule` empties the box's undo too."""
        if overrule:
            self.start_again()
        before = self.text()
        spaced = self.hasFocus() and before.strip() == words
        self.show_words(before if spaced else words, awaited)
        if overrule or self.text() != before:
            self._fit()

    def show_example(self, words: str) -> None:
        if words != self.placeholderText():
            self.setPlaceholderText(words)
            self._fit()

    def rest(self) -> None:
        self._rest.stop()
        if self._unwritten:
            self._unwritten = False
            self.rested.emit()

    def _changed(self) -> None:
        self._fit()
        self._unwritten = True
        self._rest.start()
        self.typed.emit()

    def _fit(self) -> None:
        block, height = self.document().begin(), 0.0
        while block.isValid():
            height += self.blockBoundingRect(block).height()
            block = block.next()
        edges = self.contentsMargins()
        if not self.text():
            room = self.viewport().rect().adjusted(2, 0, -2, 0)
            wrapped = Qt.TextFlag.TextWordWrap
            hint = self.fontMetrics().boundingRect(room, wrapped, self.placeholderText())
            height = max(height, hint.height() + 2)
        self.setFixedHeight(round(height) + edges.top() + edges.bottom() + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.cell.stand_in and self.text() == self.cell.stand_in:
            QTimer.singleShot(0, self, self.selectAll)  # once a click has placed the caret

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.rest()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not self.cell.prose:
            self.entered.emit()
        elif event.modifiers() == Qt.KeyboardModifier.AltModifier and not event.text():
            event.ignore()  # Alt and an arrow move the card
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if self._takes_rows and any(mark in text.strip() for mark in "\n\r\t"):
            self.rows_pasted.emit(text)
        else:
            self.insertPlainText(text if self.cell.prose else " ".join(text.split()))
