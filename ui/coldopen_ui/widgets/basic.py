"""Small widgets that keep typed text as text, whatever markup it looks like."""

import html
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QWidget,
)

from coldopen_ui.system import application

if TYPE_CHECKING:
    from PySide6.QtWidgets import QComboBox

W = TypeVar("W", bound=QWidget)
STRETCH = None
"""In a row or column, room that grows."""
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
LAID_OUT = 30  # milliseconds; at 20 or less, each wait takes one of Windows’ few precise timers
REPEATABLE = "repeatable"
"""The property of a button that wants every click, however quick.

A string names what it counts, where another button may have taken its place by the next click.
"""


def looking(widget: W, look: str) -> W:
    """Give a widget one of the looks in art/widgets.qss."""
    widget.setProperty("look", look)
    return widget


def named(widget: W, name: str) -> W:
    """Give a widget its name for screen readers."""
    widget.setAccessibleName(name)
    if widget.inherits("QComboBox"):  # on Linux, Qt gives the chosen item as its name
        widget.setAccessibleDescription(name)
    return widget


def explain(widget: QWidget, text: str, spoken: str | None = None) -> None:
    """Give a tooltip. With no description, a screen reader would read out the tooltip's markup."""
    widget.setToolTip(tip(text))
    widget.setAccessibleDescription((text if spoken is None else spoken) or " ")


def unname(widget: QWidget) -> None:
    """A hidden widget stays in the accessibility tree, where its words might outlive a strike."""
    if widget.accessibleName():
        for forget in (
            widget.setAccessibleName,
            widget.setAccessibleDescription,
            widget.setToolTip,
        ):
            forget("")


def repeatable(button: W) -> W:
    button.setProperty(REPEATABLE, True)
    return button


def tab_only(widget: W) -> W:
    """A click on it leaves the focus with whoever is typing."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def is_text_box(widget: QWidget | None) -> bool:
    return bool(widget and widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled))


def listing(name: str, wrap: bool = True) -> QListWidget:
    made = named(QListWidget(), name)
    made.setWordWrap(wrap)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def drop_down(name: str) -> "QComboBox":
    """A list that stays narrow, however long its items."""
    from PySide6.QtWidgets import QComboBox

    box = named(QComboBox(), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(8)
    box.setMaxVisibleItems(16)
    return box


def frame(look: str, parent: QWidget | None = None) -> QFrame:
    return looking(QFrame(parent), look)


def label(text: str = "", look: str = "", *, wrap: bool = True) -> QLabel:
    made = looking(QLabel(), look)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    return made


def say(target: QLabel, text: str) -> None:
    """Show a label only while it has something to say."""
    target.setText(text)
    target.setVisible(bool(text))


def literal(text: str) -> str:
    """For buttons and menus, which take & to mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which guess at markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say something."""
    from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Button(QPushButton):
    """Enter presses it, as Space does."""

    def __init__(self, text: str, job: Callable[[], object] | None = None, look: str = "") -> None:
        super().__init__(literal(text))
        looking(self, look).setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if job:
            self.clicked.connect(lambda: job())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Qt would press it afresh each time that a held pointer came back."""
        if self.isDown():
            super().mouseMoveEvent(event)


class Elided(QLabel):
    """One line that ends in an ellipsis and never widens its window."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        looking(self, look).setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.drawText(box, self.alignment(), text)


def grow(part: QWidget | QLayout, share: int = 1) -> Part:
    """In a row or column, a part that takes the spare room, or its share of that."""
    return part, share


def row(*parts: Part, gap: int = 8, margin: int = 0, on: QWidget | None = None) -> QBoxLayout:
    """A number among the parts is that much fixed room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margin, on)


def column(*parts: Part, gap: int = 8, margin: int = 0, on: QWidget | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margin, on)


def _box(
    direction: QBoxLayout.Direction,
    parts: Iterable[Part],
    gap: int,
    margin: int,
    on: QWidget | None,
) -> QBoxLayout:
    layout = QBoxLayout(direction, on)
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part, share in (each if isinstance(each, tuple) else (each, 0) for each in parts):
        if isinstance(part, QWidget):
            layout.addWidget(part, share)
        elif isinstance(part, QLayout):
            layout.addLayout(part, share)
        elif part is STRETCH:
            layout.addStretch(1)
        else:
            layout.addSpacing(part)
    return layout


def scrolling(layout: QLayout, parent: QWidget | None = None) -> QScrollArea:
    """Qt restyles all that is in a widget when it gets a parent, so give one to a large form."""
    inside, area = QWidget(), QScrollArea(parent, widgetResizable=True)
    inside.setObjectName("inside")
    area.setWidget(inside)
    inside.setLayout(layout)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    _follow_the_focus()
    return area


@cache
def _follow_the_focus() -> None:
    """Qt scrolls to where Tab goes, but not to where the app puts the focus."""

    def focused(_: QWidget | None, widget: QWidget | None) -> None:
        if widget and QApplication.mouseButtons() == Qt.MouseButton.NoButton:
            QTimer.singleShot(LAID_OUT, widget, lambda: _scroll_to(widget))

    application().focusChanged.connect(focused)


def _scroll_to(widget: QWidget) -> None:
    holder = widget.parentWidget() if widget.hasFocus() else None
    while holder and not holder.isWindow():
        if isinstance(holder, QScrollArea) and widget.height() < holder.viewport().height():
            middle = widget.mapTo(holder.widget() or holder, widget.rect().center())
            holder.ensureVisible(middle.x(), middle.y(), 0, widget.height() // 2)
        holder = holder.parentWidget()


def hide_passing_focus(widget: QWidget, heir: QWidget) -> None:
    """Hide a widget. Left to Qt, its focus would land on whatever is next."""
    if widget.hasFocus():
        heir.setFocus()
    widget.hide()


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            empty(inner)
            inner.deleteLater()
