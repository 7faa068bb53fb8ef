"""The showdown: everyone in order of rank, with the reason, and their chips out of the pot."""

from math import ceil

from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.view import HangoverView, Player
from coldopen.words import count
from coldopen_ui.games.hangover.common import heap, titled
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink

_ONE_COLUMN = 5


def draw(canvas: Canvas, view: HangoverView) -> None:
    ranked = sorted(view.narrators, key=lambda seat: view.players[seat].place)
    across = 1 if len(ranked) <= _ONE_COLUMN else 2
    down = ceil(len(ranked) / across)
    top, table = canvas.area.rows(Share(1.25 if down > 3 else 1.5), Share(max(down, 3)), gap=14)
    pot = _board(canvas, view, top)
    columns = table.inset(60 * (across == 1), 0).columns(*[FILL] * across, gap=14)
    rows = [row for column in columns for row in column.rows(*[FILL] * max(down, 3), gap=8)]
    # Last place is drawn first, so that the winner’s cards are the last to turn.
    for order, (seat, row) in reversed(list(enumerate(zip(ranked, rows, strict=False)))):
        _row(canvas, view, seat, row, Route(pot, beat=2 + min(order, 2)))


def _board(canvas: Canvas, view: HangoverView, room: Box) -> Box:
    """Returns the pot's place."""
    rule, cards, pot = room.inset(0, 6).columns(FILL, Share(1.7), FILL, gap=20)
    size = cards.columns(*[FILL] * 5, gap=16)[0].card()
    places = cards.spread(5, size.w, size.h, 16)
    for number, (card, place) in enumerate(zip(view.board, places, strict=False)):
        route = Route(place.moved(0, -place.h * 0.4))
        if card in view.winning:
            canvas.glow(place.inset(3))
        canvas.card(f"board {view.hand} {number}", place, card, route, where="The board")
    total = sum(view.players[seat].share for seat in view.narrators)
    figure, prices = pot.rows(FILL, canvas.line_height * view.pot_prices)
    with canvas.early():
        words = "Each place takes half of what is left in the pot."
        rule = rule if view.board else rule._replace(w=cards.right - rule.x)
        canvas.text(rule, words, 26 if view.board else 36, Face.ITALIC, Ink.MUTED, Align.CENTRE)
        canvas.text(figure, f"Pot {total}", 56, Face.BOLD, Ink.GOLD, Align.CENTRE)
    if view.pot_prices:
        words = f"An event costs {view.prices['event']}"
        canvas.text(prices, words, 26, ink=Ink.MUTED, align=Align.CENTRE)
    return figure.centred(50)


def _row(canvas: Canvas, view: HangoverView, seat: int, row: Box, from_pot: Route) -> None:
    player, line, wide = view.players[seat], canvas.line_height, row.w > 1000
    won, events = player.place == 1, player.budget // view.prices["event"]
    why = player.reason or f"Enough to tell {count(events, 'event')}" * bool(events)
    with canvas.early():
        canvas.panel(row, radius=12)
    for_cards = min(row.h * 1.35, 200 if wide else 126) if view.board else 0
    sizes = canvas.least * (3.4 if wide else 2.2), for_cards, FILL
    place, cards, words = row.inset(12, 6).columns(*sizes, gap=22 if wide else 8)
    words = words.centred(words.w, min(words.h, line * 3.6))
    upper, lower = words.rows(Share(1.25), FILL) if wide else words.rows(FILL, line * 2)
    name, share = upper.columns(FILL, 300 if wide else 190)
    if won:
        canvas.panel(row, Ink.LIT, Ink.GOLD, radius=12, width=3)
    with canvas.on_beat(1):
        canvas.text(name, titled(view, seat), 36, Face.STRONG, lines=1, may_cut=True)
    _cards(canvas, view, seat, cards)
    with canvas.on_beat(from_pot.beat):
        ink = Ink.GOLD if won else Ink.MUTED
        canvas.text(place, ordinal(player.place), 40 if wide else 0, Face.BOLD, ink, Align.CENTRE)
        _reasons(canvas, player, why, lower, wide)
        used = canvas.text(share, str(player.share), 50, Face.BOLD, Ink.GOLD, Align.RIGHT)
    chips = share._replace(w=share.w - used.w - 12)
    chips = chips.centred(chips.w, min(chips.h, 52))
    heap(canvas, f"share {view.hand} {seat}", chips, player.share, from_pot)
    who = f"{ordinal(player.place)}: {titled(view, seat)}"
    canvas.spot(words, f"{who}. {why}. Wins {player.share}: {player.working}.")


def _cards(canvas: Canvas, view: HangoverView, seat: int, room: Box) -> None:
    player = view.players[seat]
    halves = room.columns(FILL, FILL, gap=6)
    for number, (card, half) in enumerate(zip(player.cards, halves, strict=False)):
        key = f"hole {view.hand} {seat} {number}"
        if player.place == 1 and card in view.winning:
            canvas.glow(half.card().inset(4))
        canvas.card(key, half.card(), card, Route(beat=1), where=view.seats[seat].name)


def _reasons(canvas: Canvas, player: Player, why: str, room: Box, wide: bool) -> None:
    """Why that place, and then, if there is room, why that share."""
    floor = f"may spend {player.budget}" if player.budget > player.share else ""
    sums = ", but ".join(filter(None, (player.working, floor))) if wide else floor or player.working
    reason, working = room.columns(FILL, canvas.measure(room, sums).width + 4, gap=14)
    if canvas.measure(reason, why).cut:
        reason = room
    else:
        canvas.text(working, sums, ink=Ink.MUTED, align=Align.RIGHT, top=True)
    ink = Ink.MUTED if player.folded else Ink.TEXT
    canvas.text(reason, why, 30 if wide else 25, ink=ink, top=True)
