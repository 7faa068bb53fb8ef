"""Switch phones on, invite them, and see who is connected."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from coldopen.errors import ColdOpenError
from coldopen.remote.addresses import USUAL_PORT, Address
from coldopen.remote.room import Room
from coldopen_ui.phones.host import PhoneHost
from coldopen_ui.phones.requests import SeatRequests
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    column,
    empty,
    grow,
    label,
    named,
    row,
    say,
    scrolling,
)
from coldopen_ui.widgets.dialogs import Dialog, showing_errors
from coldopen_ui.widgets.theme import compact

_ABOUT = (
    "Players hold their own cards and write in the journal on their phones, with no app or "
    "account. The link is encrypted."
)
_WHAT_TO_TRY = (
    "No phone has got through yet. What to try:\n"
    "•  Put the phones on the same Wi-Fi as this computer, with VPNs off.\n"
    "•  {firewall}\n"
    "•  Choose another address above, if there is one.\n"
    "•  Guest and hotel Wi-Fi keep devices apart. Use a phone’s hotspot instead."
)
_FIREWALLS = {
    # Windows 11 takes a new Wi-Fi network for a public one.
    "win32": "In Windows Security › Firewall & network protection › Allow an app through firewall, "
    "tick both Private and Public for {program}.",
    "darwin": "In System Settings › Network › Firewall › Options, allow incoming connections for "
    "{program}, and turn off Block all incoming connections.",
}
_ANY_FIREWALL = "Let Cold Open through this computer’s firewall, on port {port}."
_QUIET = 4  # modules of white round a QR code
_STATES = {
    "laptop": ("On the laptop", "muted"),
    "bot": ("A bot", "muted"),
    "connected": ("Phone connected", "gold"),
    "away": ("Phone out of touch", "problem"),
    "waiting": ("Waiting for a seat", "muted"),
}
_OF_A_TELEVISION = {True: ("Connected", "gold"), False: ("Out of touch", "problem")}


def _firewall_advice(port: int) -> str:
    """A firewall knows the program that was started, which is Python except in a bundle."""
    bundled = "coldopen" if sys.platform == "win32" else "Cold Open"
    program = bundled if getattr(sys, "frozen", False) else "Python"
    return _FIREWALLS.get(sys.platform, _ANY_FIREWALL).format(program=program, port=port)


class PhonesDialog(Dialog):
    """It is not modal, so the game goes on behind it."""

    def __init__(self, phones: PhoneHost, parent: QWidget) -> None:
        super().__init__(parent, "Phones")
        self._phones = phones
        self._serving: Address | None = None
        self.problem, self.advice = label(look="problem"), label(look="gold")
        self.problem.hide()
        self.requests = SeatRequests(phones, self)
        self.switch_on = Button("Switch on", self._start, "primary")
        self.switch_off = Button("Switch off", phones.switch_off)
        self._build_addresses()
        self._build_invitation()
        host, port = label("Address", wrap=False), label("Port", wrap=False)
        where = row(host, grow(self.hosts), port, self.port, self.switch_on, self.switch_off)
        foot = row(self.on_display, STRETCH, Button("Close", self.accept))
        top = label(_ABOUT, "muted"), where, self.problem
        column(*top, grow(self.joining, 100), STRETCH, foot, gap=14, margin=20, on=self)
        phones.changed.connect(self._update)
        self._fit()
        self._update()

    def _build_addresses(self) -> None:
        self.hosts = named(QComboBox(), "Address")
        self.hosts.activated.connect(self._move)
        self.port = QSpinBox(minimum=1, maximum=65535, value=USUAL_PORT)
        self.port.setAccessibleName("Port")
        self.port.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.port.editingFinished.connect(self._move)
        self._list_addresses()

    def _build_invitation(self) -> None:
        self.qr, self.seats, self.joining = QrCode(), DeviceList("SEATS"), QWidget()
        self.televisions = DeviceList("TELEVISIONS")
        self.address, self.code = (label(look="heading", wrap=False) for _ in range(2))
        self.on_display = QCheckBox("Show on the table display")
        self.on_display.toggled.connect(self._invite)
        scan = label("Scan it, or open this in a browser:", "muted", wrap=False)
        invitation = column(self.qr, 4, scan, self.address, self.code, STRETCH, gap=4)
        # Requests come and go beside the code, which other players are still reading.
        lists = column(self.seats, self.televisions, STRETCH, gap=14, margin=6)
        beside = column(self.requests, self.advice, grow(scrolling(lists)))
        row(invitation, grow(beside), gap=22, on=self.joining)

    def _invite(self, on: bool) -> None:
        if on != self._phones.inviting:
            self._phones.invite(on)

    def _fit(self) -> None:
        self.fit(theme.scaled(800), theme.scaled(600 if self._phones.room else 230))

    def _list_addresses(self) -> None:
        self.hosts.clear()
        self.hosts.setPlaceholderText("No network found")
        for interface in self._phones.interfaces():
            self.hosts.addItem(interface.label, interface.host)
        with suppress(ColdOpenError):
            self._choose(self._phones.address or self._phones.suggested_address())

    def _choose(self, address: Address) -> None:
        if self.hosts.findData(address.host) < 0:
            self.hosts.addItem(address.host, address.host)
        self.hosts.setCurrentIndex(self.hosts.findData(address.host))
        self.port.setValue(address.port)

    def _move(self) -> None:
        if self._serving not in (None, Address(self.hosts.currentData(), self.port.value())):
            self._start()

    def _start(self) -> None:
        host = self.hosts.currentData()
        with showing_errors(self.problem):
            self._phones.start(str(Address(host, self.port.value())) if host else None)

    def _update(self) -> None:
        phones, room = self._phones, self._phones.room
        if phones.address != self._serving:
            self._serving = phones.address
            say(self.problem, "")
            self._list_addresses()
            self._fit()
        if room and phones.invitation:
            self.qr.set_rows(phones.invitation.qr)
            self.address.setText(phones.invitation.address)
            self.code.setText(f"Code {phones.invitation.code}")
            self.on_display.setChecked(phones.inviting)
            self._list_devices(room, phones.invitation.address)
        self.switch_on.setVisible(not room)
        for widget in (self.switch_off, self.joining, self.on_display):
            widget.setVisible(bool(room))
        say(self.advice, self._advice())

    def _list_devices(self, room: Room, address: str) -> None:
        seats = {}
        for seat in room.statuses:
            held = f"{seat.name}’s seat" if seat.state not in ("laptop", "bot") else ""
            seats[seat.seat] = _Device(seat.name, _STATES[seat.state], held)
        note = "" if seats else "Open a story, and its seats will be here."
        self.seats.show_devices(note, seats, room.release)
        televisions = {}
        for each in room.televisions.statuses:
            name = f"Television {each.number}"
            televisions[each.number] = _Device(name, _OF_A_TELEVISION[each.connected], name)
        note = f"To show the table on a smart TV or a tablet, open {address}/tv on it."
        self.televisions.show_devices(note, televisions, room.televisions.release)

    def _advice(self) -> str:
        room, address = self._phones.room, self._phones.address
        if not room or not address or room.visited:
            return ""
        if self._phones.unreached:
            return _WHAT_TO_TRY.format(firewall=_firewall_advice(address.port))
        if address.loopback:
            return "Only this computer can reach that address. For phones, choose another."
        return ""


class _Device(NamedTuple):
    name: str
    state: tuple[str, str]
    """Its words and their look."""
    held: str
    """What there is to release, if anything."""


class DeviceList(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.releases: dict[int, Button] = {}
        self._shown: object = None
        self._note, self._rows = label(look="muted"), column(gap=4)
        column(label(title, "eyebrow"), self._note, self._rows, on=self)

    def show_devices(
        self, note: str, devices: dict[int, _Device], release: Callable[[int], None]
    ) -> None:
        say(self._note, note)
        if self._shown == (devices, release):
            return
        self._shown, self.releases = (devices, release), {}
        empty(self._rows)
        for number, (name, state, held) in devices.items():
            line = row(grow(Elided(name, "strong")), label(*state, wrap=False))
            line.addStrut(theme.scaled(36))
            if held:
                self.releases[number] = Button("Release", partial(release, number))
                line.addWidget(named(self.releases[number], f"Release {held}"))
            self._rows.addLayout(line)


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: tuple[tuple[bool, ...], ...] = ()
        side = 170 if compact() else 260
        self.setFixedSize(side, side)
        self.setAccessibleName("QR code of the address and join code")

    def set_rows(self, rows: tuple[tuple[bool, ...], ...]) -> None:
        self._rows = rows
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = self.width() // (len(self._rows) + 2 * _QUIET)
        edge = (self.width() - side * len(self._rows)) // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for y, line in enumerate(self._rows):
                for x in (x for x, dark in enumerate(line) if dark):
                    left, top = edge + x * side, edge + y * side
                    painter.fillRect(left, top, side, side, Qt.GlobalColor.black)
