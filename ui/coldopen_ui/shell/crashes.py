"""An unexpected exception is logged and shown, and the story stays open."""

import logging
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from coldopen.errors import LOG, ColdOpenError, report
from coldopen_ui.system import settings
from coldopen_ui.widgets.dialogs import Message, tell

_LARGEST_LOG = 500_000


def log_path() -> Path:
    return settings.folder() / "coldopen.log"


class CrashGuard(QObject):
    _caught = Signal(str, str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        # Queued, because the exception may have come from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch
        LOG.addHandler(_LOG_FILE)

    def _catch(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, ColdOpenError):
            self._caught.emit("That did not work", str(error))
            return
        LOG.error("%s", report(error.with_traceback(trace)))
        words = "Your story is saved up to its last move, and you can play on."
        self._caught.emit("Something went wrong", f"{words} The details are in {log_path()}.")

    def _show(self, heading: str, text: str) -> None:
        if all(shown.heading != heading for shown in self._window.findChildren(Message)):
            tell(self._window, heading, text)


def _append(words: str) -> None:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG:
        path.replace(path.with_suffix(".old.log"))
    with path.open("a", encoding="utf-8") as log:
        log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {words}\n")


class _LogFile(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            _append(record.getMessage())


_LOG_FILE = _LogFile()
