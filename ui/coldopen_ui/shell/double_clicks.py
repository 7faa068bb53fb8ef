"""Stories that are double-clicked on the desktop while this window is open."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from coldopen_ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from coldopen_ui.system.instances import StoryInbox

_AFTER_THE_FIRST_PAINT = 300  # milliseconds


class DoubleClicks(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._inbox: StoryInbox | None = None
        self._waiting: Path | None = None
        self._later = QTimer(self, singleShot=True, interval=100)
        self._later.timeout.connect(self._open_when_free)
        QTimer.singleShot(_AFTER_THE_FIRST_PAINT, self, self.listen)

    def listen(self) -> None:
        from coldopen_ui.system.instances import StoryInbox

        if not self._inbox:
            self._inbox = StoryInbox(self)
            self._inbox.received.connect(self.take)
            self._window.installEventFilter(self)
        self._inbox.open()

    def close(self) -> None:
        if self._inbox:
            self._inbox.close()

    def take(self, story: Path) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        (QApplication.activeModalWidget() or window).activateWindow()
        self._waiting = story
        self._later.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # the window that listened may have closed
            self.listen()
        return False

    def _open_when_free(self) -> None:
        """An open dialog is about the story that is there now, and may hold typed words."""
        if QApplication.activeModalWidget():
            self._later.start()
        elif story := self._waiting:
            self._waiting = None
            self._window.open_story(story)
