"""What in a window cannot be seen whole, even by scrolling up and down."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenuBar,
    QPushButton,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from coldopen_ui.journal.page import Page
from coldopen_ui.table.spots import SpotButton
from coldopen_ui.widgets.basic import Elided
from coldopen_ui.widgets.overlays import Cover
from coldopen_ui.widgets.theme import scaled

KINDS = (
    *(QAbstractButton, QAbstractScrollArea, QAbstractSlider, QAbstractSpinBox),
    *(QComboBox, QLabel, QLineEdit, QMenuBar),
)
SLACK = 3  # pixels of padding that can go unseen


def out_of_reach(window, room):
    found = []
    if window.width() > room.width() or window.height() > room.height():
        found.append(f"the window is {window.width()} by {window.height()}")
    covers = [cover for cover in window.findChildren(Cover) if cover.isVisible()]
    for widget in (covers[-1] if covers else window).findChildren(QWidget):
        shown = widget.isVisible() and widget.window() is window
        if shown and isinstance(widget, KINDS) and not isinstance(widget, SpotButton | QScrollBar):
            fault = _squashed(widget) or _clipped(widget)
            found += [f"{_name(widget)} is {fault}"] * bool(fault)
    return found


def _squashed(widget):
    if isinstance(widget, Page):  # it gives way, and Edit or search has it whole
        return ""
    if isinstance(widget, QAbstractScrollArea):
        bar = widget.verticalScrollBar()
        return bar.maximum() and widget.viewport().height() < scaled(36) and "a slit"
    if isinstance(widget, QLabel) and not widget.text():
        return ""
    least = widget.minimumSizeHint()
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.height() < widget.heightForWidth(widget.width()) - SLACK and "cut short"
    if widget.minimumHeight() != widget.maximumHeight() and widget.height() < least.height() - 8:
        return "flattened"
    worded = isinstance(widget, QLabel | QPushButton) and not isinstance(widget, Elided)
    return worded and widget.width() < least.width() - scaled(12) and "too narrow"


def _clipped(widget):
    """Each thing that holds it must show all of it, or scroll down to the rest."""
    box, holder = QRect(widget.geometry()), widget.parentWidget()
    while True:
        area = holder.parentWidget()
        if isinstance(area, QScrollArea) and holder is area.viewport():
            return box.right() > holder.width() + SLACK and "off the side"
        if not holder.rect().adjusted(-SLACK, -SLACK, SLACK, SLACK).contains(box):
            return f"outside its {type(holder).__name__}"
        if holder.isWindow():
            return ""
        box.translate(holder.mapToParent(QPoint()))
        holder = area


def _name(widget):
    words = widget.accessibleName() or widget.property("text") or ""
    return f"{type(widget).__name__} “{words[:30]}”"
