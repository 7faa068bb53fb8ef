"""The PDF writer. It needs no screen, and may run on any thread once `prepare` has run."""

import os
from functools import cache

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF, QSizeF
from PySide6.QtGui import QGuiApplication, QPageSize, QPainter, QPdfWriter

from coldopen.export.document import Document, Progress
from coldopen.export.formats import Paper
from coldopen_ui import theme
from coldopen_ui.exporting.pages import pages

_DOTS_TO_A_POINT = 4


@cache
def prepare() -> QCoreApplication:
    """Start Qt if nothing has, and load the typefaces. Call it on the main thread."""
    platform = "windows" if os.name == "nt" else "offscreen"  # there, offscreen finds no fonts
    app = QGuiApplication.instance() or QGuiApplication(["coldopen", "-platform", platform])
    theme.load_fonts()
    return app


def write(document: Document, progress: Progress, paper: Paper) -> bytes:
    prepare()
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
