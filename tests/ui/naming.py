"""What in a window a screen reader could not name."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QComboBox, QHeaderView, QScrollBar, QWidget

Text = QAccessible.Text


def badly_named(window):
    for widget in window.findChildren(QWidget):
        if not (widget.isVisible() and widget.window() is window):
            continue
        told, kind = QAccessible.queryAccessibleInterface(widget), type(widget).__name__
        name, description = told.text(Text.Name), told.text(Text.Description)
        takes_focus = widget.focusPolicy() != Qt.FocusPolicy.NoFocus or widget.hasFocus()
        part = widget.focusProxy() or isinstance(widget, QScrollBar | QHeaderView)
        worked = isinstance(widget, QAbstractButton) or (takes_focus and not part)
        if isinstance(widget, QComboBox):
            name = description
        if worked and not any(map(str.isalnum, name)):
            yield f"{kind} “{name}” in {type(widget.parentWidget()).__name__} has no name"
        if "<qt>" in description:
            yield f"{kind} “{name}” has markup read out"
