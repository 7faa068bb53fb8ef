"""The PDF writer. It needs no screen, and may run on any thread of a running app."""

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from coldopen.export.document import Document, Progress
from coldopen.export.formats import Paper
from coldopen_ui.display.picture import without_a_screen
from coldopen_ui.exporting.pages import pages

_DOTS_TO_A_POINT = 4


def write(document: Document, progress: Progress, paper: Paper) -> bytes:
    without_a_screen()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.title)
    writer.setCreator("Cold Open")
    writer.setResolution(72 * _DOTS_TO_A_POINT)
    writer.setPageSize(QPageSize(QSizeF(paper.width, paper.height), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.scale(_DOTS_TO_A_POINT, _DOTS_TO_A_POINT)
        for number, paint in enumerate(pages(document, paper, progress)):
            if number:
                writer.newPage()
            paint(painter)
    return bytes(buffer.data().data())
