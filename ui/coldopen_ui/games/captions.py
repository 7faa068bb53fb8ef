"""The words at the foot of the display, a page at a time."""

from dataclasses import dataclass

from coldopen.engine.views import View
from coldopen.story.record import Record
from coldopen.story.shots import captioned
from coldopen_ui.table.art.text import LEADING, Face, pages
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

EMS = 38
"""The width of a page, which is the same under a scene as under the table."""
_SIDE, _PADDING, _NAME, _GAP = 40, 26, 250, 30


@dataclass(frozen=True)
class Caption:
    entry: int
    """It stays the same when the passage is mended, or becomes an element."""
    speaker: str
    """Empty for the table as a whole, and while there is doubt."""
    text: str
    page: int = 0

    @property
    def pages(self) -> tuple[str, ...]:
        return pages(self.text, Face.ITALIC, EMS - 1, lines=2, dots=True)

    @property
    def words(self) -> str:
        return self.pages[min(self.page, len(self.pages) - 1)]


def captions_of(record: Record, step: int | None = None, view: View | None = None) -> list[Caption]:
    """In order. A caller that has the public view saves its being built again."""
    told = captioned(record, view or record.view(None, step), step)
    return [Caption(passage.entry, passage.speaker, passage.text) for passage in told]


def caption_of(record: Record, step: int | None = None, view: View | None = None) -> Caption | None:
    return next(reversed(captions_of(record, step, view)), None)


def draw_caption(canvas: Canvas, whole: Box, caption: Caption | None) -> float:
    """Under the table. Returns the top of the band, whose room is kept even while it is empty."""
    height = (canvas.least + 6) * LEADING * 2 + 18
    band = Box(_SIDE, whole.bottom - height - 14, whole.w - 2 * _SIDE, height)
    if caption:
        canvas.panel(band, Ink.BAND, None)
        inside = band.inset(_PADDING, 6)
        name = inside._replace(w=_NAME)
        used = canvas.text(name, caption.speaker, 0, Face.CAPITALS, Ink.GOLD, may_cut=True).w
        words = inside.columns(used and used + _GAP, FILL)[1]
        size = canvas.least + (10 if len(caption.pages) == 1 else 6)
        canvas.text(words, caption.words, size, Face.ITALIC)
    return band.y
