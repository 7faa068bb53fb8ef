"""Phones and televisions asking to join, shown in a corner of the window so that play goes on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.remote.phone import SeatRequest
from coldopen.remote.room import Room
from coldopen.remote.televisions import TelevisionRequest
from coldopen.words import isolated
from coldopen_ui.phones.host import PhoneHost
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, announce, column, discard, grow, label, looking, row

_MOST_SHOWN = 4
Request = SeatRequest | TelevisionRequest


class RequestRow(QWidget):
    def __init__(self, asks: str, approve: Callable[[], None], decline: Callable[[], None]) -> None:
        super().__init__()
        self.asks = label(asks)
        self.approve = Button("Approve", approve, "primary")
        self.decline = Button("Decline", decline)
        for button in (self.approve, self.decline):
            button.setAccessibleDescription(self.asks.text())
            # A click must not take the caret from whoever is typing.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        row(grow(self.asks), self.approve, self.decline, on=self)


def _row_for(room: Room, request: Request) -> RequestRow:
    if isinstance(request, TelevisionRequest):
        door, asks = room.televisions, f"Television {request.number} asks to show the table"
        return RequestRow(asks, partial(door.approve, request), partial(door.decline, request))
    asks = f"Phone {request.number} asks for {isolated(request.name)}’s seat"
    if request.seat is None:
        asks = f"Phone {request.number} asks to join as a new player, {isolated(request.name)}"
    if request.replaces:
        asks += ", in place of a phone that is away"
    return RequestRow(asks, partial(room.approve, request), partial(room.decline, request))


class SeatRequests(QFrame):
    """The oldest few, in order. It is hidden while nobody is asking."""

    def __init__(self, phones: PhoneHost, parent: QWidget) -> None:
        super().__init__(parent)
        self._phones = phones
        self.rows: dict[Request, RequestRow] = {}
        self._column = column(margin=10, on=looking(self, "note"))
        phones.changed.connect(self._update)
        self._update()

    def _update(self) -> None:
        room = self._phones.room
        waiting: list[Request] = [*room.requests, *room.televisions.requests] if room else []
        for answered in set(self.rows) - set(waiting):
            discard(self.rows.pop(answered))
        for request in waiting:
            if room and request not in self.rows and len(self.rows) < _MOST_SHOWN:
                added = self.rows[request] = _row_for(room, request)
                self._column.addWidget(added)
                added.show()
                announce(self, added.asks.text())
        self.setVisible(bool(self.rows))


class SeatRequestsCorner(SeatRequests):
    """The same list, floating in the top right corner of the window."""

    def __init__(self, phones: PhoneHost, window: QWidget) -> None:
        super().__init__(phones, window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _update(self) -> None:
        super()._update()
        self._place()

    def _place(self) -> None:
        if self.rows and (window := self.parentWidget()):
            width = min(window.width() - 32, theme.scaled(470))
            left, top = window.width() - width - 16, theme.scaled(60)
            self.setGeometry(left, top, width, self.heightForWidth(width))
            self.raise_()
