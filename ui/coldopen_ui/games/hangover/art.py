"""The Hangover's own art: the glass, the sky over the night, and a slip of the story."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Final

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import Art, pen, shadow
from coldopen_ui.table.art.text import TextArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Ink, Look

_NIGHT: Final = "#04060D"
_SKIES: Final = (
    ("#E9A24B", "#C4523F", "#5A2A5E", "#15102B"),
    ("#15102B", _NIGHT, _NIGHT, "#141B3C"),
    ("#141B3C", "#8E4F6E", "#F0B877", "#9CCBDD", "#7DB7D6"),
)


@dataclass(frozen=True)
class MartiniArt(Art):
    full: float
    """From 0 to 1."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        side = min(box.width(), box.height())
        painter.translate(box.center().x() - side / 2, box.bottom() - side)
        painter.scale(side / 100, side / 100)
        if self.full:
            depth = 12 + 29 * self.full
            surface, half = 58 - depth, depth * 44 / 46
            drink = QLinearGradient(0, surface, 0, 58)
            drink.setColorAt(0, QColor(196, 226, 208, 190))
            drink.setColorAt(1, QColor(110, 170, 160, 150))
            painter.setBrush(drink)
            painter.drawPolygon(_points((50 - half, surface), (50 + half, surface), (50, 58)))
        painter.setPen(pen(look.colour(Ink.GOLD), 1.4))
        painter.drawLine(QPointF(44, 48), QPointF(72, 2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#8FAE3A"))
        painter.drawEllipse(QPointF(50, 38), 6, 6.8)
        painter.setBrush(look.colour(Ink.RED))
        painter.drawEllipse(QPointF(52, 35), 2.2, 2.2)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(look.colour(Ink.TEXT), 2))
        painter.drawPolygon(_points((6, 12), (94, 12), (50, 58)))
        painter.drawLine(QPointF(50, 58), QPointF(50, 94))
        painter.drawPolygon(_points((33, 98), (50, 94), (67, 98)))
        painter.setPen(pen(QColor(255, 255, 255, 130), 1.4))
        painter.drawLine(QPointF(19, 18), QPointF(33, 33))


def _points(*points: tuple[float, float]) -> list[QPointF]:
    return [QPointF(*point) for point in points]


def _stars(painter: QPainter, box: QRectF, spacing: float) -> None:
    scatter = Random(7)
    for _ in range(int(box.width() * box.height() / spacing**2)):
        painter.setBrush(QColor(244, 237, 220, scatter.randint(50, 190)))
        x, y = scatter.uniform(0, box.width()), scatter.uniform(0, box.height())
        radius = scatter.uniform(0.7, 1.7)
        painter.drawEllipse(box.topLeft() + QPointF(x, y), radius, radius)


@dataclass(frozen=True)
class SkyArt(Art):
    """Dusk, night and dawn: one for each phase."""

    ends: tuple[float, float]
    """How far along the first two phases end."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        edges = (0, *self.ends, box.width())
        sky = QLinearGradient(0, 0, box.width(), 0)
        for start, end, colours in zip(edges, edges[1:], _SKIES, strict=False):
            for index, colour in enumerate(colours):
                along = start + (end - start) * index / (len(colours) - 1)
                sky.setColorAt(min(1, along / box.width()), QColor(colour))
        painter.setBrush(sky)
        painter.setPen(pen(look.colour(Ink.EDGE), 2))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        _stars(painter, QRectF(edges[1], 4, edges[2] - edges[1], box.height() - 8), 20)


@dataclass(frozen=True)
class DarkArt(Art):
    """The part of the night that nobody has remembered yet."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(QColor(_NIGHT))
        painter.drawRoundedRect(box, 14, 14)
        _stars(painter, box.adjusted(6, 6, -6, -6), 30)
        radius = min(box.width() * 0.26, 46)
        centre = QPointF(box.center().x(), 22 + radius * 1.3)
        moon, bite = QPainterPath(), QPainterPath()
        moon.addEllipse(centre, radius, radius)
        bite.addEllipse(
            centre + QPointF(radius * 0.45, -radius * 0.25), radius * 0.85, radius * 0.85
        )
        painter.fillPath(moon.subtracted(bite), QColor("#F4EDDC"))


@dataclass(frozen=True)
class SlipArt(Art):
    """One element of the story, on paper. Its words travel with it."""

    tab: Ink
    tab_width: float
    words: tuple[tuple[TextArt, Box], ...]
    edge: Ink | None = None
    pinned: bool = False
    spill: ClassVar[float] = 9

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        shadow(painter, box, 7)
        outline = QPainterPath()
        outline.addRoundedRect(box, 7, 7)
        painter.save()
        painter.setClipPath(outline)
        painter.fillRect(box, look.colour(Ink.PAPER))
        painter.fillRect(QRectF(0, 0, self.tab_width, box.height()), look.colour(self.tab))
        for art, place in self.words:
            pixmaps.draw(painter, art, place.rect, look)
        painter.restore()
        if self.edge or look.high_contrast:
            colour = look.colour(self.edge or Ink.PEN)
            painter.strokePath(outline, pen(colour, 5 if self.edge else 2))
        if self.pinned:
            painter.setBrush(look.colour(Ink.RED))
            painter.setPen(pen(look.colour(Ink.WHITE), 1.5))
            painter.drawEllipse(QPointF(box.right() - 12, 1), 7, 7)


@dataclass(frozen=True)
class StampArt(Art):
    """A rubber stamp, a little askew."""

    words: TextArt
    spill: ClassVar[float] = 12

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.rotate(-4)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(look.colour(self.words.ink), 3))
        painter.drawRoundedRect(box.translated(-box.center()), 6, 6)
        painter.translate(-box.width() / 2, -self.words.fitted.height / 2)
        self.words.paint(painter, box, look)
