"""The display's cut paper: portraits, backdrops, photographs and the shapes of its titles."""

from dataclasses import dataclass, field
from math import cos, hypot, sin, tau
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from coldopen import art as drawn
from coldopen.pictures import Picture
from coldopen_ui.table.art import Art, pen, shadow
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets.pictures import image_of

Colour = Ink | str
Corners = tuple[tuple[float, float], ...]
"""In parts of a box's width and height."""
PORTRAIT = 1.2
"""A portrait's height, for a width of 1."""


def _colour(colour: Colour, look: Look) -> QColor:
    return look.colour(colour) if isinstance(colour, Ink) else QColor(colour)


def _polygon(corners: Corners, box: QRectF) -> QPolygonF:
    return QPolygonF([QPointF(x * box.width(), y * box.height()) for x, y in corners])


def _svg(painter: QPainter, box: QRectF, svg: str) -> None:
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    QSvgRenderer(svg.encode()).render(painter, box)
    painter.restore()


@dataclass(frozen=True)
class Portrait(Art):
    seed: int
    ground: bool = True
    shadowed: bool = False
    """Only its outline is seen."""
    spill: ClassVar[float] = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        _svg(painter, box, drawn.portrait(self.seed, ground=self.ground))
        if self.shadowed:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(box.adjusted(-2, -2, 2, 2), look.colour(Ink.PEN))


@dataclass(frozen=True)
class Backdrop(Art):
    drawing: drawn.Drawing
    spill: ClassVar[float] = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        _svg(painter, box, self.drawing.svg(box.width() / box.height()))


@dataclass(frozen=True)
class Photo(Art):
    """One of the group's own, cropped to fill its box."""

    id: str
    picture: Picture = field(compare=False)
    spill: ClassVar[float] = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        zoom = hypot(painter.transform().m11(), painter.transform().m12())
        # The painter's own scaling is too coarse for a picture that shrinks by much.
        image = image_of(self.picture, (box.size() * zoom).toSize(), crop=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)


@dataclass(frozen=True)
class Set(Art):
    """A place that fills the screen, shaded where words lie so that any picture can bear them."""

    picture: Art
    shades: tuple[tuple[float, float], ...]
    """From the top down: how far, and how opaque."""
    spill: ClassVar[float] = 0
    opaque: ClassVar[bool] = True

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        self.picture.paint(painter, box, look)
        shade = QLinearGradient(box.topLeft(), box.bottomLeft())
        for down, strength in self.shades:
            colour = QColor("white") if look.high_contrast else look.colour(Ink.BAND)
            colour.setAlphaF(min(1, 0.7 + strength) if look.high_contrast else strength)
            shade.setColorAt(down, colour)
        painter.fillRect(box, shade)


@dataclass(frozen=True)
class Print(Art):
    """A picture with a white border, a little askew."""

    picture: Art
    tilt: int
    spill: ClassVar[float] = 96

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.rotate(self.tilt)
        painter.translate(-box.center())
        shadow(painter, box, 2)
        painter.fillRect(box, look.colour(Ink.WHITE))
        edge = box.width() / 26
        painter.translate(edge, edge)
        self.picture.paint(painter, box.adjusted(0, 0, -2 * edge, -2 * edge), look)


@dataclass(frozen=True)
class Strip(Art):
    """One of the equal strips that a picture is cut into, from the top."""

    picture: Art
    number: int
    of: int
    spill: ClassVar[float] = 1

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setClipRect(box.adjusted(0, -1, 0, 1))  # or seams would show while it is whole
        painter.translate(0, -box.height() * self.number)
        self.picture.paint(painter, QRectF(0, 0, box.width(), box.height() * self.of), look)


@dataclass(frozen=True)
class Flat(Art):
    colour: Colour
    spill: ClassVar[float] = 0
    opaque: ClassVar[bool] = True

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.fillRect(box.adjusted(0, 0, 2, 2), _colour(self.colour, look))


