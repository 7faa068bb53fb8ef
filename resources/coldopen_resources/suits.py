"""The four suits' outlines, which art/suits.svg alone defines."""

import re
from functools import cache
from typing import Final

import coldopen_resources

SUIT_SIZE: Final = 100
"""The side of the square that each fills."""


@cache
def suit_sheet() -> str:
    """An unseen SVG element, with a path for each suit: `suit-c`, `suit-d`, `suit-h`, `suit-s`."""
    return coldopen_resources.read("art/suits.svg")


def suit_outline(suit: str) -> str:
    """SVG path data for the suit with this letter."""
    outlines = dict(re.findall(r'id="suit-(\w)" d="([^"]+)"', suit_sheet()))
    return " ".join(outlines[suit].split())
