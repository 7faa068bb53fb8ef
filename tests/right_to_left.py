"""Stories whose names and words are all Hebrew or Arabic, and Qt's verdict on a sentence."""

import re
from functools import cache
from itertools import count, pairwise
from random import Random

import pytest

from coldopen.bots import sensible_move
from coldopen.games import GAMES

NAMES = ["דנה", "ليلى", "יוסי כהן", "عمر", "נועה", "سارة"]
WORDS = ["הוא קפץ מהגשר", "هرب من النافذة", "המזוודה ריקה"]
SAMPLED_GAMES = [pytest.param(g, marks=[] if g == "dtyb" else pytest.mark.thorough) for g in GAMES]
MARKS = re.compile("[\u200e\u200f\u2066-\u2069]")
_LETTERS = "\u05d0-\u05ea\u0621-\u064a"
BACKWARDS = re.compile(f"[{_LETTERS}]")
# A stretch of theirs, or a word, a number or a sign of ours. Dots belong to whatever was cut.
PIECES = re.compile(f"[{_LETTERS}](?:[ {_LETTERS}]*[{_LETTERS}])?|[A-Za-z0-9]+|[!-~“”’·♣♦♥♠]")


def moves(story, thorough, sample=24):
    """A sensible game, or its first steps, in which every box is filled from right to left."""
    typed, rng = count(), Random(1)
    while (thorough or story.step < sample) and (
        move := sensible_move(story, [*story.state.seats, None], rng)
    ):
        offer = next(offer for offer in story.offers(move.seat) if offer.id == move.offer_id)
        boxes = [w.name for w in offer.inputs if w.kind == "words" and not w.instead_of]
        words = {name: WORDS[next(typed) % len(WORDS)] for name in boxes}
        yield move.seat, move.offer_id, {**move.values, **words}


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from strings(part)


@cache
def scrambled(text):
    """Whether Qt puts the pieces of any line in another order than they were written in."""
    return any(map(_scrambled_line, filter(BACKWARDS.search, text.split("\n"))))


def _scrambled_line(text):
    places = lefts(text, [piece.start() for piece in PIECES.finditer(text)])
    return any(left >= right for left, right in pairwise(places))


def lefts(text, positions):
    """Where Qt draws each of these characters, when it has to guess the line's direction."""
    from PySide6.QtGui import QTextLayout

    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return [line.glyphRuns(at, 1)[0].positions()[0].x() for at in positions]
