"""Small things that several of the tables draw."""

from typing import Final

from coldopen.games.hangover.state import KINDS, Kind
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
    "clue:place": "1",
    "clue:character": "2",
    "clue:detail": "3",
    "explain": "J",
    "answer:and": "7",
    "answer:but": "8",
    "answer:no": "9",
    "also": "7",
    "weigh:falls": "7",
    "weigh:tied": "8",
    "weigh:stands": "9",
    "done": "0",
    "refuse": "2",
    "withdraw": "0",
    "close_undone": "2",
}
_CHIPS: Final = ((50, Ink.BLACK), (10, Ink.GREEN), (4, Ink.RED), (1, Ink.BLUE))
_MOST_CHIPS: Final = 7


def titled(view: HangoverView, seat: int) -> str:
    seated = view.seats[seat]
    return f"{seated.role} · {seated.name}" if seated.role else seated.name


def place_of(element: ElementView) -> str:
    return f"element:{element.number}"


def framed(canvas: Canvas, place: Box, title: str, lit: bool = False) -> Box:
    """A titled panel. Returns its inside."""
    heading, inside = place.inset(12, 9).rows(canvas.line_height + 4, FILL, gap=6)
    with canvas.early():
        canvas.panel(place, edge=Ink.GOLD if lit else Ink.EDGE, radius=14, width=2 + lit)
        ink = Ink.GOLD if lit else Ink.MUTED
        canvas.text(heading, title, canvas.least + 3, Face.HEADING, ink, may_cut=True)
    return inside


def button(
    canvas: Canvas, place: Box, words: str, target: str, name: str = "", key: str = ""
) -> None:
    """Without a target it is faded. Its key is shown if there is room."""
    fade, room = 1 if target else 0.35, place.inset(4, 0)
    canvas.panel(place, Ink.RAISED, Ink.EDGE, radius=10, opacity=fade)
    wanted = canvas.measure(room, f"{words}  {key}", 0, Face.STRONG, lines=1)
    if key and not wanted.cut and wanted.width < room.w - 16:
        used = canvas.text(room.inset(6, 0), key, ink=Ink.GOLD, align=Align.RIGHT)
        room = room._replace(w=used.x - room.x)
    canvas.text(room, words, 0, Face.STRONG, align=Align.CENTRE, opacity=fade)
    canvas.spot(place, (name or words) + f". Key {key}" * bool(key), target)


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
