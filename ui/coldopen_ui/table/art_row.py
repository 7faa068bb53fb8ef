"""The table's art, in ordinary widgets."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from coldopen.pieces.cards import Card
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.box import CARD_RATIO, Box
from coldopen_ui.table.look import Look

_AIR = 8


class ArtRow(QWidget):
    """Pieces side by side. They overlap when there is no room."""

    def __init__(self, pieces: Sequence[Art], size: QSize, name: str, look: Look) -> None:
        super().__init__()
        self._pieces, self._size, self._look = pieces, size, look
        self.setAccessibleName(name)
        self.setFixedHeight(size.height() + 2 * _AIR)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize((self._size.width() + _AIR) * len(self._pieces) + _AIR, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = Box(0, 0, self.width(), self.height()).inset(_AIR / 2, _AIR)
        places = room.spread(len(self._pieces), self._size.width(), self._size.height(), _AIR, True)
        with QPainter(self) as painter:
            for art, place in zip(self._pieces, places, strict=True):
                pixmaps.draw(painter, art, place.rect, self._look)


def card_row(cards: Sequence[Card | None], width: int, look: Look) -> ArtRow:
    names = ", ".join(card.name if card else "a face-down card" for card in cards)
    size = QSize(width, round(width * CARD_RATIO))
    return ArtRow([CardArt(card) for card in cards], size, names, look)
