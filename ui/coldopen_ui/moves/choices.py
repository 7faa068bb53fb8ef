"""The buttons that stand for a Pick's choices."""

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QSizePolicy

from coldopen.engine.offers import Choice
from coldopen_ui.table import pixmaps
from coldopen_ui.table.art import pen
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.box import Box
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import ENTER_KEYS, column, explain, label
from coldopen_ui.widgets.shortcuts import digit_of, is_typed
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


def _chooses(button: QAbstractButton, key: QKeyEvent) -> bool:
    """A digit chooses by place. Until something is chosen, Enter takes what has the focus."""
    group, digit = button.group(), digit_of(key) * is_typed(key)
    among = group.buttons() if group else [button]
    if digit and (chosen := among[(int(digit) - 1) % 10 :][:1]):
        chosen[0].setFocus()
        chosen[0].click()
    elif key.key() in ENTER_KEYS and not any(other.isChecked() for other in among):
        button.click()
    else:
        return bool(digit)
    return True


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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _chooses(self, event):
            super().keyPressEvent(event)

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)


class CardButton(QAbstractButton):
    def __init__(self, choice: Choice, look: Look) -> None:
        super().__init__()
        self._choice, self._look = choice, look
        self._foot = scaled(58) if choice.detail else 6
        self._steered = False
        """The keyboard brought the focus here. Otherwise its ring would pass for a choice."""
        self.setCheckable(True)
        self.setAccessibleName(choice.label)
        explain(self, choice.label, choice.detail)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _chooses(self, event):
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self._steered = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        super().focusInEvent(event)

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
            if self.hasFocus() and self._steered:
                painter.setPen(pen("white", 1.5))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
            painter.setFont(theme.font(scaled(14), 600 if self.isChecked() else 400))
            painter.setPen(QColor(theme.GOLD if self.isChecked() else theme.MUTED))
            if (group := self.group()) and (number := group.buttons().index(self) + 1) < 10:
                painter.drawText(QRect(0, 0, 14, 36), Qt.AlignmentFlag.AlignCenter, str(number))
            foot = QRect(4, self.height() - self._foot + 2, self.width() - 8, self._foot)
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(foot, flags, self._choice.detail)
