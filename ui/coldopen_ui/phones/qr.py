"""The invitation's QR code."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from coldopen_ui.widgets.theme import compact

_QUIET = 4


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: tuple[tuple[bool, ...], ...] = ()
        side = 170 if compact() else 260
        self.setFixedSize(side, side)
        self.setAccessibleName("QR code of the address and join code")

    def set_rows(self, rows: tuple[tuple[bool, ...], ...]) -> None:
        self._rows = rows
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.width() // (len(self._rows) + 2 * _QUIET)
        edge = (self.width() - side * len(self._rows)) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for y, row in enumerate(self._rows):
                for x in (x for x, dark in enumerate(row) if dark):
                    left, top = edge + x * side, edge + y * side
                    painter.fillRect(left, top, side, side, Qt.GlobalColor.black)
