"""Widgets that lie over others."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from coldopen_ui.widgets.basic import announce, looking

_SHOWN = 4000  # milliseconds


class Cover(QFrame):
    """It hides the whole of its parent, as the peek, the curtain and the pause do."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        looking(self, "ink").hide()
        parent.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def cover(self) -> None:
        if parent := self.parentWidget():
            self.setGeometry(parent.rect())
        self.show()
        self.raise_()


class Notice(QLabel):
    """A line that says why a press did nothing, and then goes. It never takes a press itself."""

    def __init__(self, screen: QWidget, over: QWidget) -> None:
        """It lies along the foot of `over`."""
        super().__init__(screen, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter)
        looking(self, "notice").setTextFormat(Qt.TextFormat.PlainText)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._screen, self._over = screen, over
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN)
        self._timer.timeout.connect(self.withdraw)
        self.hide()

    def say(self, words: str) -> None:
        self.setText(words)
        self.ensurePolished()
        room = self._over.size()
        width = min(self.fontMetrics().horizontalAdvance(words) + 48, room.width() - 16)
        self.resize(width, self.heightForWidth(width))
        corner = QPoint((room.width() - width) // 2, room.height() - self.height() - 8)
        self.move(self._over.mapTo(self._screen, corner))
        self.show()
        self.raise_()
        self._timer.start()
        announce(self, words)

    def withdraw(self) -> None:
        self.hide()
        self.clear()
