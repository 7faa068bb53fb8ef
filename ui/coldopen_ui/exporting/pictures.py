"""Cards, dice and the stamp on a printed page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from coldopen.engine.events import Dice
from coldopen.export import pictures as svg
from coldopen.pieces.cards import Card
from coldopen_ui.exporting.typeset import Strip, Style, paint_strips, text
from coldopen_ui.widgets.theme import SANS

SPACING = 1.08


@dataclass(frozen=True)
class Picture:
    svg: bytes
    width: float
    height: float

    def paint(self, x: float, painter: QPainter, y: float = 0) -> None:
        QSvgRenderer(QByteArray(self.svg)).render(painter, QRectF(x, y, self.width, self.height))


def card_pictures(cards: Sequence[Card], width: float) -> list[Picture]:
    drawn = (svg.standalone(svg.card_shapes(c), svg.CARD_SIZE) for c in cards)
    return [Picture(card, width, width * 1.4) for card in drawn]


def dice_pictures(pool: Dice, width: float) -> list[Picture]:
    shapes = map(svg.die_shapes, svg.dice_of(pool))
    return [Picture(svg.standalone(die, svg.DIE_SIZE), width, width) for die in shapes]


def width_of(shown: Sequence[Picture]) -> float:
    return sum(picture.width * SPACING for picture in shown)


def rows(shown: Sequence[Picture], x: float, width: float) -> list[Strip]:
    """Pictures of one size, in as many rows as they need."""
    if not shown:
        return []
    step = shown[0].width * SPACING
    across = max(1, int(width / step + 0.01))
    return [
        Strip(
            shown[0].height + 2,
            tuple(
                partial(picture.paint, x + place * step, y=1)
                for place, picture in enumerate(shown[first : first + across])
            ),
        )
        for first in range(0, len(shown), across)
    ]


def stamp(words: str, colour: str, centre: float) -> Strip:
    style = Style(
        SANS, 13, colour, QFont.Weight.Bold, tracking=2.4, align=Qt.AlignmentFlag.AlignHCenter
    )
    half = 5.6 * len(words) + 8

    def paint(painter: QPainter) -> None:
        painter.save()
        painter.translate(centre, 22)
        painter.rotate(-6)
        for inset, thickness in ((0, 1.6), (3, 0.6)):
            painter.setPen(QPen(QColor(colour), thickness))
            frame = QRectF(-half, -15, 2 * half, 30).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(frame, 4 - inset, 4 - inset)
        paint_strips(text(words.upper(), style, 1 - half, 2 * half), -8.8, painter)
        painter.restore()

    return Strip(44, (paint,))
