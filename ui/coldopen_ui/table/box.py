"""Rectangles in the table's own units."""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QRectF

CARD_RATIO = 1.4


class Share(NamedTuple):
    """A part of the room that fixed lengths leave over."""

    weight: float


FILL = Share(1)
Size = float | Share


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, cx: float, cy: float, w: float, h: float | None = None) -> Box:
        h = w if h is None else h
        return cls(cx - w / 2, cy - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def rect(self) -> QRectF:
        return QRectF(*self)

    def inset(self, dx: float, dy: float | None = None) -> Box:
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def centred(self, w: float, h: float | None = None) -> Box:
        return Box.around(self.cx, self.cy, w, h)

    def card(self) -> Box:
        """The largest playing card that fits in the middle."""
        width = min(self.w, self.h / CARD_RATIO)
        return self.centred(width, width * CARD_RATIO)

    def rows(self, *sizes: Size, gap: float = 0) -> list[Box]:
        """Cut from the top."""
        return [Box(self.x, y, self.w, h) for y, h in _cut(self.y, self.h, sizes, gap)]

    def columns(self, *sizes: Size, gap: float = 0) -> list[Box]:
        return [Box(x, self.y, w, self.h) for x, w in _cut(self.x, self.w, sizes, gap)]

    def spread(self, count: int, w: float, h: float, gap: float, left: bool = False) -> list[Box]:
        """A line of equal boxes, which overlap if they must in order to fit."""
        step = min(w + gap, (self.w - w) / max(count - 1, 1))
        start = self.x if left else self.cx - (w + step * (count - 1)) / 2
        return [Box(start + step * n, self.cy - h / 2, w, h) for n in range(count)]

    def towards(self, other: Box, part: float) -> Box:
        x, y, w, h = self
        dx, dy, dw, dh = other.x - x, other.y - y, other.w - w, other.h - h
        return Box(x + dx * part, y + dy * part, w + dw * part, h + dh * part)


def _cut(
    start: float, length: float, sizes: tuple[Size, ...], gap: float
) -> list[tuple[float, float]]:
    fixed = sum(size for size in sizes if not isinstance(size, Share))
    spare = max(0, length - gap * (len(sizes) - 1) - fixed)
    weights = sum(size.weight for size in sizes if isinstance(size, Share)) or 1
    pieces = []
    for size in sizes:
        extent = spare * size.weight / weights if isinstance(size, Share) else size
        pieces.append((start, extent))
        start += extent + gap
    return pieces
