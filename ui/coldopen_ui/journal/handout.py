"""Handouts on the laptop: in the journal, and over the table when there is no display."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QMenu, QWidget

from coldopen.errors import ColdOpenError
from coldopen.journal.scenes import Passage
from coldopen.story.record import Record
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, announce, column, grow, label, row, tab_only
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.overlays import Cover
from coldopen_ui.widgets.pictures import image_of, pixmap
from coldopen_ui.widgets.theme import scaled

LINK = "show/"
_LARGEST = QSize(280, 170)


class Handouts:
    """A page only leaves room for each, so that a photo is read when it comes into sight."""

    def __init__(self, record: Record, controller: Controller | None = None) -> None:
        """A replay has no controller."""
        self._record, self._size = record, cache(record.photos.size)
        self._pictures = controller.service.pictures if controller else None

    def room_for(self, passage: Passage) -> QSize:
        size = QSize(*self._size(passage.picture))
        most = QSize(scaled(_LARGEST.width()), scaled(_LARGEST.height()))
        return size.scaled(most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(most / 3)

    def paint(self, painter: QPainter, box: QRect, passage: Passage) -> None:
        ratio = painter.device().devicePixelRatioF()
        photo = pixmap(self._record, passage.picture, box.size() * ratio)
        if passage.deleted and (aside := self._record.photos.read(passage.picture)):
            photo = QPixmap.fromImage(image_of(aside, box.size() * ratio))  # to choose it by
        painter.fillRect(box, QColor(theme.SHADE))
        painter.setFont(theme.font(scaled(13), 600))
        if not photo:
            painter.setPen(QColor(theme.PENCIL))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "This picture is lost.")
            return
        painter.setOpacity(0.4 if passage.deleted else 1)
        _draw_centred(painter, box, photo, ratio)
        painter.setOpacity(1)
        if words := self._verb(passage):
            tag = painter.fontMetrics().boundingRect(words).adjusted(-8, -3, 8, 3)
            tag.moveBottomLeft(box.bottomLeft())
            painter.fillRect(
                tag, QColor(theme.STAMP if self._is_shown(passage.picture) else theme.INK)
            )
            painter.setPen(QColor(theme.PAPER))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, words)

    def toggle(self, photo: str) -> None:
        if pictures := self._pictures:
            with suppress(ColdOpenError):  # it is set aside, or the table has paused
                pictures.hide() if self._is_shown(photo) else pictures.show(photo)

    def add_to(self, menu: QMenu, passage: Passage) -> None:
        """The keyboard's way to it."""
        if passage.picture and (words := self._verb(passage)):
            menu.addAction(words, lambda: self.toggle(passage.picture))

    def _is_shown(self, photo: str) -> bool:
        shown = self._pictures and self._pictures.shown
        return bool(shown and shown.picture == photo)

    def _verb(self, passage: Passage) -> str:
        if passage.deleted or not self._pictures:
            return ""
        return "Put it away" if self._is_shown(passage.picture) else "Show it"


class ShownPicture(Cover):
    """One laptop is enough."""

    def __init__(self, table: QWidget, controller: Controller) -> None:
        super().__init__(table)
        self.has_a_display: Callable[[], bool] = lambda: False
        self._story, self._pictures = controller.story, controller.service.pictures
        self._room, self.caption = QWidget(), label(look="story")
        self.caption.setMinimumWidth(1)
        away = tab_only(Button("Put it away", self._pictures.hide))
        column(grow(self._room), row(grow(self.caption), away), margin=12, on=self)
        controller.picture_changed.connect(self.catch_up)

    def catch_up(self) -> None:
        shown = None if self.has_a_display() else self._pictures.shown
        self.caption.setText(excerpt(shown.caption) if shown else "")
        if shown and self.isHidden():
            self.cover()
            announce(self, f"A picture. {self.caption.text()}")
        self.setVisible(bool(shown))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if shown := self._pictures.shown:
            box, ratio = self._room.geometry(), self.devicePixelRatioF()
            with QPainter(self) as painter:
                _draw_centred(
                    painter, box, pixmap(self._story, shown.picture, box.size() * ratio), ratio
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The table under it takes no press."""


def _draw_centred(painter: QPainter, box: QRect, photo: QPixmap, ratio: float) -> None:
    place = QRect(box.topLeft(), photo.size() / ratio)
    place.moveCenter(box.center())
    painter.drawPixmap(place, photo)
