"""Which of The Hangover's tables is laid out at each step."""

from coldopen.games.hangover.view import HangoverView
from coldopen_ui.games.hangover import blackjack, crib, morning, opening, poker, split
from coldopen_ui.games.hangover.common import KEYS
from coldopen_ui.games.hangover.ending import Ending
from coldopen_ui.games.hangover.reader import Reader
from coldopen_ui.games.hangover.trail import Trail
from coldopen_ui.table.canvas import Canvas

__all__ = ["KEYS", "draw"]


def draw(canvas: Canvas, view: HangoverView) -> None:
    match view.step:
        case _ if view.looks_back:
            _story(canvas, view)
        case "length" | "blackout_length":
            opening.draw_lengths(canvas, view)
        case "task" if opening.choosing(canvas):
            opening.draw_plan(canvas, view)
        case "part" | "blackjack" | "placing":
            blackjack.draw(canvas, view)
        case "task" | "clues" if any(player.cards for player in view.players):
            blackjack.draw(canvas, view)
        case "holiday" | "packing" | "task" | "call":
            opening.draw_plan(canvas, view)
        case _ if view.crib:
            crib.draw(canvas, view, view.crib)
        case "between" | "betting" | "flood" | "dealing" | "showdown" | "ranking":
            poker.draw(canvas, view)
        case "split":
            split.draw(canvas, view)
        case _:
            _story(canvas, view)


def _story(canvas: Canvas, view: HangoverView) -> None:
    trail = Trail(canvas, view)
    if trail.at is not None or (view.narrators and not view.looks_back):
        Reader(trail).draw()
    elif view.looks_back:
        Ending(trail).draw()
    else:
        morning.draw(trail)
