"""The palette, and a sheet to lay cut shapes on."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

INK, PAPER, GOLD, RED = "#0B1118", "#F4EDDC", "#E2B659", "#C8323C"
FELT, TEAL, BLUE, PLUM = "#1B4651", "#2A8583", "#2B6CB0", "#6B4FA0"
ORANGE, PINK, GREEN, MUTED = "#DD7436", "#E08E94", "#3F7D55", "#9FB3B8"
PALETTE = {"ink": INK, "felt": FELT, "muted": MUTED, "gold": GOLD, "red": RED, "paper": PAPER}


def rgb(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, percent: int) -> str:
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(a + (b - a) * percent // 100 for a, b in pairs).hex()


def whole(half: str) -> str:
    """A symmetrical outline from its right half, which is written in absolute M, L, Q and C."""
    numbers = re.findall(r"-?\d+", half)
    back = [f"{-int(x)} {y}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
    outline = f"{half}L{back.pop()}"
    for step in reversed(re.findall("[LQC]", half)):
        outline += step + " ".join(back.pop() for _ in range("LQC".index(step) + 1))
    return outline + "Z"


def ring(x: int, y: int, wide: int, high: int, count: int) -> list[tuple[int, int]]:
    """Points round an ellipse, clockwise from the top."""
    turns = [math.tau * i / count for i in range(count)]
    # A sine's last digit depends on the platform, and could tip a half either way.
    units = [(round(math.sin(t), 4), round(math.cos(t), 4)) for t in turns]
    return [(x + round(wide * across), y - round(high * up)) for across, up in units]


def scallop(points: Sequence[tuple[int, int]]) -> str:
    """An outline that bulges between clockwise points: curls, fur or leaves."""
    outline = "M{} {}".format(*points[-1])
    for (a, b), (x, y) in zip([points[-1], *points], points, strict=False):
        outline += f"Q{(a + x + y - b) // 2} {(b + y + a - x) // 2} {x} {y}"
    return outline + "Z"


def box(x: int, y: int, wide: int, high: int) -> str:
    return f"M{x} {y}h{wide}v{high}h{-wide}z"


def arch(x: int, y: int, wide: int, high: int) -> str:
    """A box with a round top."""
    r = wide / 2
    return f"M{x} {y + high}V{y + r:g}a{r:g} {r:g} 0 0 1 {wide} 0V{y + high}z"


def disc(x: int, y: int, r: int, high: int = 0) -> str:
    half = f"a{r} {high or r} 0 0 1"
    return f"M{x - r} {y}{half} {2 * r} 0{half} {-2 * r} 0z"


class Sheet:
    """An SVG being drawn, with its own dice: `random` may change between Pythons."""

    def __init__(self, seed: int) -> None:
        self._state = seed
        self._parts: list[str] = []

    def roll(self, low: int, high: int) -> int:
        """From low to high, both included, by SplitMix64."""
        z = self._state = (self._state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return low + (z ^ z >> 31) % (high - low + 1)

    def pick(self, *choices: T) -> T:
        return choices[self.roll(0, len(choices) - 1)]

    def chance(self, percent: int) -> bool:
        return self.roll(0, 99) < percent

    def cut(self, colour: str, *outlines: str, percent: int = 100) -> None:
        opacity = f' fill-opacity="{percent / 100}"' if percent < 100 else ""
        if outline := "".join(outlines):
            self._parts.append(f'<path d="{outline}" fill="{colour}"{opacity}/>')

    def line(self, colour: str, width: int, *courses: str) -> None:
        if course := "".join(courses):
            self._parts.append(
                f'<path d="{course}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
            )

    @contextmanager
    def at(
        self, x: int, y: int, size: float = 1, *, wide: float = 1, turn: int = 0
    ) -> Iterator[None]:
        """Draw about another origin. A negative `wide` mirrors."""
        moves = f"translate({x} {y})" + (f" rotate({turn})" if turn else "")
        if (size, wide) != (1, 1):
            moves += f" scale({size * wide:g} {size:g})"
        self._parts.append(f'<g transform="{moves}">')
        yield
        self._parts.append("</g>")

    def sides(self, apart: int = 0) -> Iterator[int]:
        """Draw the loop's body on the right, then mirrored on the left."""
        for side in (1, -1):
            with self.at(apart * side, 0, wide=side):
                yield side

    def svg(self, x: int, y: int, wide: int, high: int) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {wide} {high}">'
            '<g fill-rule="nonzero" stroke-linecap="round" stroke-linejoin="round">'
            f"{''.join(self._parts)}</g></svg>"
        )
