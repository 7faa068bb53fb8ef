"""Names that are dragged from one role to another at setup, or moved with Alt and an arrow."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from coldopen.words import isolated
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import announce, explain, label
from coldopen_ui.widgets.shortcuts import chord
from coldopen_ui.widgets.theme import scaled

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
HOW_TO_MOVE = "Drag a name to another role, or press Alt+Up or Alt+Down."


class SeatGrip(QWidget):
    """The name that it is dropped on takes the seat that it left."""

    def __init__(self, name: QLineEdit, names: Sequence[QLineEdit]) -> None:
        super().__init__()
        self._name, self._names = name, names
        self._carried: QLabel | None = None
        self.setFixedWidth(scaled(20))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        explain(self, chord(HOW_TO_MOVE))
        name.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in _STEPS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            seated = self._seated()
            self._swap(seated[(seated.index(self._name) + _STEPS[event.key()]) % len(seated)])
            return True
        return False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._carried:
            self._carried = label(self._name.text() or "Nobody yet", "notice", wrap=False)
            self._carried.setParent(self.window())
            self._carried.show()
        at = event.globalPosition().toPoint()
        self._carried.move(
            self.window().mapFromGlobal(at) + QPoint(12, -self._carried.height() // 2)
        )
        (self._under(at) or self._name).setFocus()  # whose gold edge shows where it would land

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._name.setFocus()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if carried := self._carried:
            self._carried = None
            carried.deleteLater()
            if other := self._under(event.globalPosition().toPoint()):
                self._swap(other)

    def _seated(self) -> list[QLineEdit]:
        return [name for name in self._names if name.isVisible()]

    def _under(self, at: QPoint) -> QLineEdit | None:
        """The name in the row at that place. The gaps between rows count."""
        for name in self._seated():
            line = name.parentWidget() or name
            if line.rect().adjusted(-12, -5, 12, 5).contains(line.mapFromGlobal(at)):
                return name
        return None

    def _swap(self, other: QLineEdit) -> None:
        moved = self._name.text()
        self._name.setText(other.text())
        other.setText(moved)
        other.setFocus()
        announce(other, f"{isolated(moved)}: {other.accessibleName()}")

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, gap = QPointF(self.width() / 2, self.height() / 2), scaled(6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.MUTED))
            for across in (-gap / 2, gap / 2):
                for down in (-gap, 0, gap):
                    painter.drawEllipse(middle + QPointF(across, down), gap / 4, gap / 4)
