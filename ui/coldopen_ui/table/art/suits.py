"""The four suits, as paths."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from coldopen.pieces.cards import Suit


def draw_suit(painter: QPainter, suit: Suit, box: QRectF, colour: QColor) -> None:
    fit = QTransform().translate(box.x(), box.y()).scale(box.width() / 100, box.height() / 100)
    painter.fillPath(fit.map(_path(suit)), colour)


@cache
def _path(suit: Suit) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    match suit:
        case Suit.HEARTS:
            path.moveTo(50, 97)
            path.cubicTo(36, 74, 3, 56, 3, 30)
            path.cubicTo(3, 1, 42, -4, 50, 26)
            path.cubicTo(58, -4, 97, 1, 97, 30)
            path.cubicTo(97, 56, 64, 74, 50, 97)
        case Suit.DIAMONDS:
            path.moveTo(50, 0)
            for corner in ((68, 28, 90, 50), (68, 72, 50, 100), (32, 72, 10, 50), (32, 28, 50, 0)):
                path.quadTo(*corner)
        case Suit.SPADES:
            path.moveTo(50, 0)
            path.cubicTo(64, 22, 96, 38, 96, 60)
            path.cubicTo(96, 84, 62, 90, 50, 64)
            path.cubicTo(38, 90, 4, 84, 4, 60)
            path.cubicTo(4, 38, 36, 22, 50, 0)
        case Suit.CLUBS:
            for x, y, radius in ((50, 24, 23), (24, 59, 23), (76, 59, 23), (50, 50, 13)):
                path.addEllipse(QPointF(x, y), radius, radius)
    if suit in (Suit.SPADES, Suit.CLUBS):
        path.moveTo(47, 55)
        path.lineTo(53, 55)
        path.quadTo(53, 88, 67, 100)
        path.lineTo(33, 100)
        path.quadTo(47, 88, 47, 55)
    return path
