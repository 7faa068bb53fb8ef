"""A book's pages as they will print. Each is drawn from the PDF itself, when it comes into view."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from coldopen.export import pdf
from coldopen.export.document import Choices, Document
from coldopen.export.formats import PAPERS, Paper, Progress
from coldopen.export.gather import gather
from coldopen.export.layout import lay_out
from coldopen.story.record import Record
from coldopen_ui.exporting.paper import local_paper
from coldopen_ui.exporting.worker import Worker
from coldopen_ui.widgets import theme

_PAGE = 1000
"""A page's width in the scroll bar's units, so that resizing keeps the reader's place."""
_GAP = 24
_PAGES_KEPT = 3
"""On each side of those in view."""


class Preview(QAbstractScrollArea):
    presented = Signal()
    """The pages have been set, or `words` says why not."""
    drawn = Signal()
    """Every page in view is up to date."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document: Document | None = None
        self.pages: pdf.Pages | None = None
        self.words = ""
        self._images: dict[int, QImage] = {}
        self._fresh: set[int] = set()
        self._setter, self._painter = Worker(self), Worker(self)
        for worker in (self._setter, self._painter):
            worker.failed.connect(self._failed)
        self.setAccessibleName("The pages, as they will print")
        self.setStyleSheet(
            f"Preview {{ background: {theme.EDGE}; border: 2px solid {theme.EDGE}; }}"
            f"Preview:focus {{ border-color: {theme.GOLD}; }}"
        )
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(50)
        self.verticalScrollBar().valueChanged.connect(self._draw_next)

    def show_story(self, record: Record) -> None:
        """As it stands, with no secrets. The old pages stay until the new ones are ready."""
        copy = record.copy()

        def gathered(progress: Progress) -> Document:
            with copy:
                return gather(copy, Choices())

        self.present(gathered, PAPERS[local_paper()])

    def present(self, gathered: Callable[[Progress], Document], paper: Paper) -> None:
        """`gathered` is called on another thread."""

        def set_pages(progress: Progress) -> tuple[Document, pdf.Pages]:
            document = gathered(progress)
            return document, pdf.pages(lay_out(document, progress), progress, paper)

        self.words = "Setting the pages…"
        self._setter.start(set_pages, self._presented)
        self.viewport().update()

    def clear(self) -> None:
        """At once, and whatever was on its way never comes."""
        self._setter.abandon()
        self._painter.abandon()
        self.document, self.pages, self.words, self._images = None, None, "", {}
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if not self.pages:
                painter.setPen(QColor(theme.PAPER))
                manner = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect(), manner, self.words)
                return
            painter.scale(self._scale, self._scale)
            for page in self._in_view():
                top = page * self._pitch + _GAP - self.verticalScrollBar().value()
                sheet = QRectF(_GAP, top, _PAGE, self._pitch - _GAP)
                painter.fillRect(sheet, QColor("white"))
                if page in self._images:
                    painter.drawImage(sheet, self._images[page])

    @property
    def _scale(self) -> float:
        return max(1, self.viewport().width()) / (_PAGE + 2 * _GAP)

    @property
    def _pitch(self) -> float:
        assert self.pages
        return _PAGE * self.pages.paper.height / self.pages.paper.width + _GAP

    def _in_view(self) -> range:
        assert self.pages
        top, seen = self.verticalScrollBar().value(), self.viewport().height() / self._scale
        return range(
            int(top / self._pitch), min(self.pages.length, int((top + seen) / self._pitch) + 1)
        )

    def _presented(self, made: tuple[Document, pdf.Pages]) -> None:
        self.document, self.pages = made
        self.words = ""
        self._redraw()
        self.presented.emit()

    def _failed(self, problem: str) -> None:
        self.clear()
        self.words = problem
        self.presented.emit()

    def _redraw(self) -> None:
        if self.pages:
            self._painter.abandon()
            self._fresh.clear()
            bar, seen = self.verticalScrollBar(), self.viewport().height() / self._scale
            bar.setPageStep(round(seen))
            bar.setMaximum(max(0, round(self.pages.length * self._pitch + _GAP - seen)))
            self._draw_next()

    def _draw_next(self) -> None:
        self.viewport().update()
        if not self.pages or self._painter.busy:
            return
        pages, seen = self.pages, self._in_view()
        kept = range(seen.start - _PAGES_KEPT, seen.stop + _PAGES_KEPT)
        self._images = {page: image for page, image in self._images.items() if page in kept}
        self._fresh &= set(kept)
        if self._fresh.issuperset(seen):
            self.drawn.emit()
        near = (page for page in (*seen, seen.stop, seen.start - 1) if 0 <= page < pages.length)
        if (page := next((page for page in near if page not in self._fresh), None)) is not None:
            width = max(1, round(_PAGE * self._scale * self.devicePixelRatioF()))
            self._painter.start(
                lambda _: QImage.fromData(pages.picture(page, width)), partial(self._drew, page)
            )

    def _drew(self, page: int, image: QImage) -> None:
        self._images[page] = image
        self._fresh.add(page)
        self._draw_next()
