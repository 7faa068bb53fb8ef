"""Fit any number of dice into the tray’s rows, as large as they can be."""

from collections.abc import Sequence
from math import ceil

from coldopen_ui.table.box import Box

_LARGEST, _SMALLEST = 84, 12
_WRAPPED = 54  # a pool reads better on one line, until that makes its dice smaller than this
_PITCH = 1.16
_PADDING = 8


def arrange(room: Box, counts: Sequence[int], least: float) -> list[tuple[Box, list[Box]]]:
    """Each row’s band, at least `least` high, and a cell for each of its dice."""
    for size in range(_LARGEST, _SMALLEST - 1, -2):
        across = max(1, int(room.w / (size * _PITCH)))
        lines = [max(1, ceil(dice / across)) for dice in counts]
        heights = [max(least, down * size * _PITCH + _PADDING) for down in lines]
        if sum(heights) <= room.h and (max(lines) == 1 or size <= _WRAPPED):
            break
    air = min(36, (room.h - sum(heights)) / len(counts))
    top = room.cy - (sum(heights) + air * len(counts)) / 2
    rows = []
    for dice, down, height in zip(counts, lines, heights, strict=True):
        band = Box(room.x, top, room.w, height + air)
        rows.append((band, _cells(band, dice, down, size)))
        top = band.bottom
    return rows


def _cells(band: Box, dice: int, down: int, size: float) -> list[Box]:
    pitch, across = size * _PITCH, ceil(dice / down)
    top = band.cy - (pitch * (down - 1) + size) / 2
    return [
        Box(band.x + pitch * (n % across), top + pitch * (n // across), size, size)
        for n in range(dice)
    ]
