"""The table, the exports and the phone draw the same suits."""

import re

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from coldopen.export import pictures
from coldopen.pieces.cards import Card, Suit
from coldopen.remote.page import page_files
from coldopen_ui.table.art.pieces import draw_suit

SQUARE = QRectF(0, 0, 100, 100)


def inked(paint):
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter)
    return {(x, y) for x in range(100) for y in range(100) if image.pixelColor(x, y).red() < 128}


@pytest.mark.parametrize("suit", Suit)
def test_the_table_draws_what_an_svg_renderer_makes_of_the_others(qapp, suit):
    table = inked(lambda painter: draw_suit(painter, suit, SQUARE, QColor("black")))
    exported = re.search(r'<path d="([^"]+)"', pictures._card(Card(f"2{suit}"))[0].decode())
    on_phone = re.search(f'id="suit-{suit}" d="([^"]+)"', page_files()["/"][0].decode())
    assert len(table) > 3000
    for outline in (exported, on_phone):
        svg = QSvgRenderer(f'<svg viewBox="0 0 100 100"><path d="{outline[1]}"/></svg>'.encode())
        assert len(table ^ inked(lambda painter, svg=svg: svg.render(painter, SQUARE))) < 10
