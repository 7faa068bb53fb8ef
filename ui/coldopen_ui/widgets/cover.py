"""The base of the peek, the curtain and the pause."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QWidget

from coldopen_ui.widgets.basic import looking


class Cover(QFrame):
    """Lies over the whole of its parent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        looking(self, "ink").hide()
        parent.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def cover(self) -> None:
        if parent := self.parentWidget():
            self.setGeometry(parent.rect())
        self.show()
        self.raise_()
