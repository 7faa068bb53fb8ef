"""Files that are dropped on the window."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QWindow
from PySide6.QtWidgets import QWidget


class FileDrops(QObject):
    """It watches the native window, since a text box would take a file and type its name."""

    dropped = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not isinstance(watched, QWindow):
            assert isinstance(watched, QWidget)
            watched.windowHandle().installEventFilter(self)
        if not isinstance(event, QDropEvent):
            return False
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                packs = [file for file in files if is_pack(file)]
                for file in packs or files[:1]:
                    self.dropped.emit(file)
        return bool(files)


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
