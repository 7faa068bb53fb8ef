"""Switch phones on, invite them, and see who is connected."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from coldopen.errors import ColdOpenError
from coldopen.remote.addresses import USUAL_PORT, Address
from coldopen.remote.room import Place, Room
from coldopen_ui.phones.qr import QrCode
from coldopen_ui.phones.requests import Requests, plain

if TYPE_CHECKING:
    from coldopen_ui.phones.service import Phones

PATIENCE_SECONDS = 30
_ABOUT = (
    "Players hold their own cards and write in the journal on their phones, with no app or "
    "account. The link is not encrypted, so use it on a home network."
)
_WHAT_TO_TRY = (
    "No phone has got through yet. What to try:\n"
    "•  Put the phones on the same Wi-Fi as this computer, with VPNs off.\n"
    "•  Let Cold Open through this computer’s firewall, on port {port}.\n"
    "•  Choose another address above, if there is one.\n"
    "•  Guest and hotel Wi-Fi keep devices apart. Use a phone’s hotspot instead."
)
_STATES = {
    "free": "On the laptop",
    "bot": "A bot",
    "connected": "●  Phone connected",
    "away": "○  Phone out of touch",
}


class PhonesDialog(QDialog):
    """It is not modal, so the game goes on behind it."""

    def __init__(self, phones: Phones, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Phones")
        self._phones = phones
        self._room: Room | None = None
        self._places: list[Place] = []
        self.patience = QTimer(self, singleShot=True, interval=PATIENCE_SECONDS * 1000)
        self.patience.timeout.connect(self._update)
        self.problem, self.advice = plain(), plain()
        self.problem.setStyleSheet("color: #FF9A9F")
        self.advice.setStyleSheet("color: #E2B659")
        self.requests = Requests(phones, self)
        self.done_button = QPushButton("Close", autoDefault=False)
        self.done_button.clicked.connect(self.accept)

        column = QVBoxLayout(self)
        column.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        column.setContentsMargins(20, 20, 20, 20)
        column.setSpacing(14)
        column.addStrut(self.fontMetrics().averageCharWidth() * 88)
        column.addWidget(plain(_ABOUT))
        column.addLayout(self._switch_row())
        for widget in (self.problem, self._joining(), self.requests, self.advice):
            column.addWidget(widget)
        column.addWidget(self.done_button, alignment=Qt.AlignmentFlag.AlignRight)
        phones.changed.connect(self._update)
        self._update()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_addresses()
        super().showEvent(event)

    def _switch_row(self) -> QHBoxLayout:
        self.hosts = QComboBox()
        self.hosts.setAccessibleName("Address")
        self.hosts.activated.connect(self._move)
        self.port = QSpinBox(minimum=1, maximum=65535, value=USUAL_PORT)
        self.port.setAccessibleName("Port")
        self.port.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.port.editingFinished.connect(self._move)
        self.switch = QPushButton(autoDefault=False)
        self.switch.clicked.connect(self._flip)
        row = QHBoxLayout()
        row.addWidget(plain("Address", wrap=False))
        row.addWidget(self.hosts, 1)
        for widget in (plain("Port", wrap=False), self.port, self.switch):
            row.addWidget(widget)
        return row

    def _joining(self) -> QWidget:
        self.qr, self.address, self.code = QrCode(), plain(wrap=False), plain(wrap=False)
        for label in (self.address, self.code):
            label.setStyleSheet("color: #E2B659; font-size: 22px; font-weight: 600")
        self.on_display = QCheckBox("Show on the table display")
        self.on_display.clicked.connect(self._phones.invite)
        invitation = QVBoxLayout()
        invitation.setSpacing(4)
        scan = plain("Scan it, or open this in a browser:", wrap=False)
        for widget in (self.qr, scan, self.address, self.code, self.on_display):
            invitation.addWidget(widget)
        invitation.addStretch()
        self.seats = QWidget()
        self.releases: dict[int, QPushButton] = {}
        self.joining = QWidget()
        self._beside = QHBoxLayout(self.joining)
        self._beside.setContentsMargins(0, 0, 0, 0)
        self._beside.setSpacing(24)
        self._beside.addLayout(invitation)
        self._beside.addWidget(self.seats, 1)
        return self.joining

    def _list_addresses(self) -> None:
        self.hosts.clear()
        for interface in self._phones.interfaces():
            self.hosts.addItem(interface.label, interface.host)
        with suppress(ColdOpenError):
            self._choose(self._phones.address or self._phones.suggested_address())

    def _choose(self, address: Address) -> None:
        if self.hosts.findData(address.host) < 0:
            self.hosts.addItem(address.host, address.host)
        self.hosts.setCurrentIndex(self.hosts.findData(address.host))
        self.port.setValue(address.port)

    def _flip(self) -> None:
        if self._phones.room:
            self._phones.switch_off()
        else:
            self._start()

    def _move(self) -> None:
        chosen = Address(self.hosts.currentData(), self.port.value())
        if self._phones.address not in (None, chosen):
            self._start()

    def _start(self) -> None:
        host = self.hosts.currentData()
        self.problem.clear()
        try:
            self._phones.start(host and str(Address(host, self.port.value())))
        except ColdOpenError as error:
            self.problem.setText(str(error))
        self._update()

    def _update(self) -> None:
        phones, room = self._phones, self._phones.room
        if room is not self._room:
            self._room = room
            self.problem.clear()
            self.patience.start()
            if room and phones.address:
                self._choose(phones.address)
                self._list_seats(room)
        if room and phones.invitation:
            self.qr.set_rows(phones.invitation.qr)
            self.address.setText(phones.invitation.address)
            self.code.setText(f"Code {phones.invitation.code}")
            self.on_display.setChecked(phones.inviting)
            if room.places != self._places:
                self._list_seats(room)
        self.switch.setText("Switch off" if room else "Switch on")
        self.switch.setProperty("primary", not room)
        self.style().polish(self.switch)
        self.joining.setVisible(bool(room))
        self.advice.setText(self._advice())
        for label in (self.problem, self.advice):
            label.setVisible(bool(label.text()))

    def _advice(self) -> str:
        room, address = self._phones.room, self._phones.address
        if not room or not address or room.visited:
            return ""
        if not self.patience.isActive():
            return _WHAT_TO_TRY.format(port=address.port)
        if address.loopback:
            return "Only this computer can reach that address. For phones, join the room’s Wi-Fi."
        return ""

    def _list_seats(self, room: Room) -> None:
        self._places, self.releases, seats = room.places, {}, QWidget()
        grid = QGridLayout(seats)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(len(room.places) + 1, 1)
        if not room.places:
            grid.addWidget(plain("Open a story, and its seats will be listed here."))
        for place in room.places:
            name = self.fontMetrics().elidedText(place.name, Qt.TextElideMode.ElideRight, 180)
            grid.addWidget(plain(name, wrap=False), place.seat, 0)
            grid.addWidget(plain(_STATES[place.state], wrap=False), place.seat, 1)
            release = self.releases[place.seat] = QPushButton("Release", autoDefault=False)
            release.setAccessibleName(f"Release {place.name}’s seat")
            release.setEnabled(place.state in ("connected", "away"))
            release.clicked.connect(partial(room.release, place.seat))
            grid.addWidget(release, place.seat, 2)
        self._beside.replaceWidget(self.seats, seats)
        self.seats.hide()
        self.seats.deleteLater()
        self.seats = seats
