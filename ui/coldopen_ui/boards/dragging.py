"""Dragging a card up or down its section."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from coldopen_ui.boards.card import CardView
from coldopen_ui.widgets.basic import frame

_EDGE, _SPEED = 48, 18  # pixels from a lane's end at which it scrolls, and pixels a tick


class Drag(QObject):
    """A gold line shows where the card would land. Let go outside the lane, it stays put."""

    def __init__(
        self, section: QWidget, lane: QScrollArea, movable: Callable[[], Sequence[CardView]]
    ) -> None:
        super().__init__(section)
        self._section, self._lane, self._movable = section, lane, movable
        self._pointer: QPoint | None = None
        self._line = frame("landing")
        self._line.setParent(section)
        self._line.hide()
        self._scrolling = QTimer(self, interval=25)
        self._scrolling.timeout.connect(self._scroll)

    def follow(self, pointer: QPoint) -> None:
        self._pointer = pointer
        if not self._scrolling.isActive():
            self._scrolling.start()
        cards, before = self._movable(), self._before()
        if cards:
            y = next((card.y() - 6 for card in cards if card.key == before), None)
            y = cards[-1].geometry().bottom() + 2 if y is None else y
            self._line.setGeometry(0, y, self._section.width(), 4)
        self._line.setVisible(before is not None)
        self._line.raise_()

    def end(self) -> str | None:
        """The key of the card that it lands before, "" for the end, or None for nowhere."""
        before, self._pointer = self._before(), None
        self._scrolling.stop()
        self._line.hide()
        return before

    def _before(self) -> str | None:
        at = self._pointer and self._section.mapFromGlobal(self._pointer)
        if not at or not -_EDGE <= at.x() <= self._section.width() + _EDGE:
            return None
        return next((c.key for c in self._movable() if at.y() < c.geometry().center().y()), "")

    def _scroll(self) -> None:
        if self._pointer:
            y, bar = self._lane.mapFromGlobal(self._pointer).y(), self._lane.verticalScrollBar()
            bar.setValue(bar.value() + _SPEED * ((y > self._lane.height() - _EDGE) - (y < _EDGE)))
            self.follow(self._pointer)
