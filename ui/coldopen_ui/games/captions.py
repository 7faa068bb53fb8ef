"""The band at the foot of the display, which shows a passage a page at a time."""

from dataclasses import dataclass

from coldopen.journal.scenes import Passage
from coldopen.story.record import Record
from coldopen.words import TABLE
from coldopen_ui.table.art.text import LEADING, Face, pages
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import WIDTH, Canvas
from coldopen_ui.table.look import Ink

_SIDE, _PADDING, _NAME, _GAP = 40, 26, 250, 30
_PAGE_WIDTH = WIDTH - 2 * (_SIDE + _PADDING) - _NAME - _GAP


@dataclass(frozen=True)
class Caption:
    entry: int
    """It stays the same when the passage is mended, or becomes an element."""
    speaker: str
    text: str
    earlier: bool
    """It was told in the scene before the open one."""
    page: int = 0


def captions_of(record: Record, step: int | None = None) -> list[Caption]:
    """What the table has been told in this scene and the one before, in order."""
    scenes = record.journal(None, step).scenes(last=2)
    return [
        Caption(told.entry, told.speaker, told.text, scene is not scenes[-1])
        for scene in scenes
        for told in scene.items
        if isinstance(told, Passage) and told.text
        if not (told.struck or told.cancelled)
    ]


def caption_of(record: Record, step: int | None = None) -> Caption | None:
    return next(reversed(captions_of(record, step)), None)


def pages_of(canvas: Canvas, caption: Caption) -> tuple[str, ...]:
    ems = _PAGE_WIDTH / (canvas.least + 6) - 1
    return pages(canvas.shorten(caption.text), Face.ITALIC, ems, lines=2, dots=True)


def draw_caption(canvas: Canvas, whole: Box, caption: Caption | None) -> float:
    """Returns the top of the band, whose room is kept even while it is empty."""
    height = (canvas.least + 6) * LEADING * 2 + 18
    band = Box(_SIDE, whole.bottom - height - 14, whole.w - 2 * _SIDE, height)
    if caption:
        canvas.panel(band, Ink.BAND, None)
        inside = band.inset(_PADDING, 6)
        name, used = inside._replace(w=_NAME), 0.0
        if caption.earlier:
            name, when = name.rows(FILL, FILL)
            used = canvas.text(when, "in the last scene", ink=Ink.MUTED, top=True).w
        speaker = caption.speaker or TABLE
        used = max(used, canvas.text(name, speaker, 0, Face.CAPITALS, Ink.GOLD, may_cut=True).w)
        words, told = inside.columns(used + _GAP, FILL)[1], pages_of(canvas, caption)
        size = canvas.least + (10 if len(told) == 1 else 6)
        ink = Ink.MUTED if caption.earlier else Ink.TEXT
        canvas.text(words, told[min(caption.page, len(told) - 1)], size, Face.ITALIC, ink)
    return band.y
