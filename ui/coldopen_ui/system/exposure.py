"""Whether the room can see a window. Whatever draws a secret asks here, and nowhere else."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from coldopen_ui.system import application
from coldopen_ui.system.settings import Settings

_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.ScreenChangeInternal)


def room_screen(settings: Settings) -> QScreen | None:
    """The screen that the table display last filled, if it is plugged in."""
    name = settings.now.room_screen
    return next((s for s in QGuiApplication.screens() if name and s.name() == name), None)


class Exposure(QObject):
    """Ask `exposed` before a widget draws a secret, and take the secret down on `began`."""

    began = Signal()
    """The widget is showing, and has just come into the room's sight."""
    ended = Signal()

    def __init__(self, widget: QWidget, settings: Settings) -> None:
        super().__init__(widget)
        self._widget, self._settings = widget, settings
        self._was_exposed = False
        widget.installEventFilter(self)
        settings.changed.connect(self._check)
        application().screenAdded.connect(self._watch)
        application().screenRemoved.connect(self._check)
        for screen in application().screens():
            self._watch(screen)

    @property
    def exposed(self) -> bool:
        """The projector copies this screen, or some of the window is on the room's."""
        room, window = room_screen(self._settings), self._widget.window()
        there = room and (window.screen() is room or room.geometry().intersects(window.geometry()))
        return self._settings.now.mirrored or bool(there)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._widget:
            self._widget.window().installEventFilter(self)  # it may have had none until now
            self._was_exposed = self.exposed
        elif event.type() in _MOVES:
            self._check()
        return False

    def _watch(self, screen: QScreen) -> None:
        """A screen can slide under a window that stays where it is."""
        screen.geometryChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        if self._widget.isVisible():
            before, self._was_exposed = self._was_exposed, self.exposed
            if self._was_exposed != before:
                (self.ended if before else self.began).emit()
