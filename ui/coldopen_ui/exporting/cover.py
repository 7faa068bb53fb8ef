"""The printed case file's cover."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QRadialGradient

import coldopen_resources
from coldopen.export.document import Document
from coldopen.export.formats import Paper
from coldopen.export.pictures import GOLD, PAPER
from coldopen_ui.exporting import pictures
from coldopen_ui.exporting.typeset import (
    Strip,
    Style,
    gap,
    height_of,
    paint_strips,
    text,
)
from coldopen_ui.widgets.theme import SANS, SERIF

_EDGE, _EMBLEM = 54, 250
_CENTRED = Qt.AlignmentFlag.AlignHCenter
_SMALL = Style(SANS, 9.5, "#9FB3B8", QFont.Weight.Bold, tracking=1.8)
_GAME = Style(SANS, 12.5, GOLD, QFont.Weight.Bold, tracking=3.4, align=_CENTRED)
_TITLE = Style(SERIF, 44, PAPER, QFont.Weight.DemiBold, leading=1.15, align=_CENTRED)
_SUBTITLE = Style(SERIF, 19, GOLD, align=_CENTRED)
_PITCH = Style(SERIF, 13, "#C9D5D6", italic=True, align=_CENTRED)


def paint_cover(document: Document, paper: Paper, painter: QPainter) -> None:
    felt = QRadialGradient(QPointF(paper.width / 2, paper.height * 0.34), paper.height * 0.62)
    for place, colour in ((0, "#1B4651"), (0.6, "#112B35"), (1, "#0D2029")):
        felt.setColorAt(place, QColor(colour))
    painter.fillRect(QRectF(-1, -1, paper.width + 2, paper.height + 2), felt)

    width, foot = paper.width - 2 * _EDGE, paper.height - _EDGE - 12
    right = replace(_SMALL, align=Qt.AlignmentFlag.AlignRight)
    for words, style, y in (
        ("Cold Open", replace(_SMALL, colour=GOLD), _EDGE),
        (f"Case file {document.number}", right, _EDGE),
        (document.date, _SMALL, foot),
    ):
        paint_strips(text(words.upper(), style, _EDGE, width), y, painter)
    stamp = pictures.stamp(document.status, "#EF6B6F", paper.width - _EDGE - 70)
    paint_strips([stamp], foot - 20, painter)
    middle = _middle(document, paper)
    paint_strips(middle, (paper.height - height_of(middle)) / 2 - 8, painter)


def _middle(document: Document, paper: Paper) -> list[Strip]:
    width = paper.width - 2 * _EDGE
    svg = coldopen_resources.read("export/emblem.svg").encode()
    title = text(document.cover_title, _TITLE, _EDGE, width, told=True)
    if len(title) > 2:
        title = text(document.cover_title, replace(_TITLE, size=30), _EDGE, width, told=True)
    return [
        *pictures.rows([pictures.Picture(svg, _EMBLEM, _EMBLEM)], (paper.width - _EMBLEM) / 2, 0),
        gap(30),
        *text(document.game.title.upper(), _GAME, _EDGE, width),
        gap(8),
        *title,
        *(text(document.subtitle, _SUBTITLE, _EDGE, width) if document.subtitle else ()),
        gap(12),
        *text(document.game.pitch, _PITCH, _EDGE, width),
        *_exhibit(document, paper),
    ]


def _exhibit(document: Document, paper: Paper) -> list[Strip]:
    cards, pool = document.exhibit
    shown = pictures.dice_pictures(pool, 38)[:10] if pool else pictures.card_pictures(cards, 46)
    width = pictures.width_of(shown)
    return [gap(30), *pictures.rows(shown, (paper.width - width) / 2 + 2, width)] if shown else []
