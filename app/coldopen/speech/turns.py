"""Where the voice changes, in talk that has been cut into pieces of about a second."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from coldopen.speech.sound import Voiceprint, blend

_OWN = 0.5
"""How much it counts that pieces are like one another, beside their being like a known voice."""
# What a change has to gain: anywhere, after a breath, and where the segmentation model found one.
ANYWHERE, AT_A_BREATH, FOUND = 0.35, 0.25, 0.12
_ALONE = 0.1
"""A piece between two voices may be half of each, and is then like neither."""


class Piece(NamedTuple):
    length: int
    """In frames."""
    voiceprint: Voiceprint | None
    cost: float
    """Of taking it that another voice begins with this piece."""


def together(pieces: Sequence[Piece]) -> Piece:
    prints = [piece.voiceprint for piece in pieces if piece.voiceprint]
    return Piece(sum(piece.length for piece in pieces), blend(prints) if prints else None, ANYWHERE)


def turn_starts(pieces: Sequence[Piece], known: Sequence[Voiceprint]) -> list[int]:
    """The pieces that begin a turn, but for the first, in the division that fits best."""
    prints = {at: piece.voiceprint for at, piece in enumerate(pieces) if piece.voiceprint}
    if not prints:
        return [at for at, piece in enumerate(pieces) if at and piece.cost == FOUND]
    alike = {
        (at, other): one.likeness(two) * one.seconds * two.seconds
        for (at, one), (other, two) in product(prints.items(), repeat=2)
    }
    like_known = [
        {at: p.likeness(voice) * p.seconds for at, p in prints.items()} for voice in known
    ]

    def fit(start: int, end: int) -> float:
        among = [at for at in range(start, end) if at in prints]
        own = math.sqrt(max(0, sum(alike[pair] for pair in product(among, among))))
        theirs = max((sum(each[at] for at in among) for each in like_known), default=0)
        return _OWN * own + theirs - _ALONE * (end - start == 1 and 0 < start < len(pieces) - 1)

    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, len(pieces) + 1):
        best.append(
            max(
                (gain + fit(start, end) - (pieces[start].cost if start else 0), [*starts, start])
                for start, (gain, starts) in enumerate(best)
            )
        )
    return best[-1][1][1:]
