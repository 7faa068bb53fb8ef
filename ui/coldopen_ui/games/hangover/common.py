"""Small things that several of the tables draw."""

from typing import Final

from coldopen.games.hangover.state import Kind
from coldopen.games.hangover.view import ElementView, HangoverView
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink

KIND_INKS: Final[dict[Kind, Ink]] = {
    "detail": Ink.BLACK,
    "event": Ink.BLUE,
    "character": Ink.PURPLE,
    "place": Ink.GREEN,
    "scene": Ink.PENCIL,
    "twist": Ink.RED,
}
_CHIPS: Final = ((50, Ink.BLACK), (10, Ink.GREEN), (4, Ink.RED), (1, Ink.BLUE))
_MOST_CHIPS: Final = 7


def titled(view: HangoverView, seat: int) -> str:
    seated = view.seats[seat]
    return f"{seated.role} · {seated.name}" if seated.role else seated.name


def place_of(element: ElementView) -> str:
    return f"element:{element.number}"


def framed(canvas: Canvas, place: Box, title: str, lit: bool = False, spare: float = 0) -> Box:
    """A titled panel, with `spare` room left after the title. Returns its inside."""
    heading, inside = place.inset(12, 9).rows(canvas.line_height + 4, FILL, gap=6)
    with canvas.early():
        canvas.panel(place, edge=Ink.GOLD if lit else Ink.EDGE, radius=14, width=2 + lit)
        ink, heading = Ink.GOLD if lit else Ink.MUTED, heading._replace(w=heading.w - spare)
        canvas.text(heading, title, canvas.least + 3, Face.HEADING, ink, may_cut=True)
    return inside


def button(canvas: Canvas, place: Box, words: str, target: str, name: str = "") -> None:
    """Without a target it is faded."""
    fade = 1 if target else 0.35
    canvas.panel(place, Ink.RAISED, Ink.EDGE, radius=10, opacity=fade)
    canvas.text(place.inset(4, 0), words, 0, Face.STRONG, align=Align.CENTRE, opacity=fade)
    canvas.spot(place, name or words, target)


def chips_for(amount: int) -> list[Ink]:
    """A heap that looks like this amount. The number beside it is what counts."""
    inks: list[Ink] = []
    for value, ink in _CHIPS:
        number, amount = divmod(amount, value)
        inks += [ink] * min(number, _MOST_CHIPS)
    return inks[:_MOST_CHIPS]


def heap(canvas: Canvas, key: str, room: Box, amount: int, route: Route) -> None:
    """Chips as tall as the room, overlapping from its right-hand end."""
    inks, side = chips_for(amount), room.h
    step = min(side * 0.36, (room.w - side) / max(len(inks) - 1, 1))
    for number, ink in enumerate(inks):
        left = room.right - side - step * (len(inks) - 1 - number)
        canvas.chip(f"{key} {number} {ink.name}", Box(left, room.y, side, side), ink, route)


def arrow(canvas: Canvas, tail: float, tip: float, y: float, ink: Ink) -> None:
    back = 8 if tail > tip else -8
    canvas.line([(tail, y), (tip, y), (tip + back, y - 7), (tip, y), (tip + back, y + 7)], ink, 3)
