"""The parts of a campaign's page. A picture is drawn only once it comes into sight."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from coldopen.story.chronicle import Agent, Sight, Thread
from coldopen.words import isolated, joined
from coldopen_ui.library.posters import paint_picture, round_off, shade, write
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    column,
    explain,
    frame,
    grow,
    label,
    row,
)
from coldopen_ui.widgets.long_text import breakable
from coldopen_ui.widgets.theme import scaled

PORTRAIT, BACKDROP = 5 / 6, 16 / 9
_GAP = 12


def _paint(painter: QPainter, box: QRect, sight: Sight) -> None:
    paint_picture(painter, box, sight.photo or sight.drawing, sight.picture)


class Banner(QFrame):
    """The campaign's own place, under its title."""

    def __init__(self) -> None:
        super().__init__()
        self.sight = Sight("")
        self.setMinimumHeight(scaled(130 if theme.compact() else 210))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            round_off(painter, self.rect())
            _paint(painter, self.rect(), self.sight)
            shade(painter, self.rect())


class Portrait(QWidget):
    def __init__(self, sight: Sight, height: int) -> None:
        super().__init__()
        self._sight = sight
        self.setFixedSize(scaled(height * PORTRAIT), scaled(height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            _paint(painter, self.rect(), self._sight)


def _paint_tile(tile: QWidget, sight: Sight, lines: Sequence[str], edge: str) -> None:
    """Its picture, over a name, a line in gold if there is one, and what is known of it."""
    name, mark, about = lines
    box, gallery = tile.rect().adjusted(1, 1, -1, -1), tile.parent()
    assert isinstance(gallery, Gallery)
    with QPainter(tile) as painter:
        round_off(painter, box)
        painter.fillRect(box, QColor(theme.PANEL))
        _paint(painter, box.adjusted(0, 0, 0, -gallery.caption), sight)
        painter.setClipping(False)
        line = QRect(11, box.bottom() - gallery.caption + scaled(5), box.width() - 18, scaled(24))
        write(painter, line, name, theme.font(scaled(17), 600, serif=True), theme.PAPER)
        line = QRect(line.left(), line.bottom() + 1, line.width(), scaled(19))
        if mark:
            write(painter, line, mark, theme.font(scaled(14), 600), theme.GOLD)
            line.translate(0, line.height())
        write(painter, line, about, theme.font(scaled(14)), theme.MUTED)
        painter.setPen(QPen(QColor(edge), 1 if edge == theme.EDGE else 2))
        painter.drawRoundedRect(box, 8, 8)


class Tile(Elided):
    """Someone or somewhere. Its text is for screen readers."""

    def __init__(self, sight: Sight, name: str, mark: str, about: str) -> None:
        super().__init__()
        self._sight, self.lines = sight, (name, mark, about)
        self.setText(joined(". ", self.lines))
        explain(self, self.text(), "")

    def paintEvent(self, event: QPaintEvent) -> None:
        _paint_tile(self, self._sight, self.lines, theme.EDGE)


class StoryTile(Button):
    def __init__(self, sight: Sight, name: str, mark: str, about: str) -> None:
        super().__init__(joined(". ", (name, mark, about)))
        self._sight, self.lines = sight, (name, mark, about)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.more = Button("More")
        self.more.setParent(self)
        self.more.setAccessibleName(f"More: {name}")
        self.more.setStyleSheet("padding: 0 8px")
        explain(self, joined(". ", self.lines), "")

    def minimumSizeHint(self) -> QSize:
        """Its text is for screen readers, and what it paints is elided."""
        return self.more.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.more.adjustSize()
        self.more.move(self.width() - self.more.width() - 7, 7)

    def paintEvent(self, event: QPaintEvent) -> None:
        edge = "#FFFFFF" if self.hasFocus() else theme.GOLD if self.underMouse() else theme.EDGE
        _paint_tile(self, self._sight, self.lines, edge)


class Gallery(QWidget):
    """Tiles of one size, in as many columns as fit."""

    def __init__(self, tiles: Sequence[Tile | StoryTile], least: int, shape: float) -> None:
        super().__init__()
        self._tiles, self._least, self._shape = tiles, scaled(least), shape
        rows = max((sum(map(bool, tile.lines)) for tile in tiles), default=1)
        self.caption = scaled(17 + 19 * rows)
        for tile in tiles:
            tile.setParent(self)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def _grid(self, width: int) -> tuple[int, QSize]:
        columns = max(1, (width + _GAP) // (self._least + _GAP))
        across = (width + _GAP) // columns - _GAP
        return columns, QSize(across, round(across / self._shape) + self.caption)

    def heightForWidth(self, width: int) -> int:
        columns, size = self._grid(width)
        return -(-len(self._tiles) // columns) * (size.height() + _GAP) - _GAP

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns, size = self._grid(self.width())
        for number, tile in enumerate(self._tiles):
            down, across = divmod(number, columns)
            tile.resize(size)
            tile.move(across * (size.width() + _GAP), down * (size.height() + _GAP))


def _words(text: str, look: str = "") -> QLabel:
    made = label(breakable(text), look)
    made.setMinimumWidth(1)
    return made


def dossier(agent: Agent) -> QFrame:
    one, card = agent.character, frame("dossier")
    played = [] if one.player == one.name else [f"Played by {isolated(one.player)}"]
    answers = [f"{heading}: {isolated(answer)}" for heading, answer in one.answers]
    words = column(
        _words(one.name, "heading"),
        _words(agent.standing, "strong"),
        *(_words(line) for line in ["\n".join((*played, *answers))] if line),
        6,
        label("SERVICE RECORD", "eyebrow"),
        _words("\n".join(one.record), "record"),
        STRETCH,
        gap=2,
    )
    row(column(Portrait(agent.sight, 150), STRETCH), grow(words), gap=16, margin=14, on=card)
    return card


def loose_end(thread: Thread) -> QFrame:
    card = frame("card")
    words = column(_words(thread.heading, "gold"), _words(thread.words), STRETCH, gap=2)
    face = [column(Portrait(thread.sight, 72), STRETCH)] if thread.sight else []
    row(*face, grow(words), gap=12, margin=12, on=card)
    return card
