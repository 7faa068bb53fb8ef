"""The action bar: one row of buttons, with their keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from coldopen.words import isolated, joined
from coldopen_ui.table.art import pen
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    explain,
    hide_passing_focus,
    literal,
    tip,
    unname,
)
from coldopen_ui.widgets.gestures import guard
from coldopen_ui.widgets.shortcuts import GO_ON, chord, move_key
from coldopen_ui.widgets.theme import scaled

_font = cache(theme.font)
_GAP = 8
_WIDEST = 400
_LEAST_CAPTION = 22  # characters
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


@dataclass(frozen=True)
class BarItem:
    """A button. One with `children` opens a menu of them."""

    label: str
    job: Callable[[], object] | None = None
    under: str = ""
    detail: str = ""
    key: str = ""
    """A digit, which is pressed with Ctrl."""
    primary: bool = False
    blocked: bool = False
    with_form: Callable[[], object] | None = None
    """Opens the form of a move that one click would play."""
    dots: bool = False
    """That form has more than the words, and so has a part of the button to itself."""
    children: tuple[BarItem, ...] = ()
    ids: tuple[object, ...] = ()
    """The seats and offers that it stands for."""
    on_the_table: bool = False
    """The table draws its control, so the bar has only its key."""


class MoveButton(QAbstractButton):
    def __init__(self, bar: ActionBar) -> None:
        super().__init__(bar)
        self.entry = BarItem("")
        self._bar = bar
        self._on_dots = False
        self._face: object = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._press)

    def show_entry(self, entry: BarItem, box: QRect) -> None:
        self.entry = entry
        self.setGeometry(box)
        how = _how_to_work(entry)
        face = _label(entry), entry.under, entry.detail, entry.dots, how
        if face != self._face or self.isHidden():
            self._face = face
            self.setAccessibleName(entry.label)
            words = (entry.label, entry.detail, "" if entry.under in entry.detail else entry.under)
            said = (*words[1:], *how)
            explain(self, joined(" — ", words), joined(". ", (part.rstrip(".") for part in said)))
            self.show()
            self.update()

    def _press(self) -> None:
        on_dots, self._on_dots = self._on_dots, False
        self._bar.work(self.entry, with_form=on_dots)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        dots = event.position().x() > self.width() - _dots_width(self.entry) - 4
        self._on_dots = dots or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Qt would repaint it, and all that is behind it, though it looks the same up as down."""
        pressed = self.isDown() and self.hitButton(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton:
            self.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled)
            self.setDown(False)
            self.setAttribute(Qt.WidgetAttribute.WA_UpdatesDisabled, False)
            if pressed:
                self._press()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isDown():  # a press that was called off stays so
            super().mouseMoveEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._on_dots = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        entry, gold = self.entry, self.entry.primary and not self.entry.blocked
        gold = gold and self._bar.goes_on
        ink, soft = (theme.INK, "#4A3A12") if gold else (theme.PAPER, theme.MUTED)
        key_ink = theme.INK if gold else theme.GOLD
        edge = theme.MUTED if self.underMouse() else theme.GOLD if gold else theme.EDGE
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(theme.GOLD if gold else theme.RAISED))
            painter.setPen(pen("white", 3) if self.hasFocus() else pen(edge, 1.5))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 9, 9)
            painter.setOpacity(0.5 if entry.blocked else 1)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(soft, 1))
            room = QRect(13, 5, self._paint_dots(painter) - 24, self.height() - 10)
            key = _key(entry) * bool(entry.key or self._bar.goes_on)
            two_lines = bool(entry.under or _key(entry))
            upper = room.adjusted(0, 0, 0, -room.height() * 4 // 10 * two_lines)
            lower = room.adjusted(0, upper.height() - 2, 0, 0)
            _write(painter, upper, _label(entry), _label_font(), ink)
            _write(painter, lower.adjusted(0, 0, 9, 0), key, _key_font(), key_ink)
            lower.setLeft(lower.left() + _key_width(key))
            # A caption cut to a word or two says nothing. The tooltip has it whole.
            if _width(entry.under[:_LEAST_CAPTION], _under_font()) <= lower.width():
                _write(painter, lower.adjusted(0, 0, 1, 0), entry.under, _under_font(), soft)

    def _paint_dots(self, painter: QPainter) -> int:
        """Returns where the room for words ends."""
        right = self.width() - _dots_width(self.entry)
        if self.entry.dots:
            painter.setFont(_font(scaled(13), 700))
            painter.drawLine(right, 10, right, self.height() - 10)
            dots = QRect(right, 0, self.width() - right - 2, self.height())
            painter.drawText(dots, Qt.AlignmentFlag.AlignCenter, "···")
        return right


def _key(entry: BarItem) -> str:
    """A move with a key of its own shows that one, so that it reads the same when it is gold."""
    if entry.key:
        return move_key(entry.key)
    return chord(GO_ON) * (entry.primary and not entry.blocked)


def _key_width(key: str) -> int:
    return _width(key, _key_font()) + scaled(8) if key else 0


def _how_to_work(entry: BarItem) -> list[str]:
    """For a screen reader: what the colour, the key and the dots say to the eye."""
    if entry.blocked:
        return ["Not possible now"]
    return [
        "The usual move" * entry.primary,
        "Opens a menu" * bool(entry.children),
        _key(entry) and f"Key {_key(entry)}",
        "Shift+Enter opens its form" * bool(entry.with_form),
    ]


def _label(entry: BarItem) -> str:
    return entry.label + ("…" if entry.children else "")


def _label_font() -> QFont:
    return _font(scaled(17), 600)


def _under_font() -> QFont:
    return _font(scaled(13))


def _key_font() -> QFont:
    return _font(scaled(12), 600)


def _dots_width(entry: BarItem) -> int:
    return scaled(26) if entry.dots else 0


def _write(painter: QPainter, box: QRect, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if _width(text, font) >= box.width():
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, _ONE_LINE, text)


@lru_cache(maxsize=256)
def _width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


def _widths(entry: BarItem) -> tuple[int, int]:
    """The width that its label needs, and the width that it would like."""
    trim, key = 27 + _dots_width(entry), _key_width(_key(entry))
    label = min(_width(_label(entry), _label_font()), scaled(280))
    under = min(_width(entry.under, _under_font()), scaled(_WIDEST))
    brief = under if under <= scaled(64) else 0  # such as a price
    return trim + max(label, key + brief), trim + max(label, key + under, scaled(70))


class ActionBar(QWidget):
    def __init__(self, ready: Callable[[], bool]) -> None:
        """`ready` is asked before each press, and may turn it down."""
        super().__init__()
        self.setAccessibleName("Moves")
        self.buttons: list[MoveButton] = []
        self._pool = [MoveButton(self) for _ in range(12)]
        for button in self._pool:
            button.hide()
        self._entries: Sequence[BarItem] = ()
        self._ready = ready
        self.menu: QMenu | None = None
        self.goes_on = True

    @property
    def tab_stops(self) -> Sequence[QWidget]:
        return self._pool

    def lend_key(self, lent: bool) -> None:
        """A form takes Ctrl+Enter, and the gold button then hides it."""
        if self.goes_on == lent:
            self.goes_on = not lent
            self.update()

    def offer(self, entries: Sequence[BarItem]) -> None:
        if self.menu:
            self.menu.close()
        for button in self.buttons:
            button.setDown(False)  # it was pressed for a move that may be gone
        self.setFixedHeight(scaled(56))
        self._entries = entries
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def with_key(self, digit: str) -> BarItem | None:
        grouped = (child for entry in self._entries for child in (entry, *entry.children))
        return next((entry for entry in grouped if entry.key == digit), None)

    @property
    def gold(self) -> BarItem | None:
        return next((entry for entry in self._entries if entry.primary), None)

    def work(self, entry: BarItem, with_form: bool = False) -> None:
        if self.menu:
            self.menu.close()
        if not self._ready():
            return
        if entry.children:
            self._open_menu(entry)
        elif job := (with_form and entry.with_form) or entry.job:
            job()

    def _open_menu(self, entry: BarItem) -> None:
        self.menu = menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.aboutToHide.connect(lambda: setattr(self, "menu", None))
        self._fill(menu, entry.children)
        corner = next((b.pos() for b in self.buttons if b.entry is entry), QPoint())
        menu.popup(self.mapToGlobal(corner - QPoint(0, menu.sizeHint().height())))
        menu.setActiveAction(next((a for a in menu.actions() if a.isEnabled()), menu.actions()[0]))

    def _fill(self, menu: QMenu, entries: Sequence[BarItem]) -> None:
        guard(menu)
        menu.setToolTipsVisible(True)
        for entry in entries:
            words = literal(isolated(entry.label[:70]))
            if entry.children:
                self._fill(menu.addMenu(words), entry.children)
                continue
            under = joined("   ", (entry.under[:90], entry.key and move_key(entry.key)))
            action = menu.addAction(f"{words}\t{literal(under)}")
            action.setData(list(entry.ids))
            action.setToolTip(tip(entry.detail))
            action.setEnabled(not entry.blocked)
            # A menu is no quicker than a form, so it opens the form where there is one.
            action.triggered.connect(lambda _=False, entry=entry: self.work(entry, True))

    def _arrange(self) -> None:
        entries = self._fitting()
        widths, unused = [_widths(entry) for entry in entries], self.buttons[len(entries) :]
        spare = self.width() - sum(least + _GAP for least, _ in widths)
        share = max(0, min(1, spare / (sum(most - least for least, most in widths) or 1)))
        left = 0
        self.buttons = self._pool[: len(entries)]
        for button, entry, (least, most) in zip(self.buttons, entries, widths, strict=True):
            width = int(least + (most - least) * share)
            button.show_entry(entry, QRect(left, 0, width, self.height()))
            left += width + _GAP
        for button in unused:
            hide_passing_focus(button, self._pool[0])
            unname(button)

    def _fitting(self) -> list[BarItem]:
        """The entries, with those that there is no room for under "More"."""
        entries = [entry for entry in self._entries if not entry.on_the_table]
        needed = [0, *accumulate(_widths(entry)[0] + _GAP for entry in entries[: len(self._pool)])]
        for kept in range(len(needed) - 1, 0, -1):
            more = [BarItem("More", children=tuple(entries[kept:]))] * (kept < len(entries))
            width = needed[kept] + sum(_widths(entry)[0] + _GAP for entry in more)
            if kept == 1 or (width <= self.width() and kept + len(more) <= len(self._pool)):
                return entries[:kept] + more
        return []
