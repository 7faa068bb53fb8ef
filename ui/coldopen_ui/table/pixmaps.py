"""Art, painted at the screen's own resolution and kept."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache

from coldopen_ui.table.art import Art
from coldopen_ui.table.look import Look

_TABLES_KEPT = 5


def make_room(width: float, height: float) -> None:
    """Qt keeps 10 MB unless told otherwise, which is less than the art of one large table."""
    kilobytes = ceil(_TABLES_KEPT * width * height * 4 / 1024)
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), kilobytes))


def spill(art: Art, scale: float) -> int:
    """How many pixels a pixmap has around its art's box."""
    return ceil(art.spill * scale)


def pixmap(art: Art, w: float, h: float, scale: float, look: Look, density: float) -> QPixmap:
    """`scale` is the number of device pixels to one of the table's units."""
    key, found = f"{art!r} {w:.1f} {h:.1f} {scale:.4f} {density} {look!r}", QPixmap()
    if QPixmapCache.find(key, found):
        return found
    edge = spill(art, scale)
    made = QPixmap(max(1, ceil(w * scale) + 2 * edge), max(1, ceil(h * scale) + 2 * edge))
    made.fill(Qt.GlobalColor.black if art.opaque else Qt.GlobalColor.transparent)
    with QPainter(made) as painter:
        painter.translate(edge, edge)
        painter.scale(scale, scale)
        draw(painter, art, QRectF(0, 0, w, h), look)
    made.setDevicePixelRatio(density)
    QPixmapCache.insert(key, made)
    return made


def draw(painter: QPainter, art: Art, box: QRectF, look: Look) -> None:
    """Paint art straight on to anything, such as a widget or a page."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.translate(box.topLeft())
    art.paint(painter, QRectF(0, 0, box.width(), box.height()), look)
    painter.restore()
