"""Phones and televisions, as the main window sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from coldopen.remote.televisions import Televisions
from coldopen_ui.display.projector import Projector
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.phones.host import PhoneHost
from coldopen_ui.system.settings import Settings

if TYPE_CHECKING:
    from coldopen_ui.phones.dialog import PhonesDialog
    from coldopen_ui.phones.requests import SeatRequestsCorner


class Phones(PhoneHost):
    """The host with its two widgets, which are each loaded when first needed."""

    def __init__(self, window: QWidget, settings: Settings) -> None:
        super().__init__(window, settings)
        self._window = window
        self.dialog: PhonesDialog | None = None
        self.requests_corner: SeatRequestsCorner | None = None

    def start(self, address: str | None = None) -> None:
        from coldopen_ui.phones.requests import SeatRequestsCorner

        super().start(address)
        self.requests_corner = self.requests_corner or SeatRequestsCorner(self, self._window)

    def show_dialog(self) -> None:
        from coldopen_ui.phones.dialog import PhonesDialog

        if not self.dialog:
            self.dialog = PhonesDialog(self, self._window)
            self.dialog.finished.connect(self._dialog_closed)
            self.keep_inviting(True)
        self.dialog.show()
        self.dialog.raise_()
        self.dialog.activateWindow()

    def _dialog_closed(self) -> None:
        self.dialog = None
        self.keep_inviting(False)


class Broadcast(QObject):
    """A table display on no screen, which is kept and filmed for televisions."""

    def __init__(self, phones: PhoneHost, projector: Projector, settings: Settings) -> None:
        super().__init__(phones)
        self._phones, self._projector, self._settings = phones, projector, settings
        self._audience: Televisions | None = None
        phones.changed.connect(self._follow)

    def _follow(self) -> None:
        """It outlasts a lost link, or the titles would begin again when that was mended."""
        now = self._phones.room.televisions if self._phones.room else None
        if self._audience and not (now is self._audience and now.statuses):
            gone, self._audience = self._audience, None
            gone.on_waiting = lambda: None
            self._projector.set_unseen(None)
            gone.show(None)
        if now and now.watching and not self._audience:
            from coldopen_ui.display.camera import Camera  # phones alone need no numpy

            self._audience, window = now, DisplayWindow(self._settings)
            camera = Camera(window, lambda: now.waiting)
            camera.taken.connect(now.show)
            now.on_waiting = camera.catch_up
            self._projector.set_unseen(window)
