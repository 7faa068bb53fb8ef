"""Which of The Hangover's tables is laid out at each step."""

from coldopen.games.hangover.state import KINDS
from coldopen.games.hangover.view import HangoverView
from coldopen_ui.games.hangover import blackjack, crib, opening, poker, split, timeline
from coldopen_ui.games.hangover.ending import Ending
from coldopen_ui.games.hangover.reader import Reader
from coldopen_ui.games.hangover.trail import Trail
from coldopen_ui.table.canvas import Canvas

_SEATS = {f"{verb}:{n}": str((n + 1) % 10) for verb in ("rank", "appoint") for n in range(10)}
KEYS = {
    **{f"length:{rounds}": str(rounds) for rounds in range(1, 10)},
    "choose": "1",
    "write": "2",
    "hit": "1",
    "stand": "2",
    "blackjack": "0",
    "call": "1",
    "check": "1",
    "raise": "2",
    "bet": "2",
    "fold": "3",
    "rest_call": "4",
    "all_check": "4",
    "flood:1": "7",
    "flood:2": "8",
    "flood:3": "9",
    **_SEATS,
    **{f"buy:{kind}": str(number) for number, kind in enumerate(KINDS, 1)},
    "build": "7",
    "no_but": "8",
    "explain": "9",
    "done": "0",
    "refuse": "2",
    "withdraw": "2",
    "close_undone": "2",
}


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
    if trail.at is not None:
        Reader(trail).draw()
    elif view.looks_back:
        Ending(trail).draw()
    else:
        timeline.draw(trail)
