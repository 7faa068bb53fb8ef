"""Typing never plays: wherever the focus was left, a sentence goes into a box.

A few fields read keys in a notation of their own, such as "qh" for a real card. "The" starts like
the ten of hearts, so a run of keys is kept until it is plain which it is, and words move run.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from coldopen.engine.offers import Faces
from coldopen.engine.real_cards import asks_for_cards
from coldopen.service.form_values import chosen_words
from coldopen.words.merge import spaced
from coldopen_ui.moves.card_entry import NOTATION
from coldopen_ui.moves.choices import CardButton, Radio
from coldopen_ui.moves.dispatcher import MoveDispatcher
from coldopen_ui.moves.form import MoveForm
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import ENTER_KEYS
from coldopen_ui.widgets.keyboard_layouts import in_latin
from coldopen_ui.widgets.shortcuts import GO_ON, chord, is_typed
from coldopen_ui.widgets.textbox import TextBox

_NUMBER, _DICE = re.compile(r"\d+"), re.compile(r"[\d ,]+")
_FIELDS = QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox
_EDITS = QKeySequence.StandardKey.SelectAll, QKeySequence.StandardKey.Paste
_MOVED = "Those keys were taken for words. If they were a slip, Backspace puts them back."
_SECRET = "Those words may be secret, so they wait on {board}."


def prose_box(form: MoveForm | None) -> TextBox | None:
    """The box for prose in a form, which stands in for the journal's."""
    boxes = form.findChildren(TextBox) if form else []
    return next((box for box in boxes if form and box.isVisibleTo(form)), None)


def _chosen_line(form: MoveForm | None) -> QLineEdit | None:
    """The line under a choice such as "Or write other orders", once that is ticked."""
    if form and (own := chosen_words(form.offer, form.values())):
        return form.fields[own.name].findChild(QLineEdit)
    return None


@dataclass
class _Run:
    """Keys pressed one after another, in a field with a notation."""

    form: MoveForm
    widget: QWidget
    notation: re.Pattern[str]
    before: dict[str, Any]
    keys: list[QKeyEvent] = field(default_factory=list)
    box: TextBox | None = None
    """Where they went, once they were plainly words."""
    left: object = None
    """How the last key left things. A click or a phone's move ends the run by changing that."""

    @property
    def words(self) -> str:
        return "".join(key.text() for key in self.keys)

    @property
    def in_notation(self) -> bool:
        return bool(self.notation.fullmatch("".join(_latin(key).text() for key in self.keys)))


def _latin(key: QKeyEvent) -> QKeyEvent:
    return in_latin(key) or key


