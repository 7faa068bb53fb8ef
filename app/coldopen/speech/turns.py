"""Where the voice changes, in talk that has been cut into pieces of about a second."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from coldopen.speech.sound import Voiceprint, blend

SAME = 0.35
"""A match above this speaks for one voice, and one below it for two."""
_CHANGE = 0.25
"""What a change has to gain."""
_SCRAP, _PLAIN = 1.3, 0.6
"""Fewer seconds are no turn, unless they match a known voice so well. They may be a laugh."""


class Piece(NamedTuple):
    length: int
    """In frames."""
    voiceprint: Voiceprint | None


def together(pieces: Sequence[Piece]) -> Piece:
    prints = [piece.voiceprint for piece in pieces if piece.voiceprint]
    return Piece(sum(piece.length for piece in pieces), blend(prints) if prints else None)


def turn_starts(pieces: Sequence[Piece], known: Sequence[Voiceprint]) -> list[int]:
    """The pieces that begin a turn, but for the first, in the division that fits best."""
    prints = {at: piece.voiceprint for at, piece in enumerate(pieces) if piece.voiceprint}
    alike = {
        (at, other): (one.match(two) - SAME) * one.seconds * two.seconds
        for (at, one), (other, two) in combinations(prints.items(), 2)
    }
    like_known = [
        {at: (p.match(voice) - SAME) * p.seconds for at, p in prints.items()} for voice in known
    ]

    def fit(start: int, end: int) -> float:
        among = [at for at in range(start, end) if at in prints]
        seconds = sum(prints[at].seconds for at in among)
        theirs = max([0, *(sum(each[at] for at in among) for each in like_known)])
        if seconds < _SCRAP and theirs <= (_PLAIN - SAME) * seconds and end - start < len(pieces):
            return -math.inf
        return sum(alike[pair] for pair in combinations(among, 2)) / (seconds + 1) + theirs

    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(pieces) + 1):
        best.append(
            max(
                (gain + fit(start, end) - _CHANGE, [*starts, start])
                for start, (gain, starts) in enumerate(best)
            )
        )
    return best[-1][1][1:]
