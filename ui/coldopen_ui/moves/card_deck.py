"""A deck laid out by suit, from which one click enters a card."""

from collections.abc import Collection

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from coldopen.pieces.cards import Card, Suit
from coldopen_ui.table.art import pen
from coldopen_ui.table.art.pieces import draw_suit
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.theme import scaled

RANKS = "A23456789TJQK"
_SUITS = Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS
_ACROSS = 7
_FADED = "#5C6F7A"


class Deck(QWidget):
    chosen = Signal(str)

    def __init__(self, large: bool, look: Look) -> None:
        super().__init__()
        self.buttons: dict[Card, _DeckCard] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for number, suit in enumerate(_SUITS):
            top = 3 * number
            grid.addWidget(_SuitMark(suit, look), top, 0)
            if number:
                grid.setRowMinimumHeight(top - 1, 5 if large else 3)
            for place, rank in enumerate(RANKS, 1):
                card = Card(rank + suit)
                self.buttons[card] = button = _DeckCard(card, look)
                button.setFixedHeight(scaled(30 if large else 26))
                button.clicked.connect(lambda *_, card=card: self.chosen.emit(card))
                grid.addWidget(button, top + place // _ACROSS, place % _ACROSS)
        for column in range(_ACROSS):
            grid.setColumnStretch(column, 1)

    def show_cards(self, allowed: Collection[Card], rank: str) -> None:
        """`rank` has been typed, and waits for its suit."""
        for card, button in self.buttons.items():
            button.out, button.lit = card not in allowed, card[0] == rank
            button.setAccessibleDescription("Out" if button.out else "")
        self.update()


class _SuitMark(QWidget):
    def __init__(self, suit: Suit, look: Look) -> None:
        super().__init__()
        self._suit, self._colour = suit, look.suit(suit)
        if self._colour == look.colour(Ink.PEN):
            self._colour = QColor(theme.MUTED)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0, scaled(19), scaled(19))
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_suit(painter, self._suit, box, self._colour)


class _DeckCard(QAbstractButton):
    """One that is out can still be pressed, to hear why. The keyboard's way to it is to type it."""

    def __init__(self, card: Card, look: Look) -> None:
        super().__init__()
        self._card, self._look = card, look
        self.out = self.lit = False
        self.setAccessibleName(card.name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, card = QRectF(self.rect()), self._card
        ink = QColor(_FADED) if self.out else self._look.suit(card.suit)
        ground = theme.INK if self.out else theme.GOLD if self.lit else theme.PAPER
        size = min(scaled(16), box.width() * 0.44)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            hovered = self.underMouse() and not self.out
            painter.setPen(pen(theme.GOLD, 2) if hovered else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ground))
            painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setFont(theme.font(size, 400 if self.out else 700))
            width, pip = painter.fontMetrics().horizontalAdvance(card.corner), size * 0.66
            left = box.center().x() - (width + 1 + pip) / 2
            painter.setPen(ink)
            words = QRectF(left, 0, width + 2, box.height())
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, card.corner)
            place = QRectF(left + width + 1, box.center().y() - pip / 2, pip, pip)
            draw_suit(painter, card.suit, place, ink)
