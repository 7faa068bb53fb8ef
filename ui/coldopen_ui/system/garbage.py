"""Collect garbage on the window's thread alone.

Python collects on whichever thread happens to allocate. On another, PySide then undoes a dead
widget's connections while it holds one of Qt's locks, and can deadlock with the window.
"""

import gc
from itertools import count

from PySide6.QtCore import QObject, QTimer

_MILLISECONDS, _YOUNG_TO_A_FULL = 1000, 100
_collections = count(1)


def collect_on_a_timer(parent: QObject) -> None:
    gc.disable()
    timer = QTimer(parent, interval=_MILLISECONDS)
    timer.timeout.connect(collect)
    timer.start()


def collect() -> None:
    gc.collect(0 if next(_collections) % _YOUNG_TO_A_FULL else 2)
