"""A card's portrait or backdrop, and the ways to change it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QMenu

from coldopen import art
from coldopen.engine.boards import BoardCard, Edit
from coldopen.engine.figures import Kind, is_photo
from coldopen.pictures import Picture, Use
from coldopen.service import StoryService
from coldopen.words import EVERYONE, Who, only
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, explain, named, repeatable
from coldopen_ui.widgets.gestures import guard
from coldopen_ui.widgets.photo_dialog import Source, ask_for_photo
from coldopen_ui.widgets.pictures import pixmap


class Album(NamedTuple):
    """Where a board's pictures are kept."""

    paint: Callable[[str, str, QSize], QPixmap]
    """Given a picture, and the one to fall back on."""
    give: Callable[[Edit, Picture], None]
    """Make that edit with a photo. The board may have closed by then, as a secret one does."""

    @classmethod
    def of(cls, service: StoryService, who: Who) -> "Album":
        """A seat's own photographs are secret until they appear."""

        def paint(value: str, fallback: str, size: QSize) -> QPixmap:
            return pixmap(service.story, value, size, who, crop=True, fallback=fallback)

        def give(edit: Edit, picture: Picture) -> None:
            photo = service.pictures.add(picture, EVERYONE if who is None else only(who))
            service.boards.edit(who, edit.model_copy(update={"text": photo}))

        return cls(paint, give)


class CardPicture(Button):
    """A click gives another. It is drawn only once it is in sight."""

    chosen = Signal(str)
    """The text of a picture's edit."""

    def __init__(self, kind: Kind, album: Album, edit: Edit) -> None:
        super().__init__("", self._clicked)
        self._album, self._edit, self._value, self._fallback = album, edit, "", ""
        self._use: Use = "portrait" if kind == "person" else "backdrop"
        width, height = (70, 84) if kind == "person" else (112, 63)
        repeatable(self).setFixedSize(theme.scaled(width), theme.scaled(height))
        self.photo, self.kind = Button("Photo…", self.take_photos), Button("", self._show_kinds)
        if kind == "person":
            self.kind.hide()

    def show_card(self, card: BoardCard, name: str) -> None:
        self._value, self._fallback = card.values["picture"], card.drawn
        found = art.drawing(self._value)
        self.kind.setText(f"{art.KINDS[found.kind] if found and found.kind else 'Backdrop'} ▾")
        job = "Another" if self._value else "A drawn"
        explain(named(self, f"{job} {self._use} for “{name}”"), f"Click for {job.lower()} one.")
        named(self.kind, f"{self.kind.text()[:-2]}: the kind of backdrop for “{name}”")
        named(self.photo, f"Photo for “{name}”")
        self.update()

    def take_photos(self, sources: Sequence[Source] = ()) -> None:
        ask_for_photo(self.window(), self._use, partial(self._album.give, self._edit), sources)

    def _clicked(self) -> None:
        """Nothing brings a photo back, so one click never discards it."""
        drawn = partial(self.chosen.emit, "")
        if is_photo(self._value):
            self._offer(
                self,
                "The photo",
                {"Another photo…": lambda: self.take_photos(), "A drawing instead": drawn},
            )
        else:
            drawn()

    def _show_kinds(self) -> None:
        kinds = {label: partial(self.chosen.emit, kind) for kind, label in art.KINDS.items()}
        self._offer(self.kind, "Kinds of backdrop", dict(sorted(kinds.items())))

    def _offer(self, under: Button, name: str, jobs: Mapping[str, Callable[[], object]]) -> None:
        menu = named(QMenu(self.window()), name)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        guard(menu)
        for words, job in jobs.items():
            menu.addAction(words, job)
        self.destroyed.connect(menu.close)
        menu.popup(under.mapToGlobal(under.rect().bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.size() * self.devicePixelRatioF()
        image = self._album.paint(self._value, self._fallback, size) if self._value else QPixmap()
        with QPainter(self) as painter:
            edge = QRectF(self.rect()).adjusted(1, 1, -1, -1)
            if image.isNull():
                painter.setPen(QPen(QColor(theme.PENCIL), 1, Qt.PenStyle.DashLine))
                painter.drawRect(edge)
                painter.drawText(edge, Qt.AlignmentFlag.AlignCenter, "Choose")
            else:
                painter.drawPixmap(self.rect(), image)
            if self.hasFocus() or self.underMouse():
                painter.setPen(QPen(QColor(theme.STAMP), 2))
                painter.drawRect(edge)
