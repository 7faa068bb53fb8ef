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
    QTimer,
)
from PySide6.QtGui import QColor, QCursor, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from coldopen.storage.library import Campaign, Listing
from coldopen.words import joined
from coldopen_ui.library.posters import paint_picture, round_off, shade, write
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import tip
from coldopen_ui.widgets.theme import scaled

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_FACES = 4
_AFTER_THE_FIRST_FRAME = 30  # milliseconds


def day_of(moment: datetime) -> str:
    days = (date.today() - moment.date()).days
    if days in (0, 1):
        return f"{('Today', 'Yesterday')[days]}, {moment:%H:%M}"
    return f"{moment.day} {moment:%b %Y}"


class Rows(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listings: list[Listing | Campaign] = []
        self.elsewhere: set[Path] = set()

    def show(self, listings: list[Listing | Campaign], elsewhere: set[Path]) -> None:
        self.beginResetModel()
        self.listings, self.elsewhere = listings, elsewhere
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        story = self.listings[index.row()]
        if isinstance(story, Campaign):
            said = story.title, f"a campaign of {story.length}", story.progress, *story.latest.cast
            spoken = role == Qt.ItemDataRole.DisplayRole
            return ", ".join((*said, day_of(story.played))) if spoken else None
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
        self._up = False
        """The first frame has been painted. Covers wait for that, so that launch does not."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(
            0, scaled(150 if isinstance(self._rows.listings[index.row()], Campaign) else 84)
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        story = self._rows.listings[index.row()]
        if isinstance(story, Campaign):
            painter.save()
            self._paint_cover(painter, option.rect, index, story)
            painter.restore()
            return
        colour = theme.ALERT if story.problem else theme.MUTED if story.finished else theme.GOLD
        box = option.rect.adjusted(1, 3, -3, -3)
        painter.save()
        _paint_card(painter, box, *self._colours(option.rect, index), colour)
        line = QRect(box.left() + 22, box.top() + scaled(7), box.width() - 36, scaled(25))
        small, strong = theme.font(scaled(14)), theme.font(scaled(14), 600)
        title = theme.font(scaled(19), 600, serif=True)
        rest = write(painter, line, day_of(story.played), small, theme.MUTED, right=True)
        write(painter, rest, story.title, title, theme.PAPER)
        line = QRect(line.left(), line.bottom() + 1, line.width(), scaled(20))
        if story.problem:
            write(painter, line, story.problem, small, colour)
        else:
            rest = write(painter, line, story.game_title, strong, theme.PAPER)
            write(painter, rest, story.progress, strong, colour)
        line.translate(0, scaled(19))
        if story.path in self._rows.elsewhere:
            place = f"in {story.path.parent.name or story.path.parent}"
            line = write(painter, line, place, small, theme.MUTED, right=True)
        write(painter, line, joined(", ", story.cast), small, theme.MUTED)
        painter.restore()

    def _paint_cover(self, painter: QPainter, row: QRect, index: Index, whole: Campaign) -> None:
        box, (edge, face) = row.adjusted(1, 3, -3, -3), self._colours(row, index)
        line = QRect(box.left() + 22, box.top() + scaled(14), box.width() - 36, scaled(20))
        round_off(painter, box)
        painter.fillRect(box, QColor(face))
        portrait = QRect(0, box.bottom() - scaled(66), scaled(45), scaled(54))
        portrait.moveRight(box.right() - 12)
        if self._up:
            paint_picture(painter, box, whole.cover)
            shade(painter, box)
        else:
            QTimer.singleShot(_AFTER_THE_FIRST_FRAME, self, self._draw_covers)
        for one in whole.faces[:_MOST_FACES][::-1]:
            if self._up:
                paint_picture(painter, portrait, one)
            portrait.translate(-portrait.width() - 5, 0)
        painter.setClipping(False)
        eyebrow = f"A campaign of {whole.length}".upper()
        write(painter, line, eyebrow, theme.font(scaled(13), 700, spaced=0.14), theme.GOLD)
        line = QRect(line.left(), line.bottom() + 1, line.width(), scaled(42))
        write(painter, line, whole.title, theme.font(scaled(30), 600, serif=True), theme.PAPER)
        line = QRect(line.left(), box.bottom() - scaled(54), 0, scaled(20))
        line.setRight(portrait.right())
        write(painter, line, whole.progress, theme.font(scaled(14), 600), theme.GOLD)
        who = f"{day_of(whole.played)} · {joined(', ', whole.latest.cast)}"
        write(painter, line.translated(0, scaled(20)), who, theme.font(scaled(14)), theme.PAPER)
        painter.setPen(QPen(QColor(edge), 1 if edge == theme.EDGE else 2))
        painter.drawRoundedRect(box, 8, 8)

    def _draw_covers(self) -> None:
        self._up = True
        self._view.viewport().update()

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
