"""What surrounds every game's table: the stage, the cue, and on the display a caption."""

from dataclasses import dataclass

from coldopen.engine.views import View
from coldopen.games import Game
from coldopen.journal.scenes import passages
from coldopen.story.record import Record
from coldopen.words import TABLE
from coldopen_ui.games import layout_of
from coldopen_ui.story.pending import PendingMove
from coldopen_ui.table.art.text import LEADING, Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.names import Shortener

_SIDE = 40
_MOST_DOTS = 12


@dataclass(frozen=True)
class Caption:
    speaker: str
    text: str


def caption_of(record: Record, step: int | None = None) -> Caption | None:
    """The latest thing told in this scene or the one before."""
    told = passages(record.journal(None, step).scenes(last=2))
    shown = [p for p in told if not (p.struck or p.cancelled)]
    return Caption(shown[-1].speaker, shown[-1].text) if shown else None


@dataclass(frozen=True)
class TableDrawing:
    """A drawing of the whole table. It is only ever given the public view."""

    game: Game
    view: View
    pending: PendingMove | None = None
    caption: Caption | None = None

    def __call__(self, canvas: Canvas) -> None:
        canvas.shorten = Shortener(seat.name for seat in self.view.seats)
        canvas.pending = self.pending
        whole = canvas.area
        top = self._header(canvas, whole.inset(_SIDE, 16))
        bottom = self._caption(canvas, whole) if canvas.display else whole.bottom - 8
        canvas.area = Box(_SIDE, top, whole.w - 2 * _SIDE, bottom - top - 16)
        layout_of(self.game).draw(canvas, self.view)

    def _header(self, canvas: Canvas, room: Box) -> float:
        line, view = canvas.line_height, self.view
        hint_height = line if canvas.display else 2 * line
        eyebrow, cue, hint, _ = room.rows(line + 2, canvas.least * 2.5, hint_height, FILL)
        title = 0.0
        if canvas.display:
            title = canvas.text(eyebrow, self.game.title, ink=Ink.MUTED, align=Align.RIGHT).w
        begun, rounds = view.progress
        dots = rounds if rounds <= _MOST_DOTS else 0
        indent = dots * 26 + 12 * bool(dots)
        stage = Box(eyebrow.x + indent, eyebrow.y, eyebrow.w - indent - title - 30, eyebrow.h)
        canvas.text(stage, view.stage, 0, Face.CAPITALS, Ink.GOLD, may_cut=True)
        for number in range(dots):
            dot = Box.around(eyebrow.x + 10 + 26 * number, eyebrow.cy, 17)
            canvas.panel(dot, Ink.GOLD if number < begun else None, Ink.GOLD)
        canvas.text(cue, view.cue, canvas.least * 2, Face.HEADING)
        size = canvas.least + 2
        canvas.text(hint, view.hint, size, ink=Ink.MUTED, top=True, may_cut=canvas.display)
        return hint.bottom + 12 * canvas.display

    def _caption(self, canvas: Canvas, whole: Box) -> float:
        height = (canvas.least + 6) * LEADING * 2 + 18
        band = Box(_SIDE, whole.bottom - height - 14, whole.w - 2 * _SIDE, height)
        if self.caption:
            canvas.panel(band, Ink.BAND, None)
            inside, name = band.inset(26, 6), self.caption.speaker or TABLE
            used = canvas.text(
                inside._replace(w=250), name, 0, Face.CAPITALS, Ink.GOLD, may_cut=True
            )
            words = inside.columns(used.w + 30, FILL)[1]
            canvas.text(words, self.caption.text, canvas.least + 10, Face.ITALIC, may_cut=True)
        return band.y
