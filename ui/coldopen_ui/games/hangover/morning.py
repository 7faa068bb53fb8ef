"""The morning after: his last memory, the dark, and the clues that he wakes to."""

from coldopen.games.hangover.state import BLACKOUT, HOLIDAY
from coldopen.words import count
from coldopen_ui.games.hangover import budget, ribbon
from coldopen_ui.games.hangover.art import DarkArt
from coldopen_ui.games.hangover.common import framed
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.games.hangover.trail import Trail
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink


def draw(trail: Trail) -> None:
    canvas, view, line = trail.canvas, trail.view, trail.canvas.line_height
    top, middle, foot = canvas.area.rows(line * 2.7, FILL, line * 3 + 22, gap=14)
    trail.draw(top)
    task, cast = foot.columns(FILL, Share(2), gap=10)
    budget.draw_task(canvas, view, task)
    budget.draw_cast(canvas, view, cast, view.characters)

    rounds, slips = ribbon.rounds_to_come(view, BLACKOUT), Slips(canvas, view, task.centred(60, 40))
    width = canvas.least * (8.5 + 1.1 * rounds)
    before, dark, after = middle.columns(FILL, width, Share(2.35), gap=10)
    with canvas.early():
        canvas.put(DarkArt(), dark)
        words = f"{count(rounds, 'round')} still dark"
        canvas.text(dark.inset(6), words, canvas.least + 6, Face.ITALIC, Ink.WHITE, Align.CENTRE)

    inside = framed(canvas, before, "His last memory")
    if told := [scene for scene in view.timeline if scene.phase == HOLIDAY][-1].elements:
        slips.beside(told, inside)
    else:
        _empty(canvas, inside, "Nothing was told.")
    inside = framed(canvas, after, "He wakes: the clues", True)
    if clues := next(scene.elements for scene in view.timeline if scene.phase is None):
        slips.draw(clues, inside, columns=2)
    else:
        _empty(canvas, inside, "Where is he, who is that, and what is he wearing?")


def _empty(canvas: Canvas, room: Box, words: str) -> None:
    canvas.text(room.inset(24), words, 32, Face.ITALIC, Ink.MUTED, Align.CENTRE)
