"""Bowls, folders and rubber stamps, and the places that dice come from and go to."""

from dataclasses import dataclass, field
from math import cos, radians, sin
from typing import ClassVar, Final

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from coldopen_ui.table.art import Art, pen, shadow
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets import theme

FOLDER_EDGE: Final = 14


@dataclass(frozen=True)
class BowlArt(Art):
    ink: Ink
    spill: ClassVar[float] = 9

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        radius, colour = box.width() / 2, look.colour(self.ink)
        shadow(painter, box, radius)
        painter.setBrush(colour)
        painter.drawEllipse(box)
        hollow = QRadialGradient(box.center() + QPointF(0, radius * 0.14), radius)
        floor, wall = (230, 170) if look.high_contrast else (230, 520)
        shade = colour.lighter if look.high_contrast else colour.darker
        hollow.setColorAt(0.55, shade(floor))
        hollow.setColorAt(1, shade(wall))
        painter.setBrush(hollow)
        painter.setPen(pen(colour.lighter(140), 1.5))
        painter.drawEllipse(box.center(), radius * 0.91, radius * 0.91)


@dataclass(frozen=True)
class ConvertedArt(Art):
    """An Experience die that has become Support. Its letter spares it depending on colour."""

    spill: ClassVar[float] = DieArt.spill

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        DieArt(None, "red").paint(painter, box, look)  # which leaves a 100-unit die at the origin
        letter = QPainterPath()
        letter.addText(0, 0, theme.font(84, 700), "S")
        painter.fillPath(letter.translated(-letter.boundingRect().center()), look.colour(Ink.WHITE))


@dataclass(frozen=True)
class StrainArt(Art):
    """A step on the Exhaustion track. A black die needs a light rim to be seen from the sofa."""

    number: int
    rim: Ink

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(look.colour(self.rim))
        painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), box.width() / 4, box.width() / 4)
        edge = box.width() * 0.09
        DieArt(self.number, "black").paint(painter, box.adjusted(edge, edge, -edge, -edge), look)


@dataclass(frozen=True)
class TallyArt(Art):
    """A number on a disc."""

    number: int
    ink: Ink

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(look.colour(self.ink))
        painter.setPen(pen(look.colour(Ink.WHITE), 2))
        painter.drawEllipse(box)
        painter.setFont(theme.font(box.height() * 0.68, 700))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(self.number))


@dataclass(frozen=True)
class GlobeArt(Art):
    """The Service’s watermark."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        if look.high_contrast:
            return
        radius = box.width() / 2
        painter.translate(box.center())
        painter.rotate(-18)
        painter.setPen(pen("#E6DAB9", radius / 70))
        painter.drawEllipse(QPointF(), radius * 0.98, radius * 0.98)
        radius *= 0.88
        for degrees in range(0, 91, 30):
            across, up = radius * cos(radians(degrees)), radius * sin(radians(degrees))
            painter.drawEllipse(QPointF(), across, radius)
            for y in (up, -up):
                painter.drawLine(QPointF(-across, y), QPointF(across, y))


@dataclass(frozen=True)
class FolderArt(Art):
    """A sheet of paper, clipped into a manila folder that shows round its edge."""

    spill: ClassVar[float] = 9

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        body = box.adjusted(0, 8, 0, 0)
        shadow(painter, body, 12)
        painter.setBrush(QColor("#C7A25C"))
        painter.drawRoundedRect(QRectF(0, 0, min(230, box.width() / 2), 40), 10, 10)
        painter.drawRoundedRect(body, 12, 12)
        sheet = body.adjusted(FOLDER_EDGE, FOLDER_EDGE - 4, -FOLDER_EDGE, 4 - FOLDER_EDGE)
        painter.setBrush(QColor(60, 40, 0, 60))
        painter.drawRect(sheet.translated(2, 3))
        painter.setBrush(look.colour(Ink.PAPER))
        painter.drawRect(sheet)
        clip = QPainterPath(QPointF(5, 14))
        clip.lineTo(5, 40)
        clip.arcTo(5, 36, 8, 8, 180, 180)
        clip.lineTo(13, 7)
        clip.arcTo(0, 0, 13, 13, 0, 180)
        clip.lineTo(0, 46)
        clip.arcTo(0, 37, 18, 18, 180, 180)
        clip.lineTo(18, 16)
        painter.strokePath(clip.translated(box.width() - 46, 2), pen("#6C7A83", 2.6))


@dataclass(frozen=True)
class StampArt(Art):
    """The words are the app’s own, and fill the box."""

    words: str
    ink: Ink = Ink.STAMP
    spill: ClassVar[float] = 26

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        colour = look.colour(self.ink)
        painter.translate(box.center())
        painter.rotate(-5)
        frame = box.translated(-box.center())
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for inset, width in ((2, 4), (8, 1.5)):
            painter.setPen(pen(colour, width))
            painter.drawRoundedRect(frame.adjusted(inset, inset, -inset, -inset), 6, 6)
        letters = QPainterPath()
        letters.addText(0, 0, theme.font(60, 700, spaced=0.08), self.words.upper())
        inked = letters.boundingRect()
        scale = min((box.width() - 40) / inked.width(), box.height() * 0.46 / inked.height())
        painter.scale(scale, scale)
        painter.fillPath(letters.translated(-inked.center()), colour)


@dataclass(frozen=True)
class SightArt(Art):
    """A rifle sight, for someone who is in the scene and can be killed."""

    ink: Ink

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        radius = box.width() / 2
        painter.translate(box.center())
        painter.setPen(pen(look.colour(self.ink), radius / 6))
        painter.drawEllipse(QPointF(), radius * 0.68, radius * 0.68)
        for _ in range(4):
            painter.drawLine(QPointF(radius * 0.32, 0), QPointF(radius * 0.95, 0))
            painter.rotate(90)


@dataclass
class Places:
    """Each part of the table notes its own as it is drawn."""

    middle: Box
    assets: Box
    opposition: Box
    menace: Box
    bowl: Box
    experience: dict[int, Box] = field(default_factory=dict)
    exhaustion: dict[int, Box] = field(default_factory=dict)
    cards: dict[int, Box] = field(default_factory=dict)
