"""Unseen buttons over the table, which give its things names, focus and clicks."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QCursor,
    QEnterEvent,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from coldopen_ui.table.art import pen
from coldopen_ui.table.box import Box
from coldopen_ui.table.browsing import LOOK
from coldopen_ui.table.canvas import Spot
from coldopen_ui.table.scene import TableTransform
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    REPEATABLE,
    explain,
    hide_passing_focus,
    unname,
)
from coldopen_ui.widgets.long_text import excerpt

_RING = 5
_ARROWS: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: 1,
}


class SpotButton(QAbstractButton):
    stepped = Signal(int)
    taken_back = Signal()
    focused = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.spot = Spot(Box(0, 0, 0, 0), "")
        self.live = False
        self._transform: TableTransform | None = None
        self.setUpdatesEnabled(False)

    @property
    def pressable(self) -> bool:
        return self.live or self.spot.peek is not None

    def place(
        self, spot: Spot, transform: TableTransform, live: bool, counted: Collection[str]
    ) -> None:
        """Qt does a good deal for each of these, so only what has changed is set."""
        if self.isHidden():
            self._transform = None
        old, before, was_live = self.spot, self._transform, self.live
        if (spot, transform, live) == (old, before, was_live):
            return
        self.spot, self._transform, self.live = spot, transform, live
        if (spot.box, transform) != (old.box, before):
            self.setGeometry(transform.place(spot.box).inset(-_RING).rect.toRect())
            if self.underMouse() and not self.rect().contains(self.mapFromGlobal(QCursor.pos())):
                # Qt notices only when the pointer moves, and the ring would go with the button.
                self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
                self._show_ring()
        if not before or (spot.target, spot.peek, live) != (old.target, old.peek, was_live):
            peeks = spot.peek is not None and not live
            wants_all = peeks or spot.target.startswith(LOOK)
            self.setProperty(
                REPEATABLE, spot.target if live and spot.target in counted else wants_all
            )
            shape = Qt.CursorShape
            self.setCursor(shape.PointingHandCursor if self.pressable else shape.ArrowCursor)
            self._show_ring()
        self.setAccessibleName(spot.name)
        how = "Can be pressed" if live else "Hold it to peek" * self.pressable
        explain(self, excerpt(spot.name), how)
        if not before:
            self.show()

    def _show_ring(self) -> None:
        """With no ring to draw, it is left out of the table's every repaint."""
        ringed = self.hasFocus() or (self.pressable and self.underMouse())
        if (ringed or self.updatesEnabled()) and (surface := self.parentWidget()):
            self.setUpdatesEnabled(ringed)
            surface.update(self.geometry())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # Among cards that can be looked at, gold is for the one that is.
            hover = theme.MUTED if self.spot.target.startswith(LOOK) else theme.GOLD
            painter.setPen(pen("white" if self.hasFocus() else hover, 3))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 12, 12)

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_ring()

    def leaveEvent(self, event: QEvent) -> None:
        self._show_ring()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton and self.live:
            self.taken_back.emit()
        elif self.pressable:
            super().mousePressEvent(event)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Qt would press it afresh, and by then it may stand for another seat's card."""
        if self.isDown():
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self.stepped.emit(_ARROWS[event.key()])
        elif event.key() in ENTER_KEYS and self.live:
            self.click()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.live:
            self.taken_back.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.focused.emit()
        self._show_ring()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_ring()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isDown():
            self.setDown(False)
            self.released.emit()


class Spots(QObject):
    """The table is one stop for Tab, and the arrow keys go round it."""

    chosen = Signal(str, int)
    """A live target, and 1 for a click or -1 for a right click."""
    looked = Signal(str)
    """The place that a click leads to."""
    peek_started = Signal(int)
    peek_ended = Signal()
    reached = Signal(QRect)
    """Where on the surface the focus has gone."""

    def __init__(self, surface: QWidget) -> None:
        super().__init__(surface)
        self._surface = surface
        self.entrance = self._new(first=True)
        self.entrance.hide()
        self._pool = [self.entrance]
        self.buttons: list[SpotButton] = []
        self.counted: Collection[str] = ()
        self._pressed_target = ""

    def place(
        self, spots: Sequence[Spot], transform: TableTransform, live: Collection[str]
    ) -> None:
        while len(self._pool) < len(spots):
            self._pool.append(self._new(first=False))
        spare, self.buttons = self.buttons[len(spots) :], self._pool[: len(spots)]
        for button, spot in zip(self.buttons, spots, strict=True):
            button.place(
                spot, transform, spot.target in live or spot.target.startswith(LOOK), self.counted
            )
        for button in spare:
            hide_passing_focus(button, self._pool[0])
            unname(button)

    def _new(self, first: bool) -> SpotButton:
        button = SpotButton(self._surface)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus if first else Qt.FocusPolicy.NoFocus)
        button.pressed.connect(lambda: self._pressed(button))
        button.released.connect(self._released)
        button.clicked.connect(lambda: self._clicked(button))
        button.taken_back.connect(lambda: self._choose(button, -1))
        button.focused.connect(lambda: self.reached.emit(button.geometry()))
        button.stepped.connect(lambda by: self._step(button, by))
        return button

    def _pressed(self, button: SpotButton) -> None:
        self._pressed_target = button.spot.target if button.live else ""
        if button.spot.peek is not None and not button.live:
            self.peek_started.emit(button.spot.peek)

    def _released(self) -> None:
        if not self._pressed_target:
            self.peek_ended.emit()

    def _clicked(self, button: SpotButton) -> None:
        if button.spot.target == self._pressed_target:  # the table may have changed under it
            self._choose(button, 1)

    def _choose(self, button: SpotButton, by: int) -> None:
        if button.spot.target.startswith(LOOK):
            self.looked.emit(button.spot.target.removeprefix(LOOK))
        elif button.live:
            self.chosen.emit(button.spot.target, by)

    def _step(self, button: SpotButton, by: int) -> None:
        following = self.buttons[(self.buttons.index(button) + by) % len(self.buttons)]
        following.setFocus(Qt.FocusReason.TabFocusReason)
