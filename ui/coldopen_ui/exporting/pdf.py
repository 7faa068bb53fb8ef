"""The PDF writer. It needs no screen, and may run on any thread of a running app."""

import re
import unicodedata

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from coldopen.export.document import Document, Progress
from coldopen.export.formats import Paper
from coldopen_ui.display.picture import without_a_screen
from coldopen_ui.exporting.pages import pages

_DOTS_TO_A_POINT = 4
_GLYPH_TABLE = re.compile(rb"(?<=> )\[(?:<[0-9A-F]{4}> )+\]\n")
_TWINS = {"\t": " ", "\u02bb": "‘", "\u02bc": "’"}


def write(document: Document, progress: Progress, paper: Paper) -> bytes:
    without_a_screen()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(document.headline)
    writer.setCreator("Cold Open")
    writer.setResolution(72 * _DOTS_TO_A_POINT)
    writer.setPageSize(QPageSize(QSizeF(paper.width, paper.height), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    # The contents need every page's number, so all are laid out first: a third of the work.
    laid_out = list(pages(document, paper, lambda done, total: progress(done, 3 * total)))
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # for emoji
        painter.scale(_DOTS_TO_A_POINT, _DOTS_TO_A_POINT)
        for number, paint in enumerate(laid_out):
            if number:
                writer.newPage()
            paint(painter)
            progress(len(laid_out) + 2 * (number + 1), 3 * len(laid_out))
    return _GLYPH_TABLE.sub(_mended, bytes(buffer.data().data()))


def _mended(table: re.Match[bytes]) -> bytes:
    """Make search and copy give the usual characters, and keep every offset in the file.

    Where characters share a glyph, Qt names it after the first, such as a radical for a kanji.
    """

    def usual(code: re.Match[bytes]) -> bytes:
        named = chr(int(code[0], 16))
        meant = _TWINS.get(named, named)
        if unicodedata.name(named, "").startswith(("KANGXI RADICAL", "ARABIC LETTER")):
            meant = unicodedata.normalize("NFKC", named)
        return b"%04X" % ord(meant) if len(meant) == 1 else code[0]

    return re.sub(rb"[0-9A-F]{4}", usual, table[0])
