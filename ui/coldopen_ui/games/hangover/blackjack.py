"""Blackjack, face up, beside what it is being played for."""

from math import ceil

from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.state import BOND
from coldopen.games.hangover.view import HangoverView
from coldopen.words import isolated
from coldopen_ui.games.hangover.common import titled
from coldopen_ui.games.hangover.opening import ticket
from coldopen_ui.games.hangover.slips import Slips
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import CARD_RATIO, FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink


def draw(canvas: Canvas, view: HangoverView) -> None:
    side, hands, prize = canvas.area.columns(104, FILL, 400 if view.round else 330, gap=18)
    shoe = side.inset(3, 0).moved(3, 0).card()
    with canvas.early():
        canvas.deck(shoe)
    seats = [seat for seat, player in enumerate(view.players) if seat != BOND and not player.away]
    across = 1 if len(seats) <= 3 else 2 if len(seats) <= 6 else 3
    down = ceil(len(seats) / across)
    rows = hands.centred(hands.w, min(hands.h, down * 320)).rows(*[FILL] * down, gap=12)
    cells = [cell for row in rows for cell in row.columns(*[FILL] * across, gap=12)]
    for seat, cell in zip(seats, cells, strict=False):
        _hand(canvas, view, seat, cell, shoe)
    if view.round:
        _clues(canvas, view, prize)
    else:
        ticket(canvas, view, view.premise[-1], prize.centred(prize.w, min(prize.h, 620)), shoe)


def _hand(canvas: Canvas, view: HangoverView, seat: int, cell: Box, shoe: Box) -> None:
    player, line, acting = view.players[seat], canvas.line_height, seat in view.acting
    with canvas.early():
        canvas.panel(cell)
    if acting:
        canvas.glow(cell.inset(3), 14)
    if cell.w > 700:
        words, cards = cell.inset(24, 16).columns(300, FILL, gap=16)
        name, total = words.centred(words.w, line * 4.4).rows(FILL, Share(1.4))
    else:
        name, cards, total = cell.inset(16, 10).rows(line + 4, FILL, line + 4, gap=6)
    title = f"{ordinal(player.place)} · " * bool(player.place) + titled(view, seat)
    ink = Ink.GOLD if acting else Ink.TEXT
    canvas.text(name, title, 38, Face.STRONG, ink, lines=1, may_cut=True)
    ink = Ink.ALERT if player.bust else Ink.GOLD
    canvas.text(total, player.reason, 46, Face.BOLD, ink, may_cut=True)
    canvas.spot(cell, f"{isolated(title)}. {player.reason}", f"seat:{seat}")
    height = min(cards.h, 220)
    places = cards.spread(len(player.cards) or 2, height / CARD_RATIO, height, 8, left=True)
    for number, place in enumerate(places):
        if not player.cards:
            canvas.slot(place)
            continue
        key, card = f"blackjack {view.hand} {seat} {number}", player.cards[number]
        canvas.card(key, place, card, Route(shoe), where=view.seats[seat].name)


def _clues(canvas: Canvas, view: HangoverView, room: Box) -> None:
    clues = next(scene.elements for scene in view.timeline if scene.phase is None)
    heading, inside = room.inset(14, 12).rows(canvas.line_height + 6, FILL, gap=8)
    with canvas.early():
        canvas.panel(room, edge=Ink.GOLD)
        canvas.text(heading, "He wakes: the clues", 30, Face.HEADING, Ink.GOLD)
    if clues:
        Slips(canvas, view, canvas.area.centred(120, 50)).draw(clues, inside)
    else:
        words = "One clue each, best hand first: the location, a person or an object."
        canvas.text(inside.inset(20), words, 32, Face.ITALIC, Ink.MUTED, Align.CENTRE)
