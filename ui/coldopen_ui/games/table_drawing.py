"""What surrounds every game's table: the stage, the cue, and on the display a caption."""

from dataclasses import dataclass

from coldopen.engine.inputs import PendingMove
from coldopen.engine.views import View
from coldopen.games import Game
from coldopen_ui.games import layout_of
from coldopen_ui.games.captions import Caption, draw_caption
from coldopen_ui.table.art.text import Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import Shortener

_SIDE = 40
_MOST_DOTS = 12


@dataclass(frozen=True)
class TableDrawing:
    """A drawing of the whole table. It is only ever given the public view."""

    game: Game
    view: View
    pending: PendingMove | None = None
    caption: Caption | None = None
    looking: str = ""

    def __call__(self, canvas: Canvas) -> None:
        names = [seat.name for seat in self.view.seats]
        canvas.shorteners = Shortener(names), Shortener(names, tight=True)
        canvas.pending, canvas.looking = self.pending, self.looking
        whole = canvas.area
        top = self._header(canvas, whole.inset(_SIDE, 16))
        bottom = draw_caption(canvas, whole, self.caption) if canvas.display else whole.bottom - 8
        canvas.area = Box(_SIDE, top, whole.w - 2 * _SIDE, bottom - top - 16)
        layout_of(self.game).draw(canvas, self.view)

    def _header(self, canvas: Canvas, room: Box) -> float:
        line, view = canvas.line_height, self.view
        hint_height = 0 if canvas.display else 2 * line  # a hint is for whoever works the laptop
        cue_height = canvas.least * 2.5
        if canvas.measure(room._replace(h=cue_height), view.cue, 0, Face.HEADING).cut:
            cue_height += line  # it may quote what somebody typed
        eyebrow, cue, hint, _ = room.rows(line + 2, cue_height, hint_height, FILL)
        begun, rounds = view.progress
        dots = rounds if rounds <= _MOST_DOTS else 0
        indent = dots * 26 + 12 * bool(dots)
        stage = Box(eyebrow.x + indent, eyebrow.y, eyebrow.w - indent - 30, eyebrow.h)
        canvas.text(stage, view.stage, 0, Face.CAPITALS, Ink.GOLD, may_cut=True)
        for number in range(dots):
            dot = Box.around(eyebrow.x + 10 + 26 * number, eyebrow.cy, 17)
            canvas.panel(dot, Ink.GOLD if number < begun else None, Ink.GOLD)
        canvas.text(cue, view.cue, canvas.least * 2, Face.HEADING)
        if not canvas.display:
            canvas.text(hint, view.hint, canvas.least + 2, ink=Ink.MUTED, top=True)
        return hint.bottom + 12 * canvas.display
