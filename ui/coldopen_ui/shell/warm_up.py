"""While the group reads the start screen, import what its first click will need."""

import linecache
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

_AFTER_THE_FIRST_PAINT, _BETWEEN_STEPS = 300, 10  # milliseconds
# One at a turn of the event loop, so that a click is never kept waiting for them all.
_STEPS = (
    "pydantic.main",
    "coldopen.engine.rules",
    "coldopen.story.story",
    "coldopen_ui.screens.setup",
    "coldopen_ui.story.controller",
    "coldopen_ui.screens.play",
)


def warm_up(window: QObject) -> None:
    def step(module: str, *rest: str) -> None:
        import_module(module)
        linecache.clearcache()  # PySide reads the source of every import, and leaves it here
        if rest:
            QTimer.singleShot(_BETWEEN_STEPS, window, lambda: step(*rest))

    QTimer.singleShot(_AFTER_THE_FIRST_PAINT, window, lambda: step(*_STEPS))
