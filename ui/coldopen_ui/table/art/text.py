"""Text that fits its box: it shrinks as far as is readable, and then ends in an ellipsis."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import ClassVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from coldopen.words.direction import standing_alone
from coldopen_ui.table.art import Art
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.long_text import breakable, excerpt

LEADING = 1.2
_THINNEST = 0.2  # of the size, for any letter
_UNSEEN = 9  # characters to a line, such as the marks round a Hebrew name


class Face(Enum):
    """Weight, serif, italic and letter spacing."""

    SANS = 400, False, False, 0
    STRONG = 600, False, False, 0
    BOLD = 700, False, False, 0
    CAPITALS = 700, False, False, 0.12
    STORY = 400, True, False, 0
    HEADING = 600, True, False, 0
    TITLE = 700, True, False, 0
    ITALIC = 400, True, True, 0


class Align(Enum):
    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@lru_cache(maxsize=256)
def _font(face: Face, size: int) -> QFont:
    weight, serif, italic, spaced = face.value
    font = theme.font(size, weight, serif=serif, italic=italic, spaced=spaced)
    # Unhinted text has the same width at every scale, so it is measured once.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@dataclass(frozen=True)
class Fitted:
    size: int
    lines: tuple[tuple[str, float], ...]
    """Each line with its width."""
    cut: bool

    @property
    def width(self) -> float:
        return max((width for _, width in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def splits(self, text: str) -> bool:
        """Whether a line ends within one of its words."""
        return sum(len(line.split()) for line, _ in self.lines) > len(text.split())


@lru_cache(maxsize=1024)
def fit(text: str, face: Face, size: int, least: int, w: float, h: float, lines: int) -> Fitted:
    def room_at(size: int) -> int:
        return min(lines or 99, int((h + 1) / (size * LEADING)))

    # What could never fit is not laid out.
    across = int(max(w, 0) / least / _THINNEST) + _UNSEEN
    text, most = " ".join(text.split()), max(room_at(least), 1) * across
    if cut := len(text) > most:
        text, size = excerpt(text, most), least
    text = breakable(text)
    for trial in (*range(size, least, -max(2, size // 14)), least):
        room = room_at(trial)
        broken = _break(text, _font(face, trial), w, max(room, 1))
        split_word = sum(len(line.split()) for line in broken) > len(text.split())
        if len(broken) <= room and not split_word:
            break
    metrics, room = QFontMetricsF(_font(face, trial)), max(room, 1)
    if len(broken) > room:
        last = metrics.elidedText("".join(broken[room - 1 :]), Qt.TextElideMode.ElideRight, w)
        broken, cut = [*broken[: room - 1], last], True
    stripped = (line.rstrip() for line in broken)
    return Fitted(trial, tuple((line, metrics.horizontalAdvance(line)) for line in stripped), cut)


@lru_cache(maxsize=16)
def pages(text: str, face: Face, ems: float, lines: int, dots: bool = False) -> tuple[str, ...]:
    """The whole text, in pieces that each fit a box of this shape at any size.

    `dots` marks where one piece leads to the next, and needs two ems more.
    """
    text, size = breakable(" ".join(text.split())), 100
    broken = _break(text, _font(face, size), (ems - 1) * size, len(text))
    pieces = ["".join(broken[n : n + lines]) for n in range(0, len(broken), lines)]
    for number in range(1, len(pieces) * dots):
        pieces[number - 1] = f"{pieces[number - 1].rstrip()}…"
        pieces[number] = "…\N{WORD JOINER}" + pieces[number]
    return tuple(standing_alone(pieces)) or ("",)


def _break(text: str, font: QFont, width: float, room: int) -> list[str]:
    """At most `room` lines, and then whatever is left over."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(option)
    layout.beginLayout()
    starts: list[int] = []
    while len(starts) <= room and (line := layout.createLine()).isValid():
        line.setLineWidth(width + 0.5)
        starts.append(line.textStart() * 2)
    layout.endLayout()
    units = text.encode("utf-16-le")  # Qt counts in these
    ends = [*starts[1:], len(units)]
    return [units[a:b].decode("utf-16-le", "replace") for a, b in zip(starts, ends, strict=True)]


@dataclass(frozen=True)
class TextArt(Art):
    fitted: Fitted
    face: Face
    ink: Ink
    align: Align
    struck: bool
    spill: ClassVar[float] = 10

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        size, font = self.fitted.size, QFont(_font(self.face, self.fitted.size))
        font.setStrikeOut(self.struck)
        painter.setFont(font)
        painter.setPen(look.colour(self.ink))
        lines = standing_alone([line for line, _ in self.fitted.lines])
        for number, (line, (_, width)) in enumerate(zip(lines, self.fitted.lines, strict=True)):
            left = (box.width() - width) * self.align.value
            painter.drawText(QPointF(left, (number * LEADING + 0.92) * size), line)
