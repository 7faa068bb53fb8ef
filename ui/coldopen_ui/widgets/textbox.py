"""Boxes for words, which speech or a phone may change while someone types in them."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QMimeData, QObject, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QInputMethodEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from coldopen.words import DOTS
from coldopen.words.merge import shared_start
from coldopen_ui.widgets.basic import ENTER_KEYS
from coldopen_ui.widgets.long_text import is_unbroken
from coldopen_ui.widgets.theme import compact

_Run = TypeVar("_Run", str, list[str])


class TextBox(QPlainTextEdit):
    submitted = Signal()
    """Ctrl+Enter."""
    _lines, _awaited, _hint = 0, False, ""
    _idle = False
    """Nothing has been typed since the dots appeared, so the caret goes after what is heard."""

    def __init__(self, name: str, placeholder: str = "", lines: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self._lines = min(lines, 2) if compact() else lines
        self._hold_its_lines()
        self.overtyping = Overtyping(self)
        self.textChanged.connect(self._typed)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._hold_its_lines()
        super().changeEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Qt would leave the placeholder under a word that is being composed."""
        hint, composing = self.placeholderText() or self._hint, event.preeditString()
        self._hint = hint if composing else ""
        self.setPlaceholderText("" if composing else hint)
        super().inputMethodEvent(event)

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

    def _typed(self) -> None:
        self._idle = False
        self._wrap_to_suit(self.text())

    def _wrap_to_suit(self, text: str) -> None:
        """Nothing may be added to text that is being edited, so `breakable` is no use here."""
        modes = QTextOption.WrapMode
        self.setWordWrapMode(
            modes.WrapAnywhere if is_unbroken(text) else modes.WrapAtWordBoundaryOrAnywhere
        )

    def show_words(self, text: str, awaited: bool = False) -> None:
        """The service's words, with dots after them if more are on their way."""
        follows, old = self._idle or not self.hasFocus(), self.text()
        if awaited != self._awaited:
            self._awaited = self._idle = awaited
            self.viewport().update()
        if text != old:
            with QSignalBlocker(self):
                self._amend(text, follows) if text and old else self.setText(text)
            self.overtyping.look_again()

    def start_again(self, text: str = "") -> None:
        """With nothing left in its undo, which may hold words that have been struck."""
        with QSignalBlocker(self):
            self.setText(text)
        self.overtyping.look_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.text() or not self._awaited:  # the dots take the placeholder's place
            super().paintEvent(event)
        if self._awaited:
            end = QTextCursor(self.document())
            end.movePosition(QTextCursor.MoveOperation.End)
            backwards = end.block().textDirection() == Qt.LayoutDirection.RightToLeft
            _draw_dots(self.viewport(), self.cursorRect(end), backwards)

    def _amend(self, text: str, follows: bool) -> None:
        """Change only what differs, so that someone who is typing keeps their place and undo."""
        self._wrap_to_suit(text)
        cursor, changes = self.textCursor(), _changes(self.text(), text)
        ends = [_moved(at, changes, follows) for at in (cursor.anchor(), cursor.position())]
        cursor.beginEditBlock()
        for start, end, words in changes:
            _select(cursor, start, end).insertText(words)
        cursor.endEditBlock()
        self.setTextCursor(_select(cursor, *ends))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)


class LineBox(QLineEdit):
    """A box for one line."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._placeholder, self.overtyping = placeholder, Overtyping(self)
        self._awaited = self._idle = False
        self.textEdited.connect(self._typed)

    def _typed(self) -> None:
        self._idle = False

    def show_words(self, text: str, awaited: bool = False) -> None:
        follows = self._idle or not (self.hasFocus() and self.text())
        if awaited != self._awaited:
            self._awaited = self._idle = awaited
            self.setPlaceholderText("" if awaited else self._placeholder)
            self.update()
        if text != self.text():
            caret = _moved(self.cursorPosition(), _changes(self.text(), text), follows)
            self.start_again(text)
            self.setCursorPosition(caret)

    def start_again(self, text: str = "") -> None:
        with QSignalBlocker(self):
            self.setText(text)
        self.overtyping.look_again()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._awaited:
            caret, text = self.cursorRect(), self.text()
            rest = self.fontMetrics().horizontalAdvance(text[self.cursorPosition() :])
            backwards = bool(text) and self.cursorPositionAt(self.rect().topRight()) == 0
            end = caret.center().x() + (-rest if backwards else rest)
            _draw_dots(self, QRect(end, caret.top(), 1, caret.height()), backwards)


class Overtyping(QObject):
    """Tells an edit that replaces all of a box's words from one that mends them."""

    def __init__(self, box: TextBox | LineBox) -> None:
        super().__init__(box)
        self._box, self._selected, self._replaced = box, "", ""
        box.selectionChanged.connect(self._note)

    def _note(self) -> None:
        box, text = self._box, self._box.text()
        chosen = (box.textCursor() if isinstance(box, TextBox) else box).selectedText()
        if text and len(chosen) == len(text):
            self._selected = text
        elif text == self._selected:  # otherwise the selection went with the words
            self._selected = ""

    def look_again(self) -> None:
        """After a change that was not typed."""
        self._selected = ""
        self._note()

    def took_place(self) -> bool:
        """Ask once for each edit."""
        selected, self._selected = self._selected, ""
        self._replaced = self._replaced or selected
        return bool(selected)

    def was_undone(self) -> bool:
        """Whether the box's own Undo has just brought back what was first typed over."""
        box = self._box
        undid = (box.document() if isinstance(box, TextBox) else box).isRedoAvailable()
        if undone := bool(undid and self._replaced and box.text() == self._replaced):
            self._replaced = ""
        return undone


class _Change(NamedTuple):
    start: int
    end: int
    words: str


def _changes(old: str, new: str) -> list[_Change]:
    """What turns one into the other, the last first, at places that Qt counts."""
    was, now = (re.findall(r"\S+|\s", text) for text in (old, new))
    head, was, now = _middles(was, now)
    changes = []
    for kind, start, end, first, last in SequenceMatcher(str.isspace, was, now).get_opcodes():
        if kind != "equal":
            same, cut, added = _middles("".join(was[start:end]), "".join(now[first:last]))
            at = qt_length("".join((*head, *was[:start], same)))
            changes.append(_Change(at, at + qt_length(cut), added))
    return changes[::-1]


def _middles(one: _Run, other: _Run) -> tuple[_Run, _Run, _Run]:
    """The start that they share, and what each has between that and the end that they share."""
    head = shared_start(one, other)
    tail = shared_start(one[head:][::-1], other[head:][::-1])
    return one[:head], one[head : len(one) - tail], other[head : len(other) - tail]


def _moved(caret: int, changes: list[_Change], follows: bool) -> int:
    """It `follows` words that are put where it is, unless they would split what is being typed."""
    for start, end, words in changes:
        if start < caret or (start == caret and follows):
            caret = start + qt_length(words) + max(caret - end, 0)
    return caret


def qt_length(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _select(cursor: QTextCursor, start: int, end: int) -> QTextCursor:
    cursor.setPosition(start)
    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
    return cursor


def _draw_dots(surface: QWidget, end: QRect, backwards: bool) -> None:
    """Beside the end of the words, or at the edge if the line is full."""
    width = surface.fontMetrics().horizontalAdvance(f" {DOTS} ")
    left = max(0, min(end.left() - width * backwards, surface.width() - width))
    with QPainter(surface) as painter:
        painter.drawText(left, end.top(), width, end.height(), Qt.AlignmentFlag.AlignCenter, DOTS)
