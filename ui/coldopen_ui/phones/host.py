"""Serving phones: the server, its room and its address, with signals for what shows them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from coldopen.errors import InvalidInput
from coldopen.remote.addresses import Address, best_first, choose
from coldopen.remote.seats import SeatBook
from coldopen_ui.display.titles import Invitation
from coldopen_ui.exporting.paper import local_paper
from coldopen_ui.system import settings

if TYPE_CHECKING:
    from coldopen.remote.addresses import Interface
    from coldopen.remote.room import Room
    from coldopen.remote.server import Server
    from coldopen.story.record import Record
    from coldopen_ui.story.controller import Controller


_PATIENCE_SECONDS = 40


def was_on(story: Record) -> bool:
    """Whether phones were still on when this story was last open."""
    return SeatBook(settings.folder()).was_on(story.uuid)


class PhoneHost(QObject):
    invitation_changed = Signal(object)
    """An Invitation while the display should show one, and None otherwise."""
    status_changed = Signal(str)
    """The words for the top bar."""
    changed = Signal()
    _arrived = Signal(object)

    def __init__(self, parent: QObject, chosen: settings.Settings) -> None:
        super().__init__(parent)
        self.room: Room | None = None
        """None while phones are off."""
        self.address: Address | None = None
        """Where phones are told to go."""
        self.invitation: Invitation | None = None
        self.inviting = False
        """The host is inviting, so the display shows the code in place of the table."""
        self.status = "Phones"
        self._keep_inviting = False
        self._settings = chosen
        chosen.changed.connect(self._recolour)
        self._book = SeatBook(settings.folder())
        self._server: Server | None = None
        self._controller: Controller | None = None
        self._on_display: Invitation | None = None
        self.patience = QTimer(self, singleShot=True, interval=_PATIENCE_SECONDS * 1000)
        self.patience.timeout.connect(self._announce)
        self._arrived.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def start(self, address: str | None = None) -> None:
        """Switch on at "HOST:PORT", or else where phones were last, or at the best address."""
        wanted = None if address is None else Address.parse(address)
        if self._server and wanted in (None, self._server.address):
            return
        from coldopen.remote.room import Room
        from coldopen.remote.server import Server

        wanted = wanted or self.suggested_address()
        hosts = [found.host for found in self.interfaces()] if wanted.everywhere else []
        room = Room(self._book, self._announce)
        room.case_files.paper = local_paper()
        server = Server(wanted, room, partial(self._queue, room), hosts)
        self.stop()  # only now, so that a bad address leaves phones where they were
        self.room, self._server = room, server
        self.address = Address(hosts[0], server.address.port) if hosts else server.address
        self.invitation = _invitation(self.address, room.code.text)
        self._book.address = str(server.address)
        self._book.save()
        self.patience.start()
        self.inviting = False
        self._recolour()
        self._attach_room()
        # Phones that are coming back to their seats need no code.
        self.invite(self._keep_inviting or all(seat.state != "away" for seat in room.statuses))

    def stop(self) -> None:
        """Stop serving, as when the app closes. Phones come back with the story."""
        if self._server and self.room:
            self._server.stop()
            self.room.attach(None)
            self._server = self.room = self.address = self.invitation = None
            self._announce()

    def switch_off(self) -> None:
        """Stop, and stay off when this story is reopened."""
        if self.room:
            self.room.switch_off()
        self.stop()

    def attach(self, controller: Controller | None) -> None:
        if controller is self._controller:
            return
        if self._controller:
            self._controller.disconnect(self)
        self._controller = controller
        if controller:
            controller.changed.connect(self._changed)
            controller.settled.connect(self._settled)
        self._attach_room()

    @property
    def unreached(self) -> bool:
        """Phones have been on for a while, and none has got through."""
        return bool(self.room and not self.room.visited and not self.patience.isActive())

    def invite(self, inviting: bool) -> None:
        self.inviting = inviting
        self._announce()

    def keep_inviting(self, keep: bool) -> None:
        """Otherwise the invitation leaves the display at the next move."""
        self._keep_inviting = keep
        self.invite(keep)

    def interfaces(self) -> list[Interface]:
        from coldopen_ui.phones import network

        return best_first(network.interfaces())

    def suggested_address(self) -> Address:
        try:
            last = Address.parse(self._book.address)
        except InvalidInput:
            last = None
        return choose(self.interfaces(), last)

    def _queue(self, room: Room, job: Callable[[], None]) -> None:
        """Called on the server's thread."""
        self._arrived.emit((room, job))

    def _run(self, arrival: tuple[Room, Callable[[], None]]) -> None:
        room, job = arrival
        if room is self.room:
            job()

    def _attach_room(self) -> None:
        if self.room and (controller := self._controller):
            self.room.attach(controller.service, lambda: controller.moving)
        elif self.room:
            self.room.attach(None)

    def _changed(self) -> None:
        if self.inviting and not self._keep_inviting:  # play has begun
            self.invite(False)

    def _recolour(self) -> None:
        if self.room:
            self.room.set_colours(self._settings.now.four_colours, self._settings.now.high_contrast)

    def _settled(self) -> None:
        if self.room:
            self.room.settled()

    def _announce(self) -> None:
        states = [seat.state for seat in self.room.statuses] if self.room else []
        on_display = self.invitation if self.inviting and self._a_seat_is_free else None
        if on_display != self._on_display:
            self._on_display = on_display
            self.invitation_changed.emit(on_display)
        status = self._status(states.count("connected"), states.count("away"))
        if status != self.status:
            self.status = status
            self.status_changed.emit(status)
        self.changed.emit()

    @property
    def _a_seat_is_free(self) -> bool:
        """Or may be asked back, but a phone that dozes off must not cover the table unasked."""
        seats = self.room.statuses if self.room else []
        return any(seat.free or (self._keep_inviting and seat.state == "away") for seat in seats)

    def _status(self, connected: int, away: int) -> str:
        if not self.room:
            return "Phones"
        if away:
            return f"Phones: {connected} of {connected + away}"
        return "Phones: none yet" if self.unreached else f"Phones: {connected or 'on'}"


def _invitation(address: Address, code: str) -> Invitation:
    import segno

    # After the #, the code is not sent with the request for the page.
    matrix = segno.make_qr(f"http://{address}/#{code}", error="m").matrix
    return Invitation(str(address), code, tuple(tuple(map(bool, row)) for row in matrix))
