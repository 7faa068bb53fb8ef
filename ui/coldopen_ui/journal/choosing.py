"""Choosing rows of a page and dragging passages, by pointer or by keys. It changes no story."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QToolTip

from coldopen.journal.scenes import Line, Passage, Place, SceneId
from coldopen.words import joined
from coldopen_ui.journal.handout import Handouts
from coldopen_ui.journal.page import MARGIN, Page
from coldopen_ui.journal.rows import Words
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import ENTER_KEYS, announce
from coldopen_ui.widgets.gestures import KEEPS_CLICKS
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.shortcuts import is_typed
from coldopen_ui.widgets.theme import scaled

_Held, _Key = Qt.KeyboardModifier, Qt.Key
_Handle = Literal["grip", "cross", ""]
_TIPS = {
    "grip": "Drag to move it (Alt+Up, Alt+Down)",
    "cross": "Leave it out. Drag from here to leave out a run (Delete)",
}


@dataclass
class _Press:
    key: str
    handle: _Handle
    began: QPoint
    now: QPoint
    dragged: bool = False


class ChoosingPage(Page):
    choice_changed = Signal()
    opened = Signal(str, int)
    """A row's key, and where its caret is to be. Less than 0 is the end."""
    clicked_twice = Signal()
    line_clicked = Signal(object, int)
    """A line that the rules wrote, and the letter."""
    left_out = Signal(bool)
    """Whether it was by a key."""
    moved = Signal(str, object)
    """The chosen passages are to go in that scene, after that place, or None for its start."""

    def __init__(self, live: bool, handouts: Handouts) -> None:
        """A `live` one follows play, while nobody is at work on it."""
        super().__init__(handouts)
        self._live = self.following = live
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setProperty(KEEPS_CLICKS, True)
        self.chosen: list[str] = []
        """Keys, from the top down."""
        self.scene_at: Callable[[QPoint], SceneId] = lambda _: ""
        """For a drag that has left the page, by the point on the desktop."""
        self._anchor = self._current = self._hovered = ""
        self._press: _Press | None = None
        self._scrolling = QTimer(self, interval=25)
        self._scrolling.timeout.connect(self._scroll_on)
        self.written.connect(self._keep_the_choice)

    @property
    def passages(self) -> list[Passage]:
        """Those that are chosen."""
        return [row.passage for row in map(self.row_of, self.chosen) if row and row.passage]

    @property
    def busy(self) -> bool:
        return bool(self.chosen or self._press)

    @property
    def may_follow(self) -> bool:
        return self._live and not self.busy

    def choose(self, keys: Iterable[str], show: bool = False) -> None:
        numbers = {key: number for key in keys if (number := self.number_of(key)) is not None}
        before, self.chosen = self.chosen, sorted(numbers, key=numbers.__getitem__)
        if self._anchor not in numbers or self._current not in numbers:
            self._anchor = self._current = next(iter(numbers), "")
        if before != self.chosen:
            bar = self.verticalScrollBar()
            self.following = self.may_follow and bar.value() == bar.maximum()
            self.viewport().update()
            self.choice_changed.emit()
        if numbers and show:
            self.bring_into_sight(self.box_of(numbers[self._current]))
            item = self.rows[numbers[self._current]].item
            about = item.byline if isinstance(item, Passage) else []
            words = item.shown if isinstance(item, Words) else item.text
            announce(self, joined(": ", (*about, excerpt(words))))

    def _keep_the_choice(self) -> None:
        self.choose(self.chosen)

    def _choose_up_to(self, key: str, show: bool = False) -> None:
        """The passages from the first that was chosen."""
        ends = sorted(n for n in map(self.number_of, (self._anchor, key)) if n is not None)
        run = [row.key for row in self.rows[ends[0] : ends[-1] + 1] if row.passage] if ends else []
        self._current = key
        self.choose(run or [key], show)

    # Keys.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        by = -1 if key == _Key.Key_Up else 1 if key == _Key.Key_Down else 0
        if not self.hasFocus():  # a box on the page has had no use for it
            event.ignore()
        elif by and held & _Held.AltModifier:
            self._move_by(by)
        elif by:
            self._step(by, bool(held & _Held.ShiftModifier))
        elif key in ENTER_KEYS and self.chosen:
            self.opened.emit(self._current, -1)
        elif is_typed(event) and self.chosen:
            self.opened.emit(self._current, -1)
            if (box := QApplication.focusWidget()) and box is not self:
                QApplication.sendEvent(box, event.clone())
        elif key in (_Key.Key_Delete, _Key.Key_Backspace) and self.passages:
            self.left_out.emit(True)
        elif key == _Key.Key_Escape and self._press:
            self._end_the_press()
        else:
            super().keyPressEvent(event)

    def _step(self, by: int, extend: bool) -> None:
        at = self.number_of(self._current)
        if at is None:  # begin with what is in sight
            at = self.number_at(QPoint(0, 0 if by > 0 else self.viewport().height())) - by
        onward = self.rows[at + 1 :] if by > 0 else reversed(self.rows[:at])
        if key := next((r.key for r in onward if (r.passage if extend else r.key)), ""):
            self._choose_up_to(key, show=True) if extend else self.choose([key], show=True)

    def _move_by(self, by: int) -> None:
        """Past one passage, line or heading."""
        numbers = [n for n in map(self.number_of, self.chosen) if n is not None]
        at = (numbers[0] if by < 0 else numbers[-1]) if self.passages else None
        while at is not None and 0 <= (at := at + by) < len(self.rows) and self.rows[at].scene:
            item = self.rows[at].item
            if not isinstance(item, Words) or item.look == "heading":
                if target := self._after(at - (by < 0)):
                    self.moved.emit(*target)
                return

    def _after(self, number: int) -> tuple[SceneId, Place | None] | None:
        """The scene and the place that a passage would follow, if it were put under that row."""
        for row in reversed(self.rows[: number + 1]):
            if not row.scene:
                break
            if not isinstance(row.item, Words):
                return row.scene, row.item.place
            if row.item.look == "heading":
                return row.scene, None
        return None

    def end_of(self, scene: SceneId) -> Place | None:
        rows = (row for row in reversed(self.rows) if row.scene == scene)
        return next((row.item.place for row in rows if not isinstance(row.item, Words)), None)

    # The pointer.

    def _handles(self, number: int) -> dict[_Handle, QRect]:
        if not (self.rows and self.rows[number].passage and self.rows[number].scene):
            return {}
        box, side = self.box_of(number), scaled(MARGIN)
        return {
            "grip": QRect(box.left() - side, box.top() - 2, side, box.height() + 4),
            "cross": QRect(box.right() - side - 4, box.top() - 4, side + 8, side + 6),
        }

    def _handle_at(self, at: QPoint) -> _Handle:
        handles = self._handles(self.number_at(at))
        found = (name for name, box in handles.items() if box.contains(at))
        return "" if self.anchorAt(at) else next(found, "")

    def _key_at(self, at: QPoint) -> str:
        number = self.number_at(at)
        near = self.rows and self.box_of(number).adjusted(-scaled(MARGIN), -6, 4, 6).contains(at)
        return self.rows[number].key if near else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at, held = event.position().toPoint(), event.modifiers()
        key, handle = self._key_at(at), self._handle_at(at)
        if event.button() != Qt.MouseButton.LeftButton:
            if key not in self.chosen:
                self.choose([key])
        elif key and held & _Held.ShiftModifier and self.chosen:
            self._choose_up_to(key)
        elif key and held & (_Held.ControlModifier | _Held.ShiftModifier):
            self.choose({*self.chosen} ^ {key})
        else:
            self._press = _Press(key, handle, at, at)
            if not handle:
                super().mousePressEvent(event)
            elif key not in self.chosen:
                self.choose([key])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has acted, and another passage may be under the pointer by now."""
        self.clicked_twice.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at, press = event.position().toPoint(), self._press
        if press and press.handle:
            press.now = at
            press.dragged |= (at - press.began).manhattanLength() > QApplication.startDragDistance()
            self._drag_on(press)
            return
        super().mouseMoveEvent(event)
        if (key := self._key_at(at)) != self._hovered:
            self._hovered = key
            self.viewport().update()
        shapes, handle = Qt.CursorShape, self._handle_at(at)
        shape = shapes.IBeamCursor if key else shapes.ArrowCursor
        if handle or self.anchorAt(at):
            shape = shapes.OpenHandCursor if handle == "grip" else shapes.PointingHandCursor
        self.viewport().setCursor(shape)

    def _drag_on(self, press: _Press) -> None:
        if press.dragged:
            self._scrolling.start()
            if press.handle == "cross" and (row := self.rows[self.number_at(press.now)]).passage:
                self._anchor = press.key
                self._choose_up_to(row.key)
            elif press.handle == "grip":
                self.scene_at(self.viewport().mapToGlobal(press.now))
            self.viewport().update()

    def _scroll_on(self) -> None:
        if press := self._press:
            edge, bar = scaled(24), self.verticalScrollBar()
            over = min(press.now.y() - edge, 0) or max(press.now.y() + edge - self.height(), 0)
            if over and 0 <= press.now.x() <= self.width():
                bar.setValue(bar.value() + over)
                self._drag_on(press)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, at = self._press, event.position().toPoint()
        link = self.anchorAt(at)
        self._end_the_press()
        if not press:
            return
        if not press.handle:
            super().mouseReleaseEvent(event)
            self._clicked_or_selected(press, link)
        elif press.handle == "cross" and 0 <= at.x() <= self.width():
            self.left_out.emit(False)
        elif press.handle == "grip" and press.dragged:
            if scene := self.scene_at(self.viewport().mapToGlobal(at)):
                self.moved.emit(scene, self.end_of(scene))
            elif 0 <= at.x() <= self.width() and (target := self._after(self._row_above(at))):
                self.moved.emit(*target)

    def _clicked_or_selected(self, press: _Press, link: str) -> None:
        cursor = self.textCursor()
        if cursor.hasSelection():
            first, last = map(self.number_at, (cursor.selectionStart() + 1, cursor.selectionEnd()))
            self.choose(row.key for row in self.rows[first : last + 1] if row.passage)
        elif not link and (number := self.number_of(press.key)) is not None:
            blank = not self.rows[number].item.text
            self.opened.emit(press.key, -1 if blank else cursor.position() - self.words_at(number))
        elif not link:
            line, letter = (
                self.rows[self.number_at(cursor.position())].item,
                cursor.positionInBlock(),
            )
            self.opened.emit("", -1)
            if isinstance(line, Line) and letter < len(line.text):
                self.line_clicked.emit(line, letter)

    def _end_the_press(self) -> None:
        self._press = None
        self._scrolling.stop()
        self.viewport().update()

    def _row_above(self, at: QPoint) -> int:
        number = self.number_at(at)
        return number - (at.y() < self.box_of(number).center().y())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hovered = ""
            self.viewport().update()
        elif isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), _TIPS.get(self._handle_at(event.pos()), ""))
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        press = self._press if self._press and self._press.dragged else None
        seen = range(self.number_at(QPoint()), self.number_at(self.rect().bottomRight()) + 1)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number in seen if self.rows and (self.chosen or self._hovered) else ():
                row = self.rows[number]
                chosen, hovered = row.key in self.chosen, row.key and row.key == self._hovered
                if (chosen or hovered) and not row.opened:
                    going = press and press.handle == "cross"
                    shade = theme.SHADE if not chosen else "#EBC3B8" if going else "#F0D99A"
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(shade).lighter(100 if chosen else 104))
                    painter.drawRoundedRect(self.box_of(number).adjusted(-3, -3, 3, 3), 4, 4)
                if hovered or (chosen and row.key == self._current):
                    _draw_handles(painter, self._handles(number))
            above = self._row_above(press.now) if press and press.handle == "grip" else -1
            if press and 0 <= press.now.x() <= self.width() and self._after(above):
                box = self.box_of(above)
                painter.fillRect(box.left(), box.bottom() + 4, box.width(), 3, QColor(theme.STAMP))
        super().paintEvent(event)


def _draw_handles(painter: QPainter, handles: dict[_Handle, QRect]) -> None:
    if handles:
        grip, cross, unit = handles["grip"], QPointF(handles["cross"].center()), scaled(4)
        painter.setPen(QPen(QColor(theme.PENCIL), unit * 0.6, c=Qt.PenCapStyle.RoundCap))
        for across, down in ((a, d) for a in (1.4, 2.6) for d in (1.4, 2.6, 3.8)):
            painter.drawPoint(QPointF(grip.left() + across * unit, grip.top() + down * unit))
        painter.setPen(QPen(QColor(theme.STAMP), unit * 0.45, c=Qt.PenCapStyle.RoundCap))
        for slant in (QPointF(unit, unit), QPointF(unit, -unit)):
            painter.drawLine(cross - slant, cross + slant)
