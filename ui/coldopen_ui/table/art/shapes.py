"""The felt, panels, glows and lines."""

from dataclasses import dataclass
from math import hypot
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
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


@dataclass(frozen=True)
class PanelArt(Art):
    fill: Ink | None
    edge: Ink | None
    radius: float
    width: float
    dashed: bool

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        if self.fill:
            painter.setBrush(look.colour(self.fill))
        if edge := self.edge or (Ink.EDGE if look.high_contrast else None):
            line = pen(look.colour(edge), self.width)
            if self.dashed:
                line.setDashPattern([3, 4])
            painter.setPen(line)
        half, radius = self.width / 2, min(self.radius, box.width() / 2, box.height() / 2)
        painter.drawRoundedRect(box.adjusted(half, half, -half, -half), radius, radius)


@dataclass(frozen=True)
class GlowArt(Art):
    radius: float
    spill: ClassVar[float] = 20

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        colour = look.colour(Ink.GOLD)
        for grow, alpha in ((3, 255), (7, 96), (11, 48), (15, 20)):
            colour.setAlpha(alpha)
            painter.setPen(pen(colour, 4))
            ring = box.adjusted(-grow, -grow, grow, grow)
            painter.drawRoundedRect(ring, self.radius + grow, self.radius + grow)


@dataclass(frozen=True)
class LineArt(Art):
    points: tuple[tuple[float, float], ...]
    ink: Ink
    width: float
    dashed: bool

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        line = pen(look.colour(self.ink), self.width)
        if self.dashed:
            line.setDashPattern([2, 3])
        painter.setPen(line)
        painter.drawPolyline([QPointF(*point) for point in self.points])
