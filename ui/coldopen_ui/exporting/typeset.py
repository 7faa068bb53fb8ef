"""Set text and pictures as strips, and deal the strips into pages. Sizes are in points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from coldopen.export.document import CARD_LABEL, RED_SUITS
from coldopen.export.pictures import INK, RED
from coldopen.words.direction import isolated, runs_backwards
from coldopen_ui.exporting.emoji import FIRST_EMOJI, draw_with_emoji

Paint = Callable[[QPainter], None]
_FINE = 4
"""Qt sizes fonts in whole pixels, so text is set this much larger and drawn smaller."""


@dataclass(frozen=True)
class Style:
    family: str
    size: float
    colour: str
    weight: QFont.Weight = QFont.Weight.Normal
    italic: bool = False
    leading: float = 1.35
    tracking: float = 0
    struck: bool = False
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    suited: bool = False
    """The cards that it names stand out, in their suits' colours."""
    anchor: str = ""
    """In a PDF, a link to this name leads to these words."""
    leads_to: str = ""

    def font(self) -> QFont:
        font = QFont(self.family, weight=self.weight, italic=self.italic)
        font.setPixelSize(round(self.size * _FINE))
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setStrikeOut(self.struck)
        font.setFeature(QFont.Tag("liga"), 0)  # so that a search of the PDF finds “file”
        if self.tracking:
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, self.tracking * _FINE)
        return font


@dataclass(frozen=True)
class Strip:
    """A band across the page that is never split. It paints from its own top edge."""

    height: float
    paints: tuple[Paint, ...] = ()
    keep: bool = False
    """It stays on the same page as the next strip."""
    anchor: str = ""
    """The section that starts here."""


def gap(height: float, keep: bool = False) -> Strip:
    return Strip(height, keep=keep)


def kept(strips: Iterable[Strip]) -> list[Strip]:
    return [replace(strip, keep=True) for strip in strips]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def text(words: str, style: Style, x: float, width: float, told: bool = False) -> list[Strip]:
    """A strip for each line. What is `told` runs in the direction of its first letter."""
    font, strips = style.font(), []
    for paragraph in words.split("\n"):
        layout = _laid_out(paragraph if told else isolated(paragraph), font, style, width, told)
        plain = max(paragraph, default="") < FIRST_EMOJI
        for number in range(last := layout.lineCount()):
            paint = partial(_draw_line, layout, number, style, x, plain)
            alone = last > 1 and number in (0, last - 2)  # no widows or orphans
            strips.append(Strip(style.size * style.leading, (paint,), keep=alone))
    return strips


def _laid_out(paragraph: str, font: QFont, style: Style, width: float, told: bool) -> QTextLayout:
    backwards, side = told and runs_backwards(paragraph), Qt.AlignmentFlag
    align = side.AlignRight if backwards and style.align == side.AlignLeft else style.align
    option = QTextOption(align | side.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    option.setTabStopDistance(2 * style.size * _FINE)
    option.setTextDirection(Qt.LayoutDirection(int(backwards)))
    layout = QTextLayout(paragraph, font)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    if style.suited:
        layout.setFormats(list(_suits(paragraph)))
    elif style.anchor or style.leads_to:
        layout.setFormats([_link(paragraph, style)])
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width * _FINE)
    layout.endLayout()
    return layout


def _suits(paragraph: str) -> Iterator[QTextLayout.FormatRange]:
    for card in CARD_LABEL.finditer(paragraph):
        span, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(QColor(RED if card[0].endswith(RED_SUITS) else INK))
        span.start = _length(paragraph[: card.start()])
        span.length, span.format = len(card[0]), look
        yield span


def _link(paragraph: str, style: Style) -> QTextLayout.FormatRange:
    span, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setForeground(QColor(style.colour))
    if style.anchor:
        look.setAnchorNames([style.anchor])
    else:
        look.setAnchorHref(f"#{style.leads_to}")
    span.start, span.length, span.format = 0, _length(paragraph), look
    return span


def _length(words: str) -> int:
    """As Qt counts."""
    return len(words.encode("utf-16-le")) // 2


def width_of_text(words: str, style: Style) -> float:
    return QFontMetricsF(style.font()).horizontalAdvance(words) / _FINE


def _draw_line(
    layout: QTextLayout, number: int, style: Style, x: float, plain: bool, painter: QPainter
) -> None:
    line = layout.lineAt(number)
    # The baseline is ours, so that a tall fallback font does not jolt the line.
    baseline = style.size * (style.leading / 2 + 0.32)
    painter.save()
    painter.scale(1 / _FINE, 1 / _FINE)
    painter.setPen(QColor(style.colour))
    at = QPointF(x * _FINE, baseline * _FINE - line.ascent())
    if plain:
        line.draw(painter, at)
    else:
        draw_with_emoji(layout, line, at, painter)
    painter.restore()


def fill(colour: str, x: float, width: float, height: float, y: float = 0) -> Paint:
    return lambda painter: painter.fillRect(QRectF(x, y, width, height), QColor(colour))


def rule(colour: str, x: float, width: float, thickness: float) -> Strip:
    return Strip(thickness, (fill(colour, x, width, thickness),), keep=True)


def backed(strips: Iterable[Strip], colour: str, x: float, width: float) -> list[Strip]:
    return [
        replace(strip, paints=(Backing(colour, x, width, strip.height), *strip.paints))
        for strip in strips
    ]


@dataclass(frozen=True)
class Backing:
    """A patch of colour that is painted before anything else on its page."""

    colour: str
    x: float
    width: float
    height: float

    def __call__(self, painter: QPainter) -> None:
        # It reaches under the next, or a viewer would show a hairline between them.
        fill(self.colour, self.x, self.width, self.height + 0.6)(painter)


def paint_strips(strips: Sequence[Strip], y: float, painter: QPainter) -> None:
    for backings in (True, False):
        painter.save()
        painter.translate(0, y)
        for strip in strips:
            for paint in strip.paints:
                if isinstance(paint, Backing) == backings:
                    paint(painter)
            painter.translate(0, strip.height)
        painter.restore()


def beside(short: Sequence[Strip], main: Sequence[Strip], drop: float = 0) -> list[Strip]:
    """Two columns. The main one may break across pages once it has passed the short one."""
    strips = [Strip(0, (partial(paint_strips, short, drop),), keep=True)]
    left = height_of(short) + drop
    for strip in main:
        left -= strip.height
        strips.append(replace(strip, keep=True) if left > 0 else strip)
    return [*strips, gap(left)] if left > 0 else strips


def paginate(strips: Iterable[Strip], height: float) -> Iterator[list[Strip]]:
    page: list[Strip] = []
    used = 0.0
    for chain in _chains(strips, height):
        if used + height_of(chain) > height:
            yield page
            page, used = [], 0
        for strip in chain:
            if page or strip.paints or strip.anchor:  # no page starts with a gap
                page.append(strip)
                used += strip.height
    if page:
        yield page


def _chains(strips: Iterable[Strip], height: float) -> Iterator[list[Strip]]:
    """Strips that stay together, as far as half a page allows."""
    chain: list[Strip] = []
    for strip in strips:
        chain.append(strip)
        if not strip.keep or height_of(chain) > height / 2:
            yield chain
            chain = []
    yield chain
