"""A case file's pages on the screen, laid out as far as the reader has scrolled, and then on."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from coldopen.export.document import Document, unwatched
from coldopen.export.formats import PAPERS, Paper
from coldopen_ui.exporting.pages import pages
from coldopen_ui.exporting.typeset import Paint
from coldopen_ui.widgets import theme

_GAP = 14
_PAGES_AHEAD = 3


class PagePreview(QAbstractScrollArea):
    """Its scroll bar counts in points, so that resizing keeps the reader's place."""

    def __init__(self) -> None:
        super().__init__()
        self.document: Document | None = None
        self._paper = PAPERS["a4"]
        self._pages: list[Paint] = []
        self._coming: Iterator[Paint] = iter(())
        # The contents have a page's number only once that page is laid out.
        self._onward = QTimer(self, singleShot=True, interval=5)
        self._onward.timeout.connect(self._lay_out)
        self.setAccessibleName("Preview of the pages")
        self.setStyleSheet(
            f"PagePreview {{ background: {theme.INK}; border: 2px solid {theme.EDGE}; }}"
            f"PagePreview:focus {{ border-color: {theme.GOLD}; }}"
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(28)
        self.verticalScrollBar().valueChanged.connect(self._lay_out)

    def clear(self) -> None:
        self.document, self._pages, self._coming = None, [], iter(())
        self.viewport().update()

    def present(self, document: Document, paper: Paper) -> None:
        first = self.verticalScrollBar().maximum() == 0
        self.document, self._paper = document, paper
        self._pages, self._coming = [], pages(document, paper, unwatched)
        self._lay_out()
        if first:
            self.verticalScrollBar().setValue(round((self._pitch - self._seen) / 2))

    def turn_past_cover(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(max(bar.value(), round(self._pitch)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        top, sheet = self.verticalScrollBar().value(), QRectF(0, 0, *self._size)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(self._scale, self._scale)
            for number, paint in enumerate(self._pages):
                y = number * self._pitch + _GAP - top
                if -self._pitch < y < self._seen:
                    painter.save()
                    painter.translate(_GAP, y)
                    painter.setClipRect(sheet)
                    painter.fillRect(sheet, QColor("white"))
                    paint(painter)
                    painter.restore()

    @property
    def _size(self) -> tuple[float, float]:
        return self._paper.width, self._paper.height

    @property
    def _scale(self) -> float:
        return max(1, self.viewport().width()) / (self._paper.width + 2 * _GAP)

    @property
    def _pitch(self) -> float:
        return self._paper.height + _GAP

    @property
    def _seen(self) -> float:
        return self.viewport().height() / self._scale

    def _lay_out(self) -> None:
        if self.document:
            bar = self.verticalScrollBar()
            wanted = int((bar.value() + self._seen) / self._pitch) + _PAGES_AHEAD
            if more := list(islice(self._coming, max(1, wanted - len(self._pages)))):
                self._pages += more
                self._onward.start()
            bar.setPageStep(round(self._seen))
            bar.setMaximum(max(0, round(len(self._pages) * self._pitch + _GAP - self._seen)))
            self.viewport().update()
