"""How large the table and its text are, in a room of any shape."""

from math import ceil

from coldopen_ui.table.canvas import WIDTH, Canvas
from coldopen_ui.table.scene import TableTransform

_LINES = 40  # of the smallest text, in the table's height
_FEWEST_LINES = 35  # that a layout needs on the laptop, which has no caption
_LOWEST, _TALLEST = 900, 1200
_USUAL_TEXT, _LARGEST_TEXT = 24, _TALLEST // _LINES  # in the table's units
_READABLE = 13.5  # pixels
_WORTH_SCROLLING = 1.08


def proportions(
    width: float, height: float, display: bool, text_size: int
) -> tuple[Canvas, TableTransform]:
    """A blank canvas, and how it falls on the room. Large text can make it overflow a laptop's."""
    width, height = max(width, 16), max(height, 9)
    if display:
        scale = min(width / WIDTH, height / _LOWEST)
        tall = min(height / scale, _TALLEST)
        least = max(_LOWEST / _LINES, tall / _LINES - 0.01)
    else:
        pixels = _smallest_text(width, height, text_size / 100)
        least = min(max(ceil(pixels * WIDTH / width - 0.01), _USUAL_TEXT), _LARGEST_TEXT)
        scale = pixels / least
        tall = max(min(height / scale, _TALLEST), least * _FEWEST_LINES)
    left, top = max(0, width - WIDTH * scale) / 2, max(0, height - tall * scale) / 2
    return Canvas(tall, least, display), TableTransform(scale, left, top)


def _smallest_text(width: float, height: float, growth: float) -> float:
    """In pixels. The table scrolls only if its text would otherwise lag behind the widgets'."""
    usual = min(_USUAL_TEXT * width / WIDTH, height / _LINES)
    whole = min(_LARGEST_TEXT * width / WIDTH, height / _FEWEST_LINES)
    readable = min(_READABLE, whole) * growth
    return (
        readable
        if readable > whole * _WORTH_SCROLLING
        else min(max(usual * growth, readable), whole)
    )
