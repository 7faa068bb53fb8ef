"""A table display on no screen, which is kept and filmed for televisions."""

from PySide6.QtCore import QObject

from coldopen.remote.televisions import Televisions
from coldopen_ui.display.projector import Projector
from coldopen_ui.display.window import DisplayWindow
from coldopen_ui.phones.host import PhoneHost
from coldopen_ui.system.settings import Settings


class Broadcast(QObject):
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
