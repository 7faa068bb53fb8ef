"""The story list: its rows, and how each is drawn."""

from datetime import date, datetime
from pathlib import Path

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QCursor, QFont, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from coldopen.storage.library import Listing
from coldopen.words import joined
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import tip
from coldopen_ui.widgets.theme import scaled

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


def day_of(moment: datetime) -> str:
    days = (date.today() - moment.date()).days
    if days in (0, 1):
        return f"{('Today', 'Yesterday')[days]}, {moment:%H:%M}"
    return f"{moment.day} {moment:%b %Y}"


class Rows(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listings: list[Listing] = []
        self.elsewhere: set[Path] = set()

    def show(self, listings: list[Listing], elsewhere: set[Path]) -> None:
        self.beginResetModel()
        self.listings, self.elsewhere = listings, elsewhere
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        story = self.listings[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:  # which screen readers speak
            parts = story.title, story.game_title, story.progress, *story.cast, story.problem
            return ", ".join(filter(None, (*parts, day_of(story.played))))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(story.problem or str(story.path))
        return None


class RowPainter(QStyledItemDelegate):
    """A story as a file in a drawer: a gold tab while it is open, and a grey one once closed."""

    def __init__(self, rows: Rows, view: QListView) -> None:
        super().__init__(rows)
        self._rows, self._view = rows, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, scaled(84))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        story = self._rows.listings[index.row()]
        colour = theme.ALERT if story.problem else theme.MUTED if story.finished else theme.GOLD
        box = option.rect.adjusted(1, 3, -3, -3)
        painter.save()
        _paint_card(painter, box, *self._colours(option.rect, index), colour)
        line = QRect(box.left() + 22, box.top() + scaled(7), box.width() - 36, scaled(25))
        small, strong = theme.font(scaled(14)), theme.font(scaled(14), 600)
        title = theme.font(scaled(19), 600, serif=True)
        rest = _write(painter, line, day_of(story.played), small, theme.MUTED, right=True)
        _write(painter, rest, story.title, title, theme.PAPER)
        line = QRect(line.left(), line.bottom() + 1, line.width(), scaled(20))
        if story.problem:
            _write(painter, line, story.problem, small, colour)
        else:
            rest = _write(painter, line, story.game_title, strong, theme.PAPER)
            _write(painter, rest, story.progress, strong, colour)
        line.translate(0, scaled(19))
        if story.path in self._rows.elsewhere:
            place = f"in {story.path.parent.name or story.path.parent}"
            line = _write(painter, line, place, small, theme.MUTED, right=True)
        _write(painter, line, joined(", ", story.cast), small, theme.MUTED)
        painter.restore()

    def _colours(self, row: QRect, index: Index) -> tuple[str, str]:
        """The card's edge and face. `option.state` would load QStyle, a twentieth of the launch."""
        view = self._view
        if view.selectionModel().isSelected(index):
            return "#FFFFFF" if view.hasFocus() else theme.GOLD, theme.RAISED
        pointed_at = view.underMouse() and row.contains(view.mapFromGlobal(QCursor.pos()))
        return theme.EDGE, theme.RAISED if pointed_at else theme.PANEL


def _paint_card(painter: QPainter, box: QRect, edge: str, face: str, tab: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), 1 if edge == theme.EDGE else 2))
    painter.setBrush(QColor(face))
    painter.drawRoundedRect(box, 8, 8)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(tab))
    painter.drawRoundedRect(QRect(box.left() + 9, box.top() + 12, 4, box.height() - 24), 2, 2)


def _write(
    painter: QPainter, line: QRect, words: str, font: QFont, colour: str, right: bool = False
) -> QRect:
    """Returns the room that is left on the line. Words on the right take half at most."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    metrics, side = painter.fontMetrics(), Qt.AlignmentFlag
    room = line.width() // 2 if right else line.width()
    shown = metrics.elidedText(" ".join(words.split()), Qt.TextElideMode.ElideRight, room)
    align = (side.AlignRight if right else side.AlignLeft) | side.AlignAbsolute
    painter.drawText(line, align | side.AlignVCenter, shown)
    taken = metrics.horizontalAdvance(shown) + 12
    return line.adjusted(0, 0, -taken, 0) if right else line.adjusted(taken, 0, 0, 0)
