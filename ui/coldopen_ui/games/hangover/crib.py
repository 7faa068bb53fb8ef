"""The crib for a hand that is played with real cards and chips."""

from typing import Final

from coldopen.games.hangover.view import Crib, HangoverView
from coldopen_ui.games.hangover import rail
from coldopen_ui.games.hangover.common import titled
from coldopen_ui.table.art.pieces import CardArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import CARD_RATIO, FILL, Box, Share
from coldopen_ui.table.canvas import Canvas
from coldopen_ui.table.look import Ink

_HEADINGS: Final = ("", "Deal", "Starts", "Bet", "Flood")
_WIDTHS: Final = (Share(1.45), Share(1.65), Share(1.6), Share(0.8), Share(1.2))


def draw(canvas: Canvas, view: HangoverView, crib: Crib) -> None:
    line = canvas.line_height
    main, hands, side = canvas.area.columns(FILL, canvas.least * 14, rail.width(canvas), gap=14)
    seats, streets, rules = main.rows(line * 2.5 + 16, FILL, line * 4 + 16, gap=12)
    with canvas.early():
        _seats(canvas, view, crib, seats)
        _streets(canvas, view, crib, streets)
        canvas.panel(rules)
        canvas.text(rules.inset(16, 6), " ".join(crib.rules), 28, ink=Ink.MUTED)
        _hands(canvas, crib, hands)
    rail.draw(canvas, view, side)


def _seats(canvas: Canvas, view: HangoverView, crib: Crib, room: Box) -> None:
    jobs = {
        "Button": view.button,
        f"Small blind {crib.small_blind}": crib.small,
        f"Big blind {2 * crib.small_blind}": crib.big,
    }
    for (job, seat), plate in zip(jobs.items(), room.columns(*[FILL] * 3, gap=10), strict=True):
        canvas.panel(plate, Ink.BAND)
        above, below = plate.inset(8).rows(canvas.line_height, FILL)
        canvas.text(above, job, 26, Face.STRONG, Ink.GOLD, Align.CENTRE)
        name = titled(view, seat)
        canvas.text(below, name, 38, Face.STRONG, align=Align.CENTRE, lines=1, may_cut=True)
        canvas.spot(plate, f"{job}: {name}")


def _streets(canvas: Canvas, view: HangoverView, crib: Crib, room: Box) -> None:
    canvas.panel(room)
    inside = room.inset(16, 10)
    inside = inside.centred(inside.w, min(inside.h, canvas.line_height + 110 * len(crib.streets)))
    head, *rows = inside.rows(canvas.line_height + 6, *[FILL] * len(crib.streets))
    for words, cell in zip(_HEADINGS, head.columns(*_WIDTHS, gap=8), strict=True):
        canvas.label(cell, words, Align.CENTRE)
    for street, row in zip(crib.streets, rows, strict=True):
        name, dealt, first, bet, flood = row.columns(*_WIDTHS, gap=8)
        starter = view.seats[street.first].name
        canvas.line([(row.x, row.y), (row.right, row.y)])
        canvas.text(name, street.name, 32, Face.HEADING, lines=1)
        canvas.text(dealt, street.dealt, 28, align=Align.CENTRE, lines=1)
        canvas.text(first, starter, 32, align=Align.CENTRE, lines=1, may_cut=True)
        canvas.text(bet, str(street.bet), 42, Face.BOLD, Ink.GOLD, Align.CENTRE)
        canvas.text(flood, str(street.flood_price), 42, Face.BOLD, align=Align.CENTRE)
        canvas.spot(row, street.in_words(starter))


def _hands(canvas: Canvas, crib: Crib, room: Box) -> None:
    canvas.panel(room)
    title, *rows = room.inset(14, 10).rows(canvas.line_height, *[FILL] * len(crib.hands), gap=4)
    canvas.label(title, "Best hand first", Align.CENTRE)
    for (name, cards), row in zip(crib.hands.items(), rows, strict=True):
        words, example = row.columns(canvas.least * 6.9, FILL)
        canvas.text(words, name, 0, Face.STRONG, lines=1)
        width = min(row.h / CARD_RATIO, example.w / 3.4)
        places = example.spread(5, width, width * CARD_RATIO, 2, left=True)
        for card, place in zip(cards, places, strict=False):
            canvas.put(CardArt(card), place)
    canvas.spot(room, f"Hands, best first: {', '.join(crib.hands)}")
