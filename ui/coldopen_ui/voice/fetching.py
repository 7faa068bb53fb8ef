"""A model's download, while the window goes on."""

import threading
from collections.abc import Callable

from coldopen.errors import ColdOpenError
from coldopen.speech.errors import Cancelled
from coldopen.speech.models import Progress


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.0f} MB"


class Fetching(threading.Thread):
    """It touches no widget, so it may outlast the dialog that started it."""

    def __init__(self, install: Callable[[Progress, threading.Event], object]) -> None:
        super().__init__(daemon=True)
        self._install, self.cancel = install, threading.Event()
        self.done, self.total, self.waiting = 0, 0, False
        self.problem = "The model was not installed."
        self.start()

    @property
    def progress(self) -> str:
        if self.waiting:
            return "Waiting for the network. It will go on by itself."
        if self.done >= self.total:
            return "Getting it ready…"
        return f"{self.done / 1e6:,.0f} of {megabytes(self.total)}"

    def run(self) -> None:
        try:
            self._install(self._note, self.cancel)
            self.problem = ""
        except ColdOpenError as error:
            self.problem = "" if isinstance(error, Cancelled) else str(error)

    def _note(self, done: int, total: int, waiting: bool) -> None:
        self.done, self.total, self.waiting = done, total, waiting