@dataclass(frozen=True)
class Cut(Art):
    """A shape cut with scissors."""

    colour: Colour
    corners: Corners
    rings: tuple[float, float] | None = None
    """The centre of a target that is printed on it."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(_colour(self.colour, look))
        if look.high_contrast and self.colour is Ink.PAPER:
            painter.setPen(pen(look.colour(Ink.EDGE), 3))
        painter.drawPolygon(_polygon(self.corners, box))
        if self.rings:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.setBrush(QColor(0, 0, 0, 24))
            for radius in (430, 350, 270):
                painter.drawEllipse(_polygon((self.rings,), box).first(), radius, radius)


@dataclass(frozen=True)
class Disc(Art):
    colour: Colour

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(_colour(self.colour, look))
        painter.drawEllipse(box)


@dataclass(frozen=True)
class Iris(Art):
    """A camera's shutter, half open."""

    ink: Ink

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.scale(box.width() / 200, box.height() / 200)
        painter.setBrush(look.colour(self.ink))
        painter.drawEllipse(QPointF(), 100, 100)
        painter.setBrush(look.colour(Ink.BAND))
        painter.drawEllipse(QPointF(), 66, 66)
        blade = QPainterPath(QPointF(0, -66))
        blade.quadTo(40, -70, 72, -70)
        for _ in range(9):
            painter.strokePath(blade, pen(look.colour(Ink.BAND), 1.6))
            painter.rotate(40)


@dataclass(frozen=True)
class Spiral(Art):
    part: float = 1
    """How much of it there is, from the middle out."""

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.scale(box.width() / 200 / self.part, box.height() / 200 / self.part)
        painter.setBrush(look.colour(Ink.PEN))
        painter.drawEllipse(QPointF(), 100 * self.part, 100 * self.part)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        outer, inner = [], []
        for part in (step / 300 for step in range(301)):
            angle, reach = part * tau * 3, 96 * part**1.3
            width = 9.5 * min(part * 3, 1, (1 - part) * 6)  # an arm comes to a point at both ends
            outer.append(QPointF(cos(angle), sin(angle)) * reach)
            inner.append(QPointF(cos(angle), sin(angle)) * max(0, reach - width))
        for colour in ("gold", "paper"):
            painter.setBrush(QColor(drawn.PALETTE[colour]))
            painter.drawPolygon(QPolygonF(outer + inner[::-1]))
            painter.rotate(180)


@dataclass(frozen=True)
class Stairwell(Art):
    """Seen from the top, and cut off at a slant down its left side."""

    slant: float

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.setBrush(look.colour(Ink.ORANGE))
        painter.drawPolygon(_polygon(((0, 0), (1, 0), (1, 1), (self.slant, 1)), box))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        painter.translate(box.width() * 0.54, box.height() * 0.52)
        for flight in range(11):
            side = 600 * 0.8**flight
            painter.rotate(11)
            painter.setBrush(look.colour(Ink.ORANGE if flight % 2 else Ink.PEN))
            painter.drawRect(QRectF(-side, -side, 2 * side, 2 * side))


@dataclass(frozen=True)
class Rays(Art):
    """A sky, with the sun behind the middle of its foot."""

    colour: Colour
    spill: ClassVar[float] = 0
    opaque: ClassVar[bool] = True

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        sky, reach = _colour(self.colour, look), box.width()
        painter.fillRect(box.adjusted(0, 0, 2, 2), sky)
        painter.translate(box.center().x(), box.bottom())
        painter.setBrush(sky.darker(135))
        painter.rotate(-4)
        for _ in range(11):
            painter.rotate(-16.4)
            ray = [QPointF(), QPointF(reach, reach * 0.12), QPointF(reach, reach * 0.27)]
            painter.drawPolygon(QPolygonF(ray))


@dataclass(frozen=True)
class Lens(Art):
    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.scale(box.width() / 100, box.height() / 100)
        painter.setPen(pen(look.colour(Ink.PEN), 11))
        painter.drawLine(QPointF(36, 64), QPointF(8, 92))
        painter.setPen(pen(drawn.PALETTE["gold"], 6))
        painter.setBrush(QColor(159, 200, 210, 70))
        painter.drawEllipse(QPointF(62, 38), 33, 33)
        painter.setPen(pen(QColor(255, 255, 255, 190), 3))
        painter.drawArc(QRectF(39, 15, 46, 46), 20 * 16, 55 * 16)


@dataclass(frozen=True)
class Code(Art):
    modules: tuple[tuple[bool, ...], ...]

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.fillRect(box, QColor("white"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        side = box.width() / (len(self.modules) + 8)
        for y, line in enumerate(self.modules, 4):
            for x, dark in enumerate(line, 4):
                if dark:
                    painter.fillRect(QRectF(x * side, y * side, side, side), QColor("black"))
