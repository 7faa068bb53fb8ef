"""“Previously…”, drawn in place of the table."""

from collections.abc import Sequence

from coldopen.art import drawing
from coldopen.service.recap import Recap, Told
from coldopen.words import isolated, joined
from coldopen.words.sentences import opening
from coldopen_ui.display.art import Backdrop, Set
from coldopen_ui.display.staging import ground
from coldopen_ui.table.art.text import LEADING, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_PADDING, _GAP, _BETWEEN_LINES, _SPEAKER = 24, 24, 12, 240
_LARGER = (10, 7, 4, 2)
_BRIEFER = (240, 180, 130, 90, 1)
"""Lengths to try, down to a first sentence alone."""
_FEWEST = 3
_SHADES = (0, 0.35), (0.16, 0.45), (0.24, 0.8), (1, 0.85)
_READING = 300  # milliseconds a word, as if aloud
_SHORTEST, _LONGEST = 8_000, 45_000


def reading_time(recap: Recap) -> int:
    lines = [line for part in recap.parts for line in part.lines] + [t.words for t in recap.told]
    return min(max(_READING * len(" ".join(lines).split()), _SHORTEST), _LONGEST)


def draw_recap(canvas: Canvas, recap: Recap) -> None:
    if found := drawing(recap.picture):
        ground(canvas, Set(Backdrop(found), _SHADES))
    line = canvas.line_height
    passage = (canvas.least + 3) * LEADING * 2 + 10
    last = line + len(recap.told) * passage + 1.5 * _PADDING if recap.told else 0
    head, middle, foot = canvas.area.inset(40, 22).rows(line + 76, FILL, last, gap=_GAP)
    eyebrow, title = head.rows(line, FILL)
    canvas.label(eyebrow, "Previously, in")
    canvas.text(title, recap.title, 60, Face.HEADING, lines=1, may_cut=True)
    canvas.spot(head, f"Previously, in {isolated(recap.title)}")
    shares = [max(len(part.title), 11) + 1 for part in recap.parts]  # so that four headings fit
    unit = (middle.w - _GAP * (len(shares) - 1)) / sum(shares)
    places = middle.columns(*(share * unit for share in shares), gap=_GAP)
    rooms = [
        (_titled(canvas, place, part.title, part.lines, Ink.PANEL), part.lines)
        for place, part in zip(places, recap.parts, strict=True)
    ]
    sizes = (canvas.least + more for more in _LARGER)
    size = next((s for s in sizes if all(_fits(canvas, *r, s, 0) for r in rooms)), canvas.least)
    for room, lines in rooms:
        _list(canvas, room, lines, size)
    if recap.told:
        _last_told(canvas, foot, recap.told)


def _titled(canvas: Canvas, box: Box, title: str, lines: Sequence[str], fill: Ink) -> Box:
    """Returns the room under the title."""
    canvas.panel(box, fill)
    canvas.spot(box, f"{title}: {joined('. ', lines)}")
    label, rest = box.inset(_PADDING, _PADDING * 0.6).rows(canvas.line_height, FILL, gap=6)
    canvas.label(label, title)
    return rest


def _list(canvas: Canvas, room: Box, whole: Sequence[str], size: int) -> None:
    """Lines lose their last sentences, then the last lines go. Only then is a sentence cut."""
    versions = [*zip(*map(_briefer, whole), strict=True)]
    brief = versions[-1]
    fewer = [(*brief[:n], f"and {len(brief) - n} more") for n in range(len(brief) - 1, 0, -1)]
    trials = [(lines, 0) for lines in (*versions, *fewer[: 1 - _FEWEST])]
    trials += [(brief, most) for most in (6, 5, 4, 3, 2)] + [(lines, 2) for lines in fewer]
    fitting = ((lines, most) for lines, most in trials if _fits(canvas, room, lines, size, most))
    lines, most = next(fitting, (whole[:1], 1))
    top = room.y
    for words, height in zip(lines, _heights(canvas, room, lines, size, most), strict=True):
        place = Box(room.x, top, room.w, height)
        canvas.text(place, words, size, Face.STORY, lines=most, top=True, may_cut=True)
        top += height + _BETWEEN_LINES


def _briefer(words: str) -> list[str]:
    return [words, *(opening(words, most, len(words)) for most in _BRIEFER)]


def _fits(canvas: Canvas, room: Box, lines: Sequence[str], size: int, most: int) -> bool:
    """`most` is how many rows a line may wrap to, or 0 for any number."""
    heights = _heights(canvas, room._replace(h=10 * room.h), lines, size, most)
    return sum(heights) + _BETWEEN_LINES * (len(heights) - 1) <= room.h


def _heights(canvas: Canvas, room: Box, lines: Sequence[str], size: int, most: int) -> list[float]:
    return [canvas.measure(room, words, size, Face.STORY, most).height for words in lines]


def _last_told(canvas: Canvas, box: Box, told: Sequence[Told]) -> None:
    said = [joined(": ", (one.speaker, one.words)) for one in told]
    room = _titled(canvas, box, "Last told", said, Ink.BAND)
    names = (canvas.measure(room._replace(w=_SPEAKER), t.speaker, 0, Face.STRONG, 2) for t in told)
    widest = max(name.width for name in names) + 2
    for place, one in zip(room.rows(*[FILL] * len(told), gap=6), told, strict=True):
        speaker, words = place.columns(widest, FILL, gap=_GAP)
        canvas.text(speaker, one.speaker, 0, Face.STRONG, Ink.MUTED, lines=2, may_cut=True)
        two_rows = words._replace(h=2.5 * canvas.least * LEADING)
        *longer, brief = _briefer(one.words)
        fitting = (x for x in longer if _fits(canvas, two_rows, [x], canvas.least, 0))
        size = canvas.least + 7
        canvas.text(words, next(fitting, brief), size, Face.ITALIC, lines=2, may_cut=True)
