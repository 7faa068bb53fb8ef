"""A thread on which books are gathered, written or drawn."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.errors import ColdOpenError
from coldopen.export.formats import Progress

Result = TypeVar("Result")


class Worker(QObject):
    """One job at a time. A new job stops the one before.

    The thread touches no Qt object, so it is safe even if the window goes first.
    """

    progressed = Signal(int, int)
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "export")
        self._watch = _Watch()
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._look)
        self._latest = latest = [self._watch]
        self.destroyed.connect(lambda: latest[0].stopped.set())

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], None]) -> None:
        self.stop()
        self._watch = self._latest[0] = _Watch()
        self._job = self._thread.submit(job, self._watch), then
        self._timer.start()

    def stop(self) -> None:
        """Ask the job to stop. If it does, `failed` follows with no words."""
        self._watch.stopped.set()
        if self._job:
            self._job[0].cancel()

    def abandon(self) -> None:
        """Stop the job, and hear no more of it."""
        self.stop()
        self._timer.stop()
        self._job = None

    def close(self, last: Callable[[], None] = lambda: None) -> None:
        """`last` runs on the thread, once the job has stopped."""
        self.abandon()
        with suppress(RuntimeError):  # it has been closed already
            self._thread.submit(last)
        self._thread.shutdown(wait=False)

    def _look(self) -> None:
        assert self._job
        future, then = self._job
        if not future.done():
            self.progressed.emit(*self._watch.reached)
            return
        self._timer.stop()
        self._job = None
        try:
            result = future.result()
        except CancelledError:
            self.failed.emit("")
        except ColdOpenError as error:
            self.failed.emit(str(error))
        except Exception:
            self.failed.emit("The book could not be made. The story itself is safe.")
            raise
        else:
            then(result)


class _Watch:
    def __init__(self) -> None:
        self.stopped = Event()
        self.reached = 0, 0

    def __call__(self, done: int, total: int) -> None:
        self.reached = done, total
        if self.stopped.is_set():
            raise CancelledError
