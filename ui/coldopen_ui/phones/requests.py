"""Phones asking for seats, shown in a corner of the window so that play goes on."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from coldopen.remote.room import Request, Room

if TYPE_CHECKING:
    from coldopen_ui.phones.service import Phones

_MOST_SHOWN = 5


def plain(text: str = "", wrap: bool = True) -> QLabel:
    label = QLabel(text, wordWrap=wrap)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


class RequestRow(QWidget):
    def __init__(self, room: Room, request: Request) -> None:
        super().__init__()
        self.request = request
        self.approve, self.decline = QPushButton("Approve"), QPushButton("Decline")
        self.approve.setProperty("primary", True)
        self.approve.clicked.connect(partial(room.approve, request))
        self.decline.clicked.connect(partial(room.decline, request))
        asks = f"Phone {request.number} asks for {request.name}’s seat"
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(plain(asks), 1)
        for button in (self.approve, self.decline):
            button.setAccessibleDescription(asks)
            button.setAutoDefault(False)
            # A click must not take the caret from whoever is typing.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)


class Requests(QFrame):
    """The oldest few. A row stays put while it waits, so that no click lands on another."""

    def __init__(self, phones: Phones, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._phones = phones
        self.rows: dict[Request, RequestRow] = {}
        self._column = QVBoxLayout(self)
        self.setStyleSheet(
            "Requests { background: #121B25; border: 2px solid #E2B659; border-radius: 10px }"
        )
        phones.changed.connect(self._update)
        self._update()

    def _update(self) -> None:
        room = self._phones.room
        waiting = room.requests if room else []
        for answered in set(self.rows) - set(waiting):
            row = self.rows.pop(answered)
            row.hide()
            row.deleteLater()
        for request in waiting:
            if room and request not in self.rows and len(self.rows) < _MOST_SHOWN:
                self.rows[request] = RequestRow(room, request)
                self._column.addWidget(self.rows[request])
                self.rows[request].show()
        if self.parent():
            self.setVisible(bool(self.rows))


class Knocks(Requests):
    def __init__(self, phones: Phones, window: QWidget) -> None:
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
            width = min(window.width() - 32, self.fontMetrics().averageCharWidth() * 64)
            height = self.heightForWidth(width)
            self.setGeometry(window.width() - width - 16, 60, width, height)
            self.raise_()
