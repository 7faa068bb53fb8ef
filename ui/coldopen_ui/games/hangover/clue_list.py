"""The clues that 007 woke up to, each marked as open or explained."""

from coldopen.games.hangover.story_panels import clue_tally
from coldopen.games.hangover.view import ClueView, ElementView, HangoverView
from coldopen.words import isolated
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt

_MOST_LINES = 4.5


def title(view: HangoverView) -> str:
    return f"Clues: {clue_tally(view)}"


def draw(canvas: Canvas, view: HangoverView, room: Box, lit: ElementView | None = None) -> None:
    """A click marks one as explained by the card that is `lit`, or takes that mark off."""
    line, clues = canvas.line_height, list(view.clues)
    most = max(1, int(room.h / line))
    if len(clues) > most:
        clues.sort(key=lambda clue: bool(clue.explained_by))
        room, foot = room.rows(FILL, line)
        clues, rest = clues[: most - 1], clues[most - 1 :]
        still = sum(not clue.explained_by for clue in rest)
        more = f"and {len(rest)} more" + f", {still} open" * bool(still)
        canvas.text(foot, more, ink=Ink.MUTED, may_cut=True)
    room = room._replace(h=min(room.h, len(clues) * line * _MOST_LINES))
    for clue, row in zip(clues, room.rows(*[FILL] * len(clues)), strict=True):
        _clue(canvas, clue, row, bool(lit and clue.number in lit.explains))


def _clue(canvas: Canvas, clue: ClueView, row: Box, lit: bool) -> None:
    line, told = canvas.line_height, isolated(excerpt(clue.text))
    if lit:
        canvas.panel(row.inset(-5, 1), Ink.LIT, Ink.GOLD, radius=8)
    mark, words = row.columns(line - 2, FILL, gap=8)
    explained = bool(clue.explained_by)
    ink = Ink.MUTED if explained and not lit else Ink.TEXT
    used = canvas.text(words, told, 0, Face.STORY, ink, may_cut=True)
    _badge(canvas, Box.around(mark.cx, used.y + line / 2, line - 3), explained)
    state = "This explains it. Click to unmark" if lit else "Explained" if explained else "Open"
    canvas.spot(row, f"Clue: {told}\n{state}", f"{'unexplain' if lit else 'clue'}:{clue.number}")


def _badge(canvas: Canvas, place: Box, explained: bool) -> None:
    canvas.panel(place, Ink.GREEN if explained else Ink.RED, None, radius=place.w)
    if explained:
        tick = ((0.26, 0.52), (0.44, 0.7), (0.75, 0.33))
        canvas.line([(place.x + x * place.w, place.y + y * place.h) for x, y in tick], Ink.WHITE, 3)
    else:
        canvas.text(place.inset(0, -2), "?", 0, Face.BOLD, Ink.WHITE, Align.CENTRE)
