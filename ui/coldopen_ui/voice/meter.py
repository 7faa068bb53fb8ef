"""How loud the microphone is."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar

from coldopen_ui.widgets.basic import looking, named
from coldopen_ui.widgets.theme import scaled

_STEPS, _BETWEEN_READINGS = 20, 80


class Meter(QProgressBar):
    def __init__(self, level: Callable[[], float]) -> None:
        super().__init__(maximum=_STEPS, value=0, textVisible=False)
        named(looking(self, "meter"), "Microphone level").setFixedSize(scaled(90), scaled(10))
        self._timer = QTimer(self, interval=_BETWEEN_READINGS)
        self._timer.timeout.connect(lambda: self.setValue(round(level() * _STEPS)))

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
