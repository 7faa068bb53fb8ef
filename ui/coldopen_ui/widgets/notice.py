"""A line that says why a press did nothing, and then goes away. It never takes a press itself."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from coldopen_ui.widgets.basic import announce, looking

_SHOWN = 4000  # milliseconds


class Notice(QLabel):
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
