"""A move’s chances, as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from coldopen.engine.offers import Likelihood
from coldopen.words import percent
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.theme import scaled


class Odds(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._odds: Sequence[Likelihood] = ()

    def show_odds(self, odds: Sequence[Likelihood]) -> None:
        self._odds = odds
        self.setAccessibleName(". ".join(f"{o.label} {percent(o.chance)}" for o in odds))
        self.setFixedHeight(scaled(21) * len(odds))
        self.setVisible(bool(odds))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setFont(theme.font(scaled(14)))
            painter.setPen(QColor(theme.PAPER))
            for number, odd in enumerate(self._odds):
                line = QRectF(0, number * scaled(21), self.width(), scaled(19))
                painter.fillRect(line, QColor(theme.INK))
                share = line.adjusted(0, 0, -line.width() * (1 - odd.chance), 0)
                painter.fillRect(share, QColor("#6B5626"))
                line.adjust(6, 0, -6, 0)
                painter.drawText(line, middle, odd.label)
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, percent(odd.chance))
