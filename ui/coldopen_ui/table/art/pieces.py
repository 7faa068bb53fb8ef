"""Cards and their suits, chips and dice."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

import coldopen_resources
from coldopen.pieces.cards import ACE, JACK, Card, Suit, rank_name
from coldopen_resources.suits import SUIT_SIZE, suit_outline
from coldopen_ui.table.art import Art, pen, shadow
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets import theme

_FACE = QRectF(0, 0, 100, 140)
_CORNER = 8


@dataclass(frozen=True)
class CardArt(Art):
    card: Card | None
    """None is the back."""
    spill: ClassVar[float] = 9

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        shadow(painter, box, box.width() * _CORNER / 100)
        painter.scale(box.width() / _FACE.width(), box.height() / _FACE.height())
        outline = QPainterPath()
        outline.addRoundedRect(_FACE, _CORNER, _CORNER)
        painter.fillPath(outline, look.colour(Ink.PAPER))
        if self.card:
            _face(painter, self.card, look)
        else:
            _back(painter)
        if look.high_contrast:
            painter.strokePath(outline, pen("black", 2))


@dataclass(frozen=True)
class SuitArt(Art):
    """On a paper disc, since the black suits would not show on the felt."""

    suit: Suit

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(look.colour(Ink.PAPER))
        painter.drawEllipse(box)
        edge = box.width() * 0.2
        draw_suit(painter, self.suit, box.adjusted(edge, edge, -edge, -edge), look.suit(self.suit))


def _face(painter: QPainter, card: Card, look: Look) -> None:
    colour = look.suit(card.suit)
    if card.rank == ACE:
        for radius, width in ((31, 2.2), (27, 0.8)):
            ring = QPainterPath()
            ring.addEllipse(QPointF(61, 100), radius, radius)
            painter.strokePath(ring, pen(theme.GOLD, width))
        draw_suit(painter, card.suit, QRectF(42, 81, 38, 38), colour)
    elif card.rank >= JACK:
        _court(painter, card, colour)
    else:
        draw_suit(painter, card.suit, QRectF(34, 73, 57, 57), colour)
    index = QPainterPath()
    narrow = -0.07 if card.corner == "10" else 0
    index.addText(6 if narrow else 8, 37, theme.font(44, 700, spaced=narrow), card.corner)
    painter.fillPath(index, colour)
    draw_suit(painter, card.suit, QRectF(8, 46, 23, 23), colour)


def _court(painter: QPainter, card: Card, colour: QColor) -> None:
    from PySide6.QtSvg import QSvgRenderer

    drawing = coldopen_resources.read(f"art/{rank_name(card.rank)}.svg")
    painter.save()
    edge = QPainterPath()
    edge.addRoundedRect(_FACE.adjusted(3, 3, -3, -3), _CORNER - 2, _CORNER - 2)
    painter.setClipPath(edge)
    QSvgRenderer(drawing.replace("currentColor", colour.name()).encode()).render(painter, _FACE)
    painter.restore()


def _back(painter: QPainter) -> None:
    painter.setBrush(QColor(theme.STAMP))
    painter.drawRoundedRect(_FACE.adjusted(3.5, 3.5, -3.5, -3.5), _CORNER - 3, _CORNER - 3)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    inner = _FACE.adjusted(9, 9, -9, -9)
    painter.setPen(pen("#C9954F", 0.9))
    painter.drawRoundedRect(inner, 3, 3)
    painter.save()
    painter.setClipRect(inner)
    painter.translate(_FACE.center())
    painter.setPen(pen("#B0423A", 1.1))
    rifling = QPainterPath(QPointF(0, -22))
    rifling.quadTo(42, -36, 76, 8)
    for _ in range(18):
        painter.drawPath(rifling)
        painter.rotate(20)
    painter.setBrush(QColor("#5E1019"))
    painter.setPen(pen(theme.GOLD, 1.6))
    painter.drawEllipse(QPointF(), 22, 22)
    draw_suit(painter, Suit.DIAMONDS, QRectF(-11, -13, 22, 26), QColor(theme.GOLD))
    painter.restore()


@dataclass(frozen=True)
class ChipArt(Art):
    ink: Ink = Ink.RED
    spill: ClassVar[float] = 9

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        shadow(painter, box, box.width() / 2)
        painter.translate(box.center())
        painter.scale(box.width() / 100, box.height() / 100)
        colour, white = look.colour(self.ink), look.colour(Ink.WHITE)
        painter.setBrush(colour)
        painter.setPen(pen(colour.darker(150), 2))
        painter.drawEllipse(QPointF(), 49, 49)
        stripe = pen(white, 11)
        stripe.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(stripe)
        for step in range(6):
            painter.drawArc(QRectF(-42, -42, 84, 84), (step * 60 - 11) * 16, 22 * 16)
        painter.setPen(pen(white, 2.5))
        painter.drawEllipse(QPointF(), 27, 27)


DIE_COLOURS = {
    "white": Ink.WHITE,
    "red": Ink.RED,
    "black": Ink.BLACK,
    "blue": Ink.BLUE,
    "purple": Ink.PURPLE,
    "gold": Ink.GOLD,
}
_PAIRS = ((-1, 1), (1, 1), (1, 0))


@dataclass(frozen=True)
class DieArt(Art):
    face: int | None
    """None is a die that has not been rolled."""
    colour: str = "white"
    success: bool = False
    tilt: int = 0
    """In degrees. A tumbling die swaps pixmaps, since turning one costs three times as much."""
    spill: ClassVar[float] = 18

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.rotate(self.tilt)
        shadow(painter, box.translated(-box.center()), box.width() * 0.2)
        painter.scale(box.width() / 100, box.height() / 100)
        light = self.colour in ("white", "gold")
        body = (
            QColor(theme.GOLD) if self.colour == "gold" else look.colour(DIE_COLOURS[self.colour])
        )
        painter.setBrush(body)
        painter.setPen(pen("black" if look.high_contrast else "#B4F4EDDC", 2.5))
        painter.drawRoundedRect(QRectF(-49, -49, 98, 98), 20, 20)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look.colour(Ink.PEN if light else Ink.WHITE))
        face = self.face or 0
        pips = [(x * side, y * side) for x, y in _PAIRS[: face // 2] for side in (1, -1)]
        for x, y in pips + [(0, 0)] * (face % 2):
            painter.drawEllipse(QPointF(x * 24, y * 25), 9.5, 9.5)
        if self.success:
            painter.setBrush(QColor(theme.GOLD))
            painter.setPen(pen(theme.INK, 2))
            painter.drawEllipse(QPointF(42, -42), 17, 17)
            painter.setPen(pen(theme.INK, 5))
            painter.drawPolyline([QPointF(34, -41), QPointF(40, -35), QPointF(50, -49)])


def draw_suit(painter: QPainter, suit: Suit, box: QRectF, colour: QColor) -> None:
    fit = QTransform().translate(box.x(), box.y())
    fit.scale(box.width() / SUIT_SIZE, box.height() / SUIT_SIZE)
    painter.fillPath(fit.map(_suit_path(suit)), colour)


@cache
def _suit_path(suit: Suit) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    steps: dict[str, Callable[..., None]]
    steps = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo, "Q": path.quadTo}
    for step, numbers in re.findall(r"([A-Za-z])([^A-Za-z]*)", suit_outline(suit)):
        steps[step](*map(float, numbers.split()))
    return path
