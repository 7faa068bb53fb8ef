"""The thread on which a dialog's case files are gathered and written."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.errors import ColdOpenError
from coldopen.export.book import fullest, gather_file, gather_mission
from coldopen.export.document import Choices, Document, Progress
from coldopen.story.record import Record

Result = TypeVar("Result")


class Worker(QObject):
    """One job at a time, on its own copy of the story. A new job stops the one before.

    The thread touches no Qt object, so it is safe even if the window goes first.
    """

    progressed = Signal(int, int)
    failed = Signal(str)

    def __init__(self, record: Record, parent: QObject) -> None:
        super().__init__(parent)
        self._record, self.path = record.copy(), record.path
        self.gather = cache(partial(_gather, self._record))
        """For jobs to call, with another story's path or None for this one."""
        self._thread = ThreadPoolExecutor(1, "export")
        self._watch = _Watch()
        self._job: tuple[Future[Any], Callable[[Any], None]] | None = None
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._look)

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], None]) -> None:
        self.stop()
        self._watch = _Watch()
        self._job = self._thread.submit(job, self._watch), then
        self._timer.start()

    def stop(self) -> None:
        """Ask the job to stop. If it does, `failed` follows with no words."""
        self._watch.stopped.set()
        if self._job:
            self._job[0].cancel()

    def close(self) -> None:
        self._timer.stop()
        self.stop()
        with suppress(RuntimeError):  # it has been closed already
            self._thread.submit(self._record.close)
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
            self.failed.emit("The case file could not be made. The story itself is safe.")
            raise
        else:
            then(result)


def _gather(
    record: Record, path: Path | None, choices: Choices, without: frozenset[str]
) -> Document:
    return (
        gather_file(fullest(path), choices, without)
        if path
        else gather_mission(record, choices, without)
    )


class _Watch:
    def __init__(self) -> None:
        self.stopped = Event()
        self.reached = 0, 0

    def __call__(self, done: int, total: int) -> None:
        self.reached = done, total
        if self.stopped.is_set():
            raise CancelledError
