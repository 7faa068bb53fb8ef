"""Small things that several of the tables draw."""

from typing import Final

from coldopen.games.hangover.state import Kind
from coldopen.games.hangover.view import HangoverView
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.box import Box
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


def deck(canvas: Canvas, place: Box) -> None:
    with canvas.early():
        for layer in range(3):
            canvas.put(CardArt(None), place.moved(-3 * layer, -3 * layer))
    canvas.spot(place, "The deck", "deck")


def arrow(canvas: Canvas, tail: float, tip: float, y: float, ink: Ink) -> None:
    back = 8 if tail > tip else -8
    canvas.line([(tail, y), (tip, y), (tip + back, y - 7), (tip, y), (tip + back, y + 7)], ink, 3)
