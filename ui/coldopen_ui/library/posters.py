"""Paint a campaign's pictures. The art is loaded by the first of them, and not at launch."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPainterPath,
    QPixmap,
    QPixmapCache,
)

from coldopen_ui.widgets import theme

if TYPE_CHECKING:
    from coldopen.pictures import Picture


def paint_picture(
    painter: QPainter,
    box: QRect,
    name: str,
    source: Callable[[float], Picture | None] | None = None,
) -> None:
    """It fills the box. `source` is given the box's shape. Without one, `name` is a drawing's."""
    from coldopen.pictures.drawn import drawn
    from coldopen_ui.widgets.pictures import image_of

    size, made = box.size() * painter.device().devicePixelRatioF(), QPixmap()
    if size.isEmpty():
        return
    key, shape = f"poster {name} {size.width()} {size.height()}", size.width() / size.height()
    if not QPixmapCache.find(key, made):
        picture = source(shape) if source else drawn(name, shape)
        made = QPixmap.fromImage(image_of(picture, size, crop=True)) if picture else made
        QPixmapCache.insert(key, made)
    painter.drawPixmap(box, made)


def round_off(painter: QPainter, box: QRect) -> None:
    """Keep what is painted next within a card's corners."""
    corners = QPainterPath()
    corners.addRoundedRect(box, 8, 8)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipPath(corners)


def shade(painter: QPainter, box: QRect) -> None:
    """Darken the left of a picture, where words go."""
    from PySide6.QtGui import QLinearGradient

    gradient = QLinearGradient(QPointF(box.topLeft()), QPointF(box.topRight()))
    for place, alpha in ((0, 230), (0.5, 165), (0.8, 90), (1, 0)):
        ink = QColor(theme.INK)
        ink.setAlpha(alpha)
        gradient.setColorAt(place, ink)
    painter.fillRect(box, gradient)


def write(
    painter: QPainter, line: QRect, words: str, font: QFont, colour: str, right: bool = False
) -> QRect:
    """Returns the room that is left on the line. Words on the right take half at most."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    metrics, side = painter.fontMetrics(), Qt.AlignmentFlag
    room = line.width() // 2 if right else line.width()
    shown = metrics.elidedText(" ".join(words.split()), Qt.TextElideMode.ElideRight, room)
    align = (side.AlignRight if right else side.AlignLeft) | side.AlignAbsolute
    painter.drawText(line, align | side.AlignVCenter, shown)
    taken = metrics.horizontalAdvance(shown) + 12
    return line.adjusted(0, 0, -taken, 0) if right else line.adjusted(taken, 0, 0, 0)
