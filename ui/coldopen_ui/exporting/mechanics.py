"""What the cards, chips and dice did, set small on a printed page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from coldopen.engine.events import Dice
from coldopen.export.document import run_on
from coldopen.export.pictures import INK
from coldopen.journal.scenes import Line
from coldopen.pieces.cards import Card
from coldopen_ui.exporting import pictures
from coldopen_ui.exporting.styles import BOLD, MARGIN, MECHANICS, WORDS, cancelled_if
from coldopen_ui.exporting.typeset import (
    Paint,
    Strip,
    backed,
    beside,
    fill,
    height_of,
    kept,
    paint_strips,
    text,
    width_of_text,
)

_CARD, _DIE, _ROW = 16, 12, 15
_INDENT = WORDS + 8
_SHORT = 100
"""A log shorter than this is never split between pages."""
_DOMINANT = replace(MECHANICS, colour=INK, weight=BOLD)


def log(
    runs: Iterable[Sequence[Line]], hands: Iterable[Sequence[Card]], right: float
) -> list[Strip]:
    """Each run is a paragraph under its dice, and the hands lie in the margin."""
    strips: list[Strip] = []
    for run in runs:
        strips += kept(_roll(run[0].dice, right))
        strips += text(
            run_on(run), cancelled_if(run[0].cancelled, MECHANICS), _INDENT, right - _INDENT
        )
    if height_of(strips) < _SHORT:
        strips[:-1] = kept(strips[:-1])
    margin = [row for hand in hands for row in _hand(hand)]
    return beside(margin, backed(strips, "#C9B27C", WORDS, 1.2), drop=-1)


def _hand(cards: Sequence[Card]) -> list[Strip]:
    shown = pictures.card_pictures(cards, _CARD)
    width = min(pictures.width_of(shown), MARGIN - 8)
    return pictures.rows(shown, WORDS - 7 - width, width)


def _roll(pools: Sequence[Dice], right: float) -> Iterator[Strip]:
    """Pools side by side, in as many rows as they need."""
    row: list[Paint] = []
    x: float = _INDENT
    for width, paints_at in (piece for pool in pools for piece in _pieces(pool, right - _INDENT)):
        if row and x + width > right:
            yield Strip(_ROW, tuple(row))
            row, x = [], _INDENT
        row += paints_at(x)
        x += width + 9
    if row:
        yield Strip(_ROW, tuple(row))


def _pieces(pool: Dice, room: float) -> Iterator[tuple[float, partial[list[Paint]]]]:
    """A pool's label and dice, in parts that each fit a row."""
    label = min(width_of_text(pool.label, _DOMINANT if pool.dominant else MECHANICS) + 3, room / 2)
    dice, across = pictures.dice_pictures(pool, _DIE), int((room - label) / _DIE)
    for first in range(0, max(1, len(dice)), across):
        shown = dice[first : first + across]
        yield label + _DIE * len(shown), partial(_piece, pool, label, shown)


def _piece(pool: Dice, label: float, dice: Sequence[pictures.Picture], x: float) -> list[Paint]:
    words = text(pool.label, _DOMINANT if pool.dominant else MECHANICS, x, label)[:1]
    glow = fill("#F3DFA8", x - 3, label + _DIE * len(dice) + 5, _ROW - 1)
    return [
        *[glow] * pool.dominant,
        partial(paint_strips, words, 1.5),
        *(partial(die.paint, x + label + _DIE * place, y=0.5) for place, die in enumerate(dice)),
    ]
