"""Files that the desktop hands to the window: stories that are double-clicked, drops and pastes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeDatabase, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QApplication, QWidget

from coldopen_ui.shell.workspace import Workspace
from coldopen_ui.widgets.dropped import files_in, has_picture, pictures_in

if TYPE_CHECKING:
    from coldopen_ui.system.instances import StoryInbox

_AFTER_THE_FIRST_PAINT = 300  # milliseconds


class DoubleClickedStories(QObject):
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
        if window.isMinimized():
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowMinimized)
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


class FileDrops(QObject):
    """It watches the native window, since a text box would take a file and type its name."""

    dropped = Signal(object)
    recordings = Signal(object)
    pictures = Signal(object)
    """Dropped or pasted: a list of files, or of one picture's bytes or pixels."""

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not isinstance(watched, QWindow):
            assert isinstance(watched, QWidget)
            watched.windowHandle().installEventFilter(self)
        if isinstance(event, QKeyEvent):
            return isinstance(watched, QWindow) and self._paste(event)
        if not isinstance(event, QDropEvent):
            return False
        files, picture = files_in(event.mimeData()), has_picture(event.mimeData())
        if files or picture:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop and picture:
                self.pictures.emit(pictures_in(event.mimeData()))
            elif event.type() == QEvent.Type.Drop:
                packs = [file for file in files if is_pack(file)]
                if recordings := sorted(filter(_is_recording, files)):
                    self.recordings.emit(recordings)
                for file in packs or ([] if recordings else files[:1]):
                    self.dropped.emit(file)
        return bool(files or picture)

    def _paste(self, key: QKeyEvent) -> bool:
        pressed = key.type() == QEvent.Type.KeyPress and key.matches(QKeySequence.StandardKey.Paste)
        if not (pressed and self._window.play) or QApplication.activeModalWidget():
            return False
        held = QApplication.clipboard().mimeData()
        if not (held and has_picture(held)):
            return False
        if not key.isAutoRepeat():
            self.pictures.emit(pictures_in(held))
        return True


def _is_recording(path: Path) -> bool:
    kinds = QMimeDatabase()
    ways = QMimeDatabase.MatchMode.MatchExtension, QMimeDatabase.MatchMode.MatchContent
    names = (kinds.mimeTypeForFile(str(path), way).name() for way in ways)
    known = (name.startswith(("audio/", "video/", "application/ogg")) for name in names)
    return path.suffix.lower() == ".caf" or any(known)  # which Qt does not know


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
