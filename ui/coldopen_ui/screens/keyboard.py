"""Every key that is pressed during play comes here before the widget that has the focus."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from coldopen_ui.screens.typed_words import Typing
from coldopen_ui.system import application
from coldopen_ui.table.view import TableView
from coldopen_ui.widgets.basic import ENTER_KEYS
from coldopen_ui.widgets.shortcuts import digit_of, move_key_of, peek_modifier
from coldopen_ui.widgets.textbox import TextBox

_Held = Qt.KeyboardModifier
_HEEDED = _Held.ControlModifier | _Held.AltModifier | _Held.MetaModifier | _Held.KeypadModifier
_UNDOING = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo


class Keyboard(QObject):
    """It follows the focus, since a filter on the application would cost a call for every event."""

    move_key = Signal(str)
    go_on = Signal(bool)
    """Ctrl+Enter, and whether Shift was held."""
    peek_key = Signal(int)

    def __init__(self, screen: QWidget, table: TableView, box: TextBox, typing: Typing) -> None:
        super().__init__(screen)
        self._screen, self._table, self._box, self._typing = screen, table, box, typing
        application().focusChanged.connect(self._watch)

    def stop(self) -> None:
        application().focusChanged.disconnect(self._watch)
        self.deleteLater()

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut and isinstance(
            menu := QApplication.activePopupWidget(), QMenu
        ):
            for each in (menu, *menu.findChildren(QMenu)):  # they take the keys but not the focus
                each.installEventFilter(self)
        if not (isinstance(event, QKeyEvent) and self._screen.isVisible()):
            return False
        assert isinstance(watched, QWidget)
        if kind == QEvent.Type.ShortcutOverride:
            return watched is self._box and self._undoes_a_move(event)
        return kind == QEvent.Type.KeyPress and (
            self._typing.press(watched, event) or self._command(watched, event)
        )

    def _undoes_a_move(self, key: QKeyEvent) -> bool:
        """The focus rests in the box, which keeps Undo only while it has typing to undo."""
        words = self._box.document()
        own = self._box.text() or words.isUndoAvailable() or words.isRedoAvailable()
        redo = key.key() == Qt.Key.Key_Z and key.modifiers() & _Held.ControlModifier
        return not own and bool(redo or any(map(key.matches, _UNDOING)))

    def _command(self, focus: QWidget, key: QKeyEvent) -> bool:
        held, digit = key.modifiers() & _HEEDED, digit_of(key)
        in_the_box = focus is self._box
        sends_words = self._box.text().strip() if in_the_box else isinstance(focus, TextBox)
        if QApplication.activeModalWidget() or not self._box.isEnabled():
            return False
        if digit and held == peek_modifier():  # on the keypad, Alt types a character by its code
            self.peek_key.emit((int(digit) - 1) % 10)
        elif held | _Held.KeypadModifier != _Held.ControlModifier | _Held.KeypadModifier:
            return in_the_box and not self._box.text() and self._table.browse(key)
        elif move := move_key_of(key):
            self.move_key.emit(move)
        elif key.key() in ENTER_KEYS and not sends_words:
            self.go_on.emit(bool(key.modifiers() & _Held.ShiftModifier))
        else:
            return False
        return True