class Typing:
    def __init__(
        self,
        box: TextBox,
        dispatcher: MoveDispatcher,
        controller: Controller,
        notify: Callable[[str], None],
    ) -> None:
        self._box, self._dispatcher, self._controller = box, dispatcher, controller
        self._notify = notify
        self._run: _Run | None = None
        self._typed_over: QWidget | None = None
        """What kept the focus while words were typed, and so must not take their Enter."""
        self._typed_at_this_step = False
        self._feeding = False

    @property
    def under_way(self) -> bool:
        """Whether a form that opened by itself would come under someone's fingers."""
        return self._typed_at_this_step or (self._box.hasFocus() and bool(self._box.text().strip()))

    def new_step(self) -> None:
        self._typed_at_this_step = False
        if not self._box.text():  # so that Ctrl+Z is for the move
            self._box.document().clearUndoRedoStacks()

    def press(self, focus: QWidget, key: QKeyEvent) -> bool:
        """Whether the key has been dealt with."""
        if self._feeding:
            return False
        if self._overtaken_run(key):
            return True
        run = self._run if self._run and self._run.left == self._state() else None
        if is_typed(key):
            return self._type(focus, key, run)
        if key.key() == Qt.Key.Key_Backspace:
            return self._backspace(focus, run)
        if key.key() in ENTER_KEYS:
            self._run = None
            return self._enter(focus, key)
        if any(map(key.matches, _EDITS)) and self._edit_the_form(focus, key):
            return True
        if key.key() != Qt.Key.Key_Shift:
            self._run = self._typed_over = None
        return False

    def _edit_the_form(self, focus: QWidget, key: QKeyEvent) -> bool:
        """Typing would go to its box, so what begins typing over that box must go there too."""
        form, box = self._form, prose_box(self._form)
        if not (form and box and form.isAncestorOf(focus)) or isinstance(focus, _FIELDS):
            return False
        box.setFocus()
        return QApplication.sendEvent(box, key.clone())

    def _overtaken_run(self, key: QKeyEvent) -> bool:
        """The rest of some cards or dice whose form has gone, since a phone entered them first."""
        run, ends = self._run, key.key() in ENTER_KEYS
        if not run or run.box or run.form is self._form or not (ends or is_typed(key)):
            return False
        self._run = None
        run.keys += [] if ends else [key.clone()]
        if self._controller.admits(typed=True):
            return False
        if not run.in_notation:
            self._write(run.words)
        elif not ends:
            self._run = run
        return True

    @property
    def _form(self) -> MoveForm | None:
        curtain = self._dispatcher.curtain
        return self._dispatcher.form if curtain.seat is None else curtain.form

    def _state(self) -> object:
        form = self._form
        return form, form and form.values(), QApplication.focusWidget(), self._box.text()

    def _type(self, focus: QWidget, key: QKeyEvent, run: _Run | None) -> bool:
        ticks = isinstance(focus, QAbstractButton) and focus.isCheckable()
        if ticks and key.text() == " " and not run and focus is not self._typed_over:
            return False
        self._run = run = run or self._begin(focus)
        if run:
            run.keys.append(key.clone())
            if run.box:
                run.box.insertPlainText(key.text())
            elif run.in_notation:
                self._feed(run, key)
            else:
                self._move_to_a_box(run)
            run.left = self._state()
            return True
        if focus is self._box:
            self._typed_at_this_step = True
        if isinstance(focus, QLineEdit | QPlainTextEdit) or _among_fields(focus):
            return False
        self._write(key.text())
        return True

    def _begin(self, focus: QWidget) -> _Run | None:
        controller = self._controller
        free = not isinstance(focus, _FIELDS) or (focus is self._box and not self._box.text())
        if free and controller.moving and any(asks_for_cards(o) for _, o in controller.offers()):
            controller.skipped.emit()  # the next card may be typed while the last turns over
        form = self._form
        if not (form and form.isEnabled() and focus.window() is form.window()):
            return None
        dice = [form.fields[wanted.name] for wanted in form.offer.inputs if type(wanted) is Faces]
        if isinstance(focus, QAbstractSpinBox | CardButton | Radio) and form.isAncestorOf(focus):
            return _Run(form, focus, _NUMBER, form.values())
        if any(pool.isAncestorOf(focus) for pool in dice):
            return _Run(form, focus, _DICE, form.values())
        return _Run(form, form.cards, NOTATION, form.values()) if free and form.cards else None

    def _feed(self, run: _Run, key: QKeyEvent) -> None:
        if not (run.notation is _DICE and run.form.isAncestorOf(run.form.window().focusWidget())):
            run.widget.setFocus()  # a full pool of dice hands the focus on to the next
        self._feeding = True
        try:
            QApplication.sendEvent(QApplication.focusWidget() or run.widget, _latin(key.clone()))
        finally:
            self._feeding = False

    def _move_to_a_box(self, run: _Run) -> None:
        if run.form.values() != run.before and run.notation is NOTATION and len(run.keys) > 3:
            self._notify(_MOVED)
        if run.form.cards:
            run.form.cards.restore(run.before)
        for name, value in run.form.values().items():
            if value != run.before.get(name, value):
                run.form.fields[name].set_value(run.before[name])
        run.box = self._write(run.words)
        if not run.box:
            self._run = None

    def _write(self, words: str) -> TextBox | None:
        curtain, box = self._dispatcher.curtain, prose_box(self._form)
        while popup := QApplication.activePopupWidget():
            popup.close()
        if line := _chosen_line(self._form):
            line.setFocus()
            line.insert(words)
            return None
        if curtain.seat is not None and not box:
            if not words.strip() and self._typed_over is not curtain:
                return None
            if board := self._controller.view.seats[curtain.seat].board:
                self._type_loose(words if self._typed_over is curtain else f" {words}")
                curtain.setFocus()
                self._typed_over = curtain
                self._notify(_SECRET.format(board=board))
                return None
            curtain.lift()
        if box and not (box.hasFocus() or self._typed_over) and box.textCursor().atEnd():
            words = spaced(box.text(), words)[len(box.text()) :]  # it may be filled with a line
        box = box or self._box
        if words.strip() or box.text():
            box.insertPlainText(words)
        self._typed_at_this_step = True
        if not QApplication.activeModalWidget():
            box.activateWindow()
        box.setFocus()
        self._typed_over = None if box.hasFocus() else QApplication.focusWidget()
        return box

    def _type_loose(self, words: str = "", taken_back: int = 0) -> None:
        boards, seat = self._controller.service.boards, self._dispatcher.curtain.seat
        if seat is not None:
            text = boards.loose_words(seat).text
            boards.type_loose(seat, (text[: len(text) - taken_back] + words).lstrip())

    def _backspace(self, focus: QWidget, run: _Run | None) -> bool:
        self._run = None
        if run and run.box and run.keys:
            run.box.textCursor().deletePreviousChar()
            run.keys.pop()
            if run.keys and run.in_notation and run.form is self._form:
                for _ in run.words:
                    run.box.textCursor().deletePreviousChar()
                run.box = None
                for key in run.keys:
                    self._feed(run, key)
            self._run, run.left = run if run.keys else None, self._state()
            return True
        form = self._form
        if focus is self._box and not self._box.text() and form and form.cards:
            return form.cards.take_back()
        if focus is not self._typed_over:
            return False
        if self._dispatcher.curtain.seat is None:
            self._box.textCursor().deletePreviousChar()
        else:
            self._type_loose(taken_back=1)
        return True

    def _enter(self, focus: QWidget, key: QKeyEvent) -> bool:
        form = self._form
        if key.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if focus is self._typed_over:
            self._type_loose("\n")
            return True
        if focus is self._box and not key.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            if not self.under_way:
                self._notify(chord(f"Enter adds what is typed. {GO_ON} makes the gold move."))
            self._box.submitted.emit()
            return True
        in_a_line = isinstance(focus, QLineEdit) and form and form.isAncestorOf(focus)
        if form and in_a_line and not self._begin(focus):
            if not form.go_to_the_next_box():
                self._notify(chord(f"{GO_ON} sends the form."))
            return True
        return False


def _among_fields(focus: QWidget) -> bool:
    """A dialog with fields of its own is not about play, and keeps its keys."""
    top: QWidget | None = focus.window()
    if top and top.windowType() == Qt.WindowType.Popup:
        top = QApplication.activeModalWidget()
    return isinstance(top, QDialog) and any(
        isinstance(widget, _FIELDS) and widget.isVisible() for widget in top.findChildren(QWidget)
    )
