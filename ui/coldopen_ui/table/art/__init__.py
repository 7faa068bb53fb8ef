"""Everything that the table can draw. Each piece of art is painted once and kept as a pixmap."""

from abc import ABC, abstractmethod
from typing import ClassVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from coldopen_ui.table.look import Look


class Art(ABC):
    """A subclass is a frozen dataclass: equal art of equal size shares one pixmap."""

    spill: ClassVar[float] = 2
    """How far it may paint outside its box."""
    opaque: ClassVar[bool] = False
    """It fills its box, so its pixmap is copied and need not be blended."""

    @abstractmethod
    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        """The box is at the origin, in the table's units. There is no pen and no brush yet."""


def pen(colour: QColor | str, width: float) -> QPen:
    style, cap, join = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(QColor(colour), width, style, cap, join)


def shadow(painter: QPainter, box: QRectF, radius: float) -> None:
    """Baked in, since a live shadow effect makes a frame ten times as slow. It spills 9."""
    depth = min(1.0, box.width() / 90)
    painter.setBrush(QColor(0, 0, 0, 26))
    for step in range(1, 5):
        grow = step * 1.2 * depth
        soft = box.adjusted(-grow, -grow, grow, grow).translated(0, 3.5 * depth)
        painter.drawRoundedRect(soft, radius + grow, radius + grow)
