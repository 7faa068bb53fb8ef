"""The table of a game that has no layout of its own: its seats, and its view's panels."""

from math import ceil

from coldopen.engine.views import Panel, View
from coldopen.words import joined
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

KEYS: dict[str, str] = {}
_GAP = 16
_MOST_ACROSS = 5
_LARGEST_DIE = 110


def draw(canvas: Canvas, view: View) -> None:
    seat_rows = ceil(len(view.seats) / _MOST_ACROSS)
    middle, foot = canvas.area.rows(FILL, seat_rows * (3 * canvas.line_height + 20), gap=_GAP)
    for number, place in enumerate(_grid(middle, len(view.panels))):
        _panel(canvas, view.panels[number], f"panel {number}", place)
    for seat, place in enumerate(_grid(foot, len(view.seats))):
        _seat(canvas, view, seat, place)


def _grid(room: Box, cells: int) -> list[Box]:
    down = ceil(cells / _MOST_ACROSS) or 1
    rows = room.rows(*[FILL] * down, gap=_GAP)
    return [cell for row in rows for cell in row.columns(*[FILL] * ceil(cells / down), gap=_GAP)][
        :cells
    ]


def _seat(canvas: Canvas, view: View, seat: int, place: Box) -> None:
    player = view.seats[seat]
    canvas.panel(place, edge=Ink.GOLD if seat in view.acting else Ink.EDGE)
    name, status = place.inset(12, 6).rows(Share(1.4), FILL)
    about = " · ".join(filter(None, (player.role, player.status)))
    canvas.text(name, player.name, 34, Face.STRONG, align=Align.CENTRE, lines=1, may_cut=True)
    canvas.text(status, about, ink=Ink.MUTED, align=Align.CENTRE, may_cut=True)
    canvas.spot(
        place,
        f"{player.name}. {about}",
        f"seat:{seat}",
        seat if player.has_secret else None,
    )


def _panel(canvas: Canvas, panel: Panel, key: str, place: Box) -> None:
    canvas.panel(place)
    canvas.spot(place, joined(". ", (panel.title, *panel.lines)))
    title, body = place.inset(16, 12).rows(canvas.line_height + 4, FILL, gap=8)
    canvas.text(title, panel.title, 0, Face.CAPITALS, Ink.GOLD, lines=1, may_cut=True)
    wanted = ((panel.cards, Share(2.2)), (panel.dice, FILL), (panel.lines, FILL))
    parts = iter(body.rows(*(size for things, size in wanted if things), gap=10))
    if panel.cards:
        room = next(parts)
        size = room.card()
        for number, box in enumerate(room.spread(len(panel.cards), size.w, size.h, 10)):
            canvas.card(f"{key} card {number}", box, panel.cards[number], where=panel.title)
    if panel.dice:
        room, dice = next(parts), [(pool, face) for pool in panel.dice for face in pool.faces]
        side = min(room.h, room.w / max(len(dice), 1) - 8, _LARGEST_DIE)
        for number, box in enumerate(room.spread(len(dice), side, side, 8)):
            pool, face = dice[number]
            canvas.die(f"{key} die {number}", box, DieArt(face, pool.colour), where=pool.label)
    if panel.lines:
        canvas.text(next(parts), "\n".join(panel.lines), 30, align=Align.CENTRE, may_cut=True)
