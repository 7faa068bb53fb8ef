"""The places in a form where real cards go, each with whose it is."""

from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy

from coldopen.engine.offers import Cards
from coldopen.pieces.cards import Card
from coldopen.words import isolated
from coldopen_ui.moves.card_cursor import CardCursor
from coldopen_ui.moves.fields import Field
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import pen
from coldopen_ui.table.art.pieces import CardArt, draw_suit
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Elided, column
from coldopen_ui.widgets.theme import scaled

ACROSS = 8
"""How many small slots fit side by side. One with a name of its own takes the room of two."""


def slot_name(wanted: Cards, slot: int) -> str:
    if wanted.slots:
        return wanted.slots[slot]
    return wanted.label if wanted.count == 1 else f"{isolated(wanted.label)}, card {slot + 1}"


class CardSlots(Field):
    """One input's. Its value is kept by the cursor, which all the form's card inputs share."""

    picked = Signal(int, int)

    def __init__(self, cursor: CardCursor, hand: int, large: bool, look: Look) -> None:
        super().__init__()
        self._cursor, self._hand = cursor, hand
        wanted = cursor.inputs[hand]
        weight = 2 if wanted.slots and not large else 1
        across = min(wanted.count, ACROSS // weight)
        self.span = across * weight
        self.slots = [_Slot(large, look) for _ in range(wanted.count)]
        self._captions = [Elided(name, "small") for name in wanted.slots or [wanted.label]]
        grid = QGridLayout()
        grid.setSpacing(1)
        for caption in self._captions:
            caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
            caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for number, slot in enumerate(self.slots):
            slot.clicked.connect(lambda *_, number=number: self.picked.emit(hand, number))
            line, place = divmod(number, across)
            grid.addWidget(slot, 2 * line + 1, place)
            grid.setColumnStretch(place, 1)
            if wanted.slots:
                grid.addWidget(self._captions[number], 2 * line, place)
        if not wanted.slots:
            grid.addWidget(self._captions[0], 0, 0, 1, across)
        column(grid, on=self)

    def value(self) -> Any:
        return list(self._cursor.cards[self._hand])

    def set_value(self, value: Any) -> None:
        self._cursor.load(self._hand, [Card(code) for code in value])

    def show_cards(self, typed: str) -> None:
        cursor, hand = self._cursor, self._hand
        wanted, cards = cursor.inputs[hand], cursor.cards[hand]
        for number, slot in enumerate(self.slots):
            slot.card = cards[number] if number < len(cards) else None
            slot.next = cursor.at == (hand, number)
            slot.typed = typed * slot.next
            held = slot.card.name if slot.card else "empty"
            slot.setAccessibleName(f"{slot_name(wanted, number)}: {held}")
        self.update()


class _Slot(QAbstractButton):
    def __init__(self, large: bool, look: Look) -> None:
        super().__init__()
        self._large, self._look = large, look
        self.card: Card | None = None
        self.next, self.typed = False, ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(30, 76 if self._large else scaled(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        room = Box(0, 0, self.width(), self.height())
        box = room.inset(3).card().rect if self._large else room.inset(1).rect
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.card and not self.typed and self._large:
                pixmaps.draw(painter, CardArt(self.card), box, self._look)
            elif self.card and not self.typed:
                self._small_face(painter, self.card, box)
            else:
                painter.setPen(pen(theme.EDGE, 1))
                painter.setBrush(QColor(theme.INK))
                painter.drawRoundedRect(box, 4, 4)
                painter.setPen(QColor(theme.GOLD))
                painter.setFont(theme.font(box.height() * 0.5, 700))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.typed)
            if self.next:
                painter.setPen(pen(theme.GOLD, 3 if self._large else 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 4, 4)

    def _small_face(self, painter: QPainter, card: Card, box: QRectF) -> None:
        """A whole card's art would be too small to read."""
        ink, pip = self._look.suit(card.suit), box.height() * 0.36
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.PAPER))
        painter.drawRoundedRect(box, 4, 4)
        place = QRectF(box.center().x() - pip / 2, box.bottom() - pip - 2, pip, pip)
        draw_suit(painter, card.suit, place, ink)
        painter.setPen(ink)
        painter.setFont(theme.font(box.height() * 0.52, 700))
        painter.drawText(box.adjusted(0, 0, 0, -pip - 1), Qt.AlignmentFlag.AlignCenter, card.corner)
