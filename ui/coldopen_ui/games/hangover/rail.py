"""Beside the poker table: the Martini Meter, and what the story has to keep in mind."""

from coldopen.games.hangover.state import BLACKOUT, HOLIDAY
from coldopen.games.hangover.view import HangoverView
from coldopen.words import count
from coldopen_ui.games.hangover import clue_list
from coldopen_ui.games.hangover.art import MartiniArt
from coldopen_ui.games.hangover.common import KEYS, button
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.shortcuts import move_key

_CHIP = 46


def width(canvas: Canvas) -> float:
    return canvas.least * 6 + 150


def draw(canvas: Canvas, view: HangoverView, room: Box) -> None:
    meter, notes = room.rows(Share(1.15 if len(view.players) < 8 else 0.95), FILL, gap=12)
    with canvas.early():
        if canvas.display:  # the room needs the notes when it tells, and the scene has them
            _meter(canvas, view, room.centred(room.w, meter.h))
        else:
            _meter(canvas, view, meter)
            _notes(canvas, view, notes)


def _meter(canvas: Canvas, view: HangoverView, room: Box) -> None:
    line, centre = canvas.line_height, Align.CENTRE
    canvas.panel(room)
    title, glass, names, floods, price = room.inset(12, 10).rows(
        line, FILL, line + 6, line, line + 16
    )
    canvas.label(title, "Martini Meter", centre)
    # The glass is as full as Everyone Else's hold on him.
    canvas.put(MartiniArt(view.meter[1] / max(sum(view.meter), 1)), glass.inset(0, 4))
    sides = glass.columns(FILL, FILL, gap=90)
    for side, (name, chips) in enumerate(zip(("007", "The rest"), view.meter, strict=True)):
        canvas.text(names.columns(FILL, FILL)[side], name, 26, Face.STRONG, align=centre)
        ink = Ink.GOLD if chips else Ink.MUTED
        canvas.text(floods.columns(FILL, FILL)[side], count(chips, "Flood"), ink=ink, align=centre)
    _chips(canvas, view, sides)
    bond, others = (count(chips, "Flood") for chips in view.meter)
    canvas.spot(room, f"The Martini Meter allows 007 {bond}, and each of the rest {others}")
    if view.floods_open and not canvas.display:
        _buy(canvas, view, price)
    else:
        each = "" if view.crib else f", {view.flood_price} each"
        canvas.text(price, f"Extra cards{each}", ink=Ink.MUTED, align=centre)


def _buy(canvas: Canvas, view: HangoverView, room: Box) -> None:
    most = view.floods_open
    for number, cell in enumerate(room.columns(*[FILL] * most, gap=4), 1):
        name, move = f"Buy {count(number, 'Flood')}", f"flood:{number}"
        words = name if most == 1 else f"Buy {number}" if most <= 3 else str(number)
        key = move_key(KEYS[move]) if move in KEYS else ""
        button(canvas, cell, words, move, f"{name} for {number * view.flood_price}", key)


def _chips(canvas: Canvas, view: HangoverView, sides: list[Box]) -> None:
    """The chip that crossed last is seen to, each time the table is cleared for a new hand."""
    before, after = sides if view.leaving_bond else sides[::-1]
    total, crossed = sum(view.meter), view.meter[view.leaving_bond]
    for number in (*range(crossed), *range(total - 1, crossed - 1, -1)):
        start = _chip(before, total - 1 - number, total)
        place = _chip(after, number, total) if number < crossed else start
        crossing = number == crossed - 1 and view.step == "between"
        route = Route(start, beat=1) if crossing else Route()
        canvas.chip(f"meter {view.phase} {number}", place, Ink.BLUE, route)


def _chip(side: Box, number: int, of: int) -> Box:
    """Stacked from the bottom, under the bowl of the glass."""
    step = min(24, (side.h * 0.72 - _CHIP) / max(of - 1, 1))
    return Box(side.cx - _CHIP / 2, side.bottom - _CHIP - number * step, _CHIP, _CHIP)


def _notes(canvas: Canvas, view: HangoverView, room: Box) -> None:
    canvas.panel(room)
    heading, inside = room.inset(14, 10).rows(canvas.line_height, FILL, gap=4)
    if view.phase == BLACKOUT:
        canvas.text(heading, clue_list.title(view), 0, Face.BOLD, Ink.GOLD, Align.CENTRE)
        clue_list.draw(canvas, view, inside)
        return
    if view.phase == HOLIDAY:
        title, notes = "The plan", [fact.text for fact in view.premise]
    else:
        unexplained = [clue for clue in view.clues if not clue.explained_by]
        title, notes = "Still to do", [view.premise[-1].text]
        notes += [f"Explain: {excerpt(clue.text)}" for clue in unexplained]
    canvas.label(heading, title, Align.CENTRE)
    most = int(inside.h / canvas.line_height)
    shown = (
        notes if len(notes) <= most else [*notes[: most - 1], f"and {len(notes) - most + 1} more"]
    )
    for note, row in zip(shown, inside.rows(*[FILL] * len(shown)), strict=True):
        dot, words = row.columns(18, FILL)
        size = 32 if len(notes) == 1 else 0
        used = canvas.text(words, note, size, Face.STORY, may_cut=True)
        canvas.panel(Box.around(dot.x + 4, used.y + canvas.line_height / 2, 9), Ink.RED, None)
    canvas.spot(room, "\n".join((title, *notes)))
