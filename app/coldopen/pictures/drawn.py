"""The pictures that are drawn from a seed."""

from coldopen.art import drawing
from coldopen.pictures import SVG, Picture


def drawn(value: str, shape: float = 16 / 9) -> Picture | None:
    """None if it names no drawing. A backdrop is cut to that shape, round its subject."""
    if not (found := drawing(value)):
        return None
    view = min(1600, round(900 * shape)), min(900, round(1600 / shape))
    width, height = view if found.kind else (400, 480)
    return Picture(found.svg(shape).encode(), width, height, SVG)
