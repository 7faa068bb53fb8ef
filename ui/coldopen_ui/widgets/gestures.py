"""One gesture does one thing, in every window.

A held key, a double click and a passing wheel are dealt with here, before any widget or shortcut
sees them. They are told by the desktop's own timestamps, which a busy machine does not stretch.
"""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QWidget
from shiboken6 import isValid

from coldopen_ui.widgets.basic import REPEATABLE, is_text_box
from coldopen_ui.widgets.keyboard_layouts import in_latin
from coldopen_ui.widgets.shortcuts import is_typed

KEEPS_CLICKS = "keeps_clicks"
"""The property of a widget that is told of a double click, whatever its first half put there."""

_Key, _Type = Qt.Key, QEvent.Type
_MOVING_KEYS = (
    *(_Key.Key_Left, _Key.Key_Right, _Key.Key_Up, _Key.Key_Down),
    *(_Key.Key_PageUp, _Key.Key_PageDown, _Key.Key_Tab, _Key.Key_Backtab),
)
_SAME_INSTANT = 2  # milliseconds; no finger lifts and presses again so soon
_TICK, _TICKS = 15, 3  # each is a turn of the event loop, in which a late press can be read
_SAME_PLACE = 16  # pixels


def guard(window: QWidget) -> None:
    """Call this once for each window, dialog and menu that could act on a stray gesture."""
    window.installEventFilter(_filter())


@cache
def _filter() -> QObject:
    return _GestureFilter()


class _GestureFilter(QObject):
    """It watches native windows. On the application, every event of Qt's would cost a call."""

    def __init__(self) -> None:
        super().__init__()
        self._keys, self._clicks = _HeldKeys(self), _DoubleClicks()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QWindow):
            if event.type() == _Type.Show and isinstance(watched, QWidget):
                watched.windowHandle().installEventFilter(self)
        elif isinstance(event, QKeyEvent):
            return self._keys.drops(watched, event) or _sent_in_latin(watched, event)
        elif isinstance(event, QMouseEvent):
            return self._clicks.drops(watched, event)
        elif isinstance(event, QWheelEvent):
            return _scrolled_past(_widget_under(watched, event), event)
        return False


def _sent_in_latin(window: QWindow, event: QKeyEvent) -> bool:
    if latin := _chord_in_latin(event):
        QApplication.sendEvent(window, latin)
    return latin is not None


def _chord_in_latin(event: QKeyEvent) -> QKeyEvent | None:
    held = Qt.KeyboardModifier
    chord = event.modifiers() & (held.ControlModifier | held.AltModifier | held.MetaModifier)
    return in_latin(event) if chord else None


class _HeldKeys:
    """A held key repeats only to move about, or to go on typing in the box that it began in.

    X11 sends a repeat as a release and a press with one timestamp. Qt flags the pair only if the
    press has arrived when it reads the release, so a release waits here for a moment.
    """

    def __init__(self, parent: QObject) -> None:
        self._released = (0, 0)
        """The last key to come up, and when."""
        self._began: object = None
        self._waiting: tuple[QWindow, QKeyEvent] | None = None
        self._ticks = 0
        self._timer = QTimer(parent, interval=_TICK)
        self._timer.timeout.connect(self._tick)

    def drops(self, window: QWindow, event: QKeyEvent) -> bool:
        key, when = event.nativeScanCode() or event.key(), event.timestamp()
        if event.type() == _Type.KeyRelease:
            if event.isAutoRepeat() or not when:
                return event.isAutoRepeat()
            self._let_go()
            self._released, self._ticks = (key, when), 0
            # The copy has no timestamp, and so passes when it is sent on.
            copy = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            self._waiting = window, _chord_in_latin(event) or copy
            self._timer.start()
            return True
        paired = key == self._released[0] and 0 <= when - self._released[1] <= _SAME_INSTANT
        if paired:
            self._waiting = None
        self._let_go()
        focus = QApplication.focusWidget()
        if not (paired or event.isAutoRepeat()):
            self._began = focus, event.modifiers()
            return False
        typing = self._began == (focus, event.modifiers()) and is_text_box(focus) and _edits(event)
        if typing or event.key() in _MOVING_KEYS:
            return False
        event.accept()  # which keeps it from the shortcuts too
        return True

    def _tick(self) -> None:
        self._ticks += 1
        if self._ticks >= _TICKS:
            self._let_go()

    def _let_go(self) -> None:
        self._timer.stop()
        waiting, self._waiting = self._waiting, None
        if waiting and isValid(waiting[0]):
            QApplication.sendEvent(*waiting)


def _edits(event: QKeyEvent) -> bool:
    """Not Undo, which would run on from the words into the moves."""
    return is_typed(event) or event.key() in (_Key.Key_Backspace, _Key.Key_Delete)


class _Click(NamedTuple):
    when: int
    where: QPoint
    button: Qt.MouseButton
    repeatable_on: object


class _DoubleClicks:
    """The rest of a double or triple click reaches only what the first click did, if it wants it.

    By then a button may stand for another player's move, or something else may lie over it.
    """

    def __init__(self) -> None:
        self._first: _Click | None = None
        self._dropping = False

    def drops(self, window: QWindow, event: QMouseEvent) -> bool:
        if event.type() == _Type.MouseButtonPress:
            widget, first = _widget_under(window, event), self._first
            where, wanted = event.globalPosition().toPoint(), widget and _repeatable(widget)
            click = _Click(event.timestamp(), where, event.button(), wanted)
            if first and _follows(first, click):
                told = _tell_of_a_double_click(first.repeatable_on, event)
                self._dropping = told or not (wanted and wanted == first.repeatable_on)
            else:
                self._first, self._dropping = click, False
        return self._dropping and event.type() != _Type.MouseMove


def _tell_of_a_double_click(first: object, press: QMouseEvent) -> bool:
    if not (isinstance(first, QWidget) and isValid(first) and first.property(KEEPS_CLICKS)):
        return False
    where, buttons = press.globalPosition(), (press.button(), press.buttons(), press.modifiers())
    twice = QMouseEvent(_Type.MouseButtonDblClick, first.mapFromGlobal(where), where, *buttons)
    QApplication.sendEvent(first, twice)
    return True


def _follows(first: _Click, click: _Click) -> bool:
    soon = 0 <= click.when - first.when < QApplication.doubleClickInterval()
    near = (click.where - first.where).manhattanLength() <= _SAME_PLACE
    return soon and near and click.button == first.button


def _repeatable(widget: QWidget) -> object:
    """What a second click must meet again, or None if it wants only the first."""
    wants = widget.property(REPEATABLE)
    if isinstance(wants, str):
        return wants
    return (
        widget if wants or not isinstance(widget, QAbstractButton) or widget.isCheckable() else None
    )


def _widget_under(window: QWindow, event: QMouseEvent | QWheelEvent) -> QWidget | None:
    top = QWidget.find(window.winId())
    return top and (top.childAt(event.position().toPoint()) or top)


def _scrolled_past(widget: QWidget | None, event: QWheelEvent) -> bool:
    """Over a field that has no focus, the wheel scrolls the page that the field is on."""
    passed = False
    while widget:
        if any(map(widget.inherits, ("QComboBox", "QAbstractSpinBox", "QSlider"))):
            passed = not widget.hasFocus()
        elif passed and isinstance(widget, QAbstractScrollArea):
            QApplication.sendEvent(widget.viewport(), event)
            break
        widget = None if widget.isWindow() else widget.parentWidget()
    return passed
