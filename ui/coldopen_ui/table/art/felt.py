"""The felt, under the table and the start screen."""

from dataclasses import dataclass
from math import hypot
from typing import ClassVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from coldopen_ui.table.art import Art, pen
from coldopen_ui.table.look import Ink, Look


@dataclass(frozen=True)
class FeltArt(Art):
    spill: ClassVar[float] = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        reach = hypot(box.width(), box.height()) / 2
        light = QRadialGradient(box.center(), reach)
        light.setColorAt(0, look.colour(Ink.FELT))
        light.setColorAt(1, look.colour(Ink.FELT_EDGE))
        painter.fillRect(box, light)
        if not look.high_contrast:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(QColor(226, 182, 89, 13), reach / 600))
            for ring in range(2, 10):
                painter.drawEllipse(box.center(), reach * ring / 10, reach * ring / 10)
