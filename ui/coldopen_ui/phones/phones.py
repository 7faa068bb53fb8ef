"""Phones, as the main window sees them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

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
