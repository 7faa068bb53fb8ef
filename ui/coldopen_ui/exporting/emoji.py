"""Lines with emoji. Left to Qt, a PDF holds a new picture for each one that is typed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QGlyphRun,
    QImage,
    QPainter,
    QRawFont,
    QTextLayout,
    QTextLine,
)

FIRST_EMOJI = "‼"
"""Lower characters are emoji only with a higher one after them."""
_SHARPNESS = 1.25
"""Pixels to a unit of the layout, which makes 360 to an inch."""
_MOST_KEPT = 2000
# A PDF stores an image once, however often the same QImage is drawn.
_pictures: dict[tuple[str, float, int], dict[int, tuple[QImage, QRectF]]] = defaultdict(dict)


def draw_with_emoji(layout: QTextLayout, line: QTextLine, at: QPointF, painter: QPainter) -> None:
    """As `QTextLine.draw` would."""
    usual = painter.pen().color()
    stretches = [
        (colour, line.glyphRuns(start, end - start))
        for start, end, colour in _stretches(layout, line, usual)
    ]
    if not any(_is_emoji(run) for _, runs in stretches for run in runs):
        line.draw(painter, at)
        return
    painter.translate(at)
    for colour, runs in stretches:
        painter.setPen(colour)
        for run in runs:
            if _is_emoji(run):
                _draw_pictures(run, painter)
            else:
                run.setStrikeOut(False)  # Qt would put the stroke in the wrong place
                painter.drawGlyphRun(QPointF(), run)
    if layout.font().strikeOut():
        font, stroke = QFontMetricsF(layout.font()), line.naturalTextRect()
        stroke.setTop(stroke.top() + line.ascent() - font.strikeOutPos() - font.lineWidth() / 2)
        stroke.setHeight(font.lineWidth())
        painter.fillRect(stroke, usual)
    painter.translate(-at)


def _is_emoji(run: QGlyphRun) -> bool:
    return "emoji" in run.rawFont().familyName().lower()


def _stretches(
    layout: QTextLayout, line: QTextLine, usual: QColor
) -> Iterator[tuple[int, int, QColor]]:
    """The parts of a line that are each of one colour."""
    first, last = line.textStart(), line.textStart() + line.textLength()
    spans = [span for span in layout.formats() if first - span.length < span.start < last]
    colours = {max(first, span.start): span.format.foreground().color() for span in spans}
    ends = (min(last, span.start + span.length) for span in spans)
    for start, end in pairwise(sorted({first, last, *colours, *ends})):
        yield start, end, colours.get(start, usual)


def _draw_pictures(run: QGlyphRun, painter: QPainter) -> None:
    font, colour, places = run.rawFont(), painter.pen().color(), run.positions()
    known = _pictures[font.familyName(), font.pixelSize(), colour.rgb()]
    if len(known) > _MOST_KEPT:
        known.clear()
    for glyph, place in zip(run.glyphIndexes(), places, strict=True):
        image, frame = known.get(glyph) or known.setdefault(glyph, _picture(font, glyph, colour))
        painter.drawImage(frame.translated(place), image)


def _picture(font: QRawFont, glyph: int, colour: QColor) -> tuple[QImage, QRectF]:
    """With where it goes, from the glyph's place on the baseline."""
    size, (advance,) = font.pixelSize(), font.advancesForGlyphIndexes([glyph])
    frame = QRectF(-size / 8, -size * 1.25, max(advance.x(), size) + size / 4, size * 1.75)
    image = QImage((frame.size() * _SHARPNESS).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    frame.setSize(QSizeF(image.size()) / _SHARPNESS)
    alone = QGlyphRun()
    alone.setRawFont(font)
    alone.setGlyphIndexes([glyph])
    alone.setPositions([QPointF()])
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.scale(_SHARPNESS, _SHARPNESS)
        painter.setPen(colour)
        painter.drawGlyphRun(-frame.topLeft(), alone)
    return image, frame
