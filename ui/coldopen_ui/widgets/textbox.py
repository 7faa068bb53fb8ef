"""Boxes for prose, and the keeping of what is typed in them."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from coldopen.errors import ColdOpenError
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import ENTER_KEYS

_KEEP_WITHIN = 400  # milliseconds


class TextBox(QPlainTextEdit):
    submitted = Signal()
    """Ctrl+Enter."""

    def __init__(self, name: str, placeholder: str = "", lines: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        if lines:
            self.setFixedHeight(round(self.fontMetrics().lineSpacing() * lines * 1.15) + 22)

    def text(self) -> str:
        # toPlainText would turn no-break spaces into ordinary ones.
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def setText(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)


class Drafts(QObject):
    """Unfinished words, which reach the story's file within half a second of being typed."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self._unsaved: dict[str, str] = {}
        self._timer = QTimer(self, singleShot=True, interval=_KEEP_WITHIN)
        self._timer.timeout.connect(self.flush)

    def get(self, key: str) -> str:
        return self._unsaved.get(key, self._controller.story.entries.draft(key))

    def set(self, key: str, text: str) -> None:
        self._unsaved[key] = text
        if not self._timer.isActive():  # never put off, however fast the typing
            self._timer.start()

    def flush(self) -> bool:
        """False if some words are still in memory alone. The controller raises the warning."""
        self._timer.stop()
        for key, text in list(self._unsaved.items()):
            with suppress(ColdOpenError), self._controller.saving():
                self._controller.story.entries.save_draft(key, text)
                del self._unsaved[key]
        return not self._unsaved
