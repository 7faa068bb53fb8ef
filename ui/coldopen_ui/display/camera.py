"""Pictures of a table display that is on no screen, for televisions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from coldopen_ui.display.frames import SIZE, Frame
from coldopen_ui.display.window import DisplayWindow

_BETWEEN_FRAMES = 80  # milliseconds, while pieces move


class Camera(QObject):
    """It follows the window's repaints, so it needs to know nothing of what the window shows."""

    taken = Signal(Frame)
    """Never the same picture twice running, so that nobody can tell when a secret changes."""

    def __init__(self, window: DisplayWindow, wanted: Callable[[], bool]) -> None:
        """Motion is filmed only while it is `wanted`. A table at rest always is."""
        super().__init__(window)
        self._window, self._wanted = window, wanted
        self._last: Frame | None = None
        self._stale, self._taking = True, False
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._film)
        self._gap = QTimer(self, singleShot=True, interval=_BETWEEN_FRAMES)
        self._gap.timeout.connect(self.catch_up)
        window.table.pieces.rested.connect(self.catch_up)
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.installEventFilter(self)
        window.table.viewport().installEventFilter(self)
        self._fit()
        window.show()
        self.catch_up()

    def catch_up(self) -> None:
        if self._stale:
            self._soon.start()

    def take(self) -> QImage:
        self._taking = True
        try:
            return self._window.grab().toImage()
        finally:
            self._taking = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.UpdateRequest:
            self._stale = True
            self.catch_up()
        elif kind == QEvent.Type.DevicePixelRatioChange:
            self._fit()
        return kind == QEvent.Type.Paint and not self._taking  # nobody would see it

    def _fit(self) -> None:
        self._window.setFixedSize(SIZE / self._window.devicePixelRatioF())

    def _film(self) -> None:
        if self._window.table.pieces.moving and self._window.table.isVisible():
            if self._gap.isActive() or not self._wanted():
                return
            self._gap.start()
        self._stale = False
        if (frame := Frame(self.take(), self._last)).is_new:
            self._last = frame
            self.taken.emit(frame)
