"""The four suits, as paths."""

import re
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from coldopen.pieces.cards import Suit
from coldopen_resources.suits import SUIT_SIZE, suit_outline


def draw_suit(painter: QPainter, suit: Suit, box: QRectF, colour: QColor) -> None:
    fit = QTransform().translate(box.x(), box.y())
    fit.scale(box.width() / SUIT_SIZE, box.height() / SUIT_SIZE)
    painter.fillPath(fit.map(_path(suit)), colour)


@cache
def _path(suit: Suit) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    steps: dict[str, Callable[..., None]]
    steps = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo, "Q": path.quadTo}
    for step, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", suit_outline(suit)):
        steps[step](*map(float, numbers.split()))
    return path
