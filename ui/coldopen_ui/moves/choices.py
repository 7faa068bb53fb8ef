"""The buttons that stand for a Pick's choices."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QSizePolicy

from coldopen.engine.offers import Choice
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import pen
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import column, explain, label
from coldopen_ui.widgets.theme import scaled


def _worded(button: QAbstractButton, words: str, detail: str) -> None:
    """Qt's own captions cannot wrap, so labels are laid over the button."""
    texts = [label(words[:300])] + ([label(detail, "small")] if detail else [])
    for text in texts:
        text.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        text.setMinimumWidth(1)
    column(*texts, gap=0, on=button).setContentsMargins(32, 3, 4, 3)
    button.setAccessibleName(words)
    button.setAccessibleDescription(detail)
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)


class Tick(QCheckBox):
    def __init__(self, words: str, detail: str = "", ticked: bool = False) -> None:
        super().__init__()
        _worded(self, words, detail)
        self.setChecked(ticked)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)


class Radio(QRadioButton):
    def __init__(self, words: str, detail: str = "") -> None:
        super().__init__()
        _worded(self, words, detail)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)


class CardButton(QAbstractButton):
    def __init__(self, choice: Choice, look: Look) -> None:
        super().__init__()
        self._choice, self._look = choice, look
        self._foot = scaled(58) if choice.detail else 6
        self.setCheckable(True)
        self.setAccessibleName(choice.label)
        explain(self, choice.label, choice.detail)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(110, 110 + self._foot) if theme.compact() else QSize(150, 206 + self._foot)

    def minimumSizeHint(self) -> QSize:
        return QSize(56, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = Box(0, 18, self.width(), self.height() - self._foot - 22)
        place = room.inset(10, 0).card().moved(0, -8 * self.isChecked()).rect
        with QPainter(self) as painter:
            pixmaps.draw(painter, CardArt(self._choice.card), place, self._look)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked():
                painter.setPen(pen(theme.GOLD, 4))
                painter.drawRoundedRect(place.adjusted(-4, -4, 4, 4), 12, 12)
            if self.hasFocus():
                painter.setPen(pen("white", 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
            painter.setFont(theme.font(scaled(14), 600 if self.isChecked() else 400))
            painter.setPen(QColor(theme.GOLD if self.isChecked() else theme.MUTED))
            foot = QRect(4, self.height() - self._foot + 2, self.width() - 8, self._foot)
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(foot, flags, self._choice.detail)
