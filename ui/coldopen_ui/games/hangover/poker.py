"""The poker table: seats round the felt, the board, the bets and the pot."""

from typing import Final

from coldopen.games.hangover.payout import ordinal
from coldopen.games.hangover.view import HangoverView, Player
from coldopen.pieces.cards import Card
from coldopen.words import count, joined
from coldopen_ui.games.hangover import rail, ribbon
from coldopen_ui.games.hangover.common import heap, titled
from coldopen_ui.table.art.shapes import PanelArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import CARD_RATIO, FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.shortcuts import peek_key

# How many sit along the bottom, at each end, and along the top.
_SIDES: Final = {
    2: (1, 0, 1),
    3: (1, 0, 2),
    4: (2, 0, 2),
    5: (2, 0, 3),
    6: (3, 0, 3),
    7: (2, 1, 3),
    8: (3, 1, 3),
    9: (3, 1, 4),
    10: (4, 1, 4),
}
_CHIP: Final = 40


def draw(canvas: Canvas, view: HangoverView) -> None:
    main, side = canvas.area.columns(FILL, rail.width(canvas), gap=18)
    felt, strip = main.rows(FILL, canvas.line_height * 1.5, gap=14)
    _Poker(canvas, view, main if canvas.display else felt).draw()
    if not canvas.display:
        ribbon.draw(canvas, view, strip, labelled=False)
    rail.draw(canvas, view, side)


class _Poker:
    def __init__(self, canvas: Canvas, view: HangoverView, room: Box) -> None:
        self.canvas = canvas
        self.view = view
        self.room = room
        self.real = view.mode != "dealt"
        self.sides = _SIDES[len(view.players)]
        self.width = min(
            canvas.least * (12 if self.sides[1] else 14.5), (room.w - 30) / max(self.sides)
        )
        self.height = canvas.line_height * (3 if len(view.players) > 6 else 3.5) + 18
        middle = room.inset((self.width + 22) * self.sides[1], self.height + _CHIP + 22)
        cards, pot = middle.centred(min(middle.w, 800), min(middle.h, 290)).rows(FILL, 58, gap=12)
        size = cards.columns(*[FILL] * 5, gap=12)[0].card()
        self.board = cards.spread(5, size.w, size.h, 12)
        self.pot = pot._replace(y=self.board[0].bottom + 14)
        self.shoe = self.board[2]

    def draw(self) -> None:
        with self.canvas.early():
            felt = self.room.inset(self.width * 0.42 if self.sides[1] else 60, self.height / 2)
            self.canvas.panel(felt, Ink.FELT, Ink.GOLD, radius=felt.h / 2, width=3, opacity=0.55)
        self.middle()
        for seat, (plate, front) in enumerate(self.places()):
            self.seat(seat, self.view.players[seat], plate)
            self.front(seat, self.view.players[seat], plate, front)

    def places(self) -> list[tuple[Box, Box]]:
        """Each seat's plate and the room in front of it, clockwise from 007 at the bottom."""
        room, (below, ends, above), w, h = self.room, self.sides, self.width, self.height

        def row(number: int, y: float, shift: float) -> list[tuple[Box, Box]]:
            plates = Box(room.x, y, room.w, h).spread(number, w, h, 170 if number == 2 else 70)
            return [(plate, Box(plate.x, y + shift, w, _CHIP)) for plate in plates]

        def end(x: float) -> list[tuple[Box, Box]]:
            plate = Box(x, room.cy - h / 2 - _CHIP / 2, w, h)
            return [(plate, Box(x, plate.bottom + 8, w, _CHIP))] * ends

        bottom = row(below, room.bottom - h, -_CHIP - 8)[::-1]
        ring = [*bottom, *end(room.x), *row(above, room.y, h + 8), *end(room.right - w)]
        return ring[below // 2 :] + ring[: below // 2]

    def draw_board(self, whole: Box) -> None:
        canvas, view = self.canvas, self.view
        if view.mode == "chips":
            words = "Deal the board out to five cards, and show every hand."
            canvas.text(whole, words, 36, Face.ITALIC, Ink.MUTED, Align.CENTRE)
            return
        with canvas.early():
            for place in self.board:
                canvas.slot(place)
        canvas.spot(whole, "The board", "board")
        for number, place in enumerate(self.board):
            dealt = number < len(view.board)
            key, route = f"board {view.hand} {number}", Route(place.moved(0, -place.h * 0.5))
            if card := (dealt and view.board[number]) or self.entered(f"board:{number}"):
                canvas.card(key, place, card, route, where="The board", target="board")
            elif dealt:  # a real card, of which the app knows only that it is there
                canvas.panel(place, Ink.PAPER, None, radius=place.w * 0.08, opacity=0.3)

    def middle(self) -> None:
        canvas, view = self.canvas, self.view
        whole = self.board[0]._replace(w=self.board[-1].right - self.board[0].x)
        self.draw_board(whole)
        if view.step == "between":
            self.how_to_change()
            return
        chips, words = self.pot.columns(FILL, Share(1.15), gap=16)
        heap(canvas, f"pot {view.hand}", chips.inset(0, 3), view.pot, Route(beat=1))
        total = view.pot + sum(player.bet for player in view.players)
        canvas.text(words, f"Pot {total}", 44, Face.BOLD, Ink.GOLD)
        if not (canvas.display or view.board or self.real):
            how = f"To peek, hold down your cards, or {peek_key('their number')}"
            note = self.board[2].centred(whole.w - 40, canvas.line_height * 2.6)
            canvas.panel(note, Ink.BAND, None)
            canvas.text(note.inset(12, 2), how, 26, align=Align.CENTRE)
        canvas.spot(self.pot, f"The pot: {count(total, 'chip')}")

    def how_to_change(self) -> None:
        if not self.canvas.display:
            what = "Other cards or chips" if self.real else "Real cards or chips"
            words = f"{what}? See the Table menu"
            self.canvas.text(self.pot, words, ink=Ink.MUTED, align=Align.CENTRE, may_cut=True)

    def entered(self, target: str) -> Card | None:
        """A real card that is in the open form."""
        code = self.canvas.pending and self.canvas.pending.preview.marks.get(target)
        return Card(code) if code else None

    def seat(self, seat: int, player: Player, plate: Box) -> None:
        canvas, view = self.canvas, self.view
        acting = seat in (*view.acting, *view.in_question)
        fade = 0.65 if player.away or (player.folded and not acting) else 1
        with canvas.early():
            canvas.panel(plate, Ink.BAND)
        if acting:
            canvas.glow(plate.inset(2), 14)
        hand, words = plate.inset(10, 9).columns(min(plate.h * 0.95, plate.w * 0.34), FILL, gap=10)
        name, chips, status = words.rows(Share(1.15), FILL, FILL)
        fitted = canvas.measure(name, titled(view, seat), 30, Face.STRONG)
        if any("…" in line for line, _ in fitted.lines):  # the cards make way for a long name
            name = Box(hand.x, name.y, name.right - hand.x, name.h)
            hand = Box(hand.x, chips.y, hand.w, hand.bottom - chips.y)
        ink = Ink.GOLD if acting else Ink.TEXT
        with canvas.early():
            canvas.text(name, titled(view, seat), 30, Face.STRONG, ink, may_cut=True, opacity=fade)
            if view.mode != "chips":
                canvas.text(chips, count(player.chips, "chip"), 25, ink=Ink.MUTED, opacity=fade)
        said = self.status(seat, player)
        canvas.text(status, said, 25, Face.STRONG, Ink.GOLD, may_cut=True, opacity=fade)
        peek, target = seat if view.seats[seat].has_secret else None, f"seat:{seat}"
        notes = titled(view, seat), view.seats[seat].status, said * bool(player.place)
        canvas.spot(plate, joined(", ", notes), target)
        width = min(hand.h / CARD_RATIO, hand.w * 0.7)
        places = hand.spread(len(player.cards) or 2, width, width * CARD_RATIO, 0)
        route = Route(self.shoe.centred(width, width * CARD_RATIO), self.shoe.centred(10))
        if not player.cards:
            canvas.slot(hand.centred(width, width * CARD_RATIO))
        for number, (card, place) in enumerate(zip(player.cards, places, strict=False)):
            key, where = f"hole {view.hand} {seat} {number}", view.seats[seat].name
            face = card or self.entered(f"hand_{seat}:{number}")
            canvas.card(
                key, place, face, route, where=where, target=target, peek=peek, opacity=fade**3
            )
        can_peek = peek is not None and len(player.cards) == 2 and not player.folded
        if not canvas.display and (can_peek or (seat in view.in_question and not canvas.pending)):
            self.key(seat, hand)

    def key(self, seat: int, hand: Box) -> None:
        """The number that peeks for this seat, or gives it the next place."""
        disc = hand.centred(self.canvas.line_height + 4)
        self.canvas.panel(disc, Ink.BAND, Ink.GOLD, radius=disc.w)
        self.canvas.text(disc, str((seat + 1) % 10), 0, Face.BOLD, align=Align.CENTRE)

    def status(self, seat: int, player: Player) -> str:
        view = self.view
        if seat in view.acting and view.step in ("betting", "flood"):
            return "to act" if view.step == "betting" else "choosing"
        if player.away:
            return "sitting out"
        if player.place:
            return ordinal(player.place)
        if view.step == "ranking" and not player.folded:
            return ""
        return player.did or (count(player.floods, "Flood") if player.floods else "")

    def front(self, seat: int, player: Player, plate: Box, room: Box) -> None:
        canvas, view = self.canvas, self.view
        button, chips, amount = room.columns(_CHIP + 10, FILL, Share(1.1), gap=8)
        if seat == view.button:
            place = button.centred(_CHIP)
            canvas.piece("button", PanelArt(Ink.PAPER, Ink.PEN, _CHIP, 2, False), place)
            canvas.text(place, "D", 0, Face.BOLD, Ink.PEN, Align.CENTRE)
            canvas.spot(place, f"{view.seats[seat].name} has the dealer’s button")
        purse, pot = plate.centred(_CHIP), self.pot.centred(_CHIP).moved(-70, 0)
        heap(
            canvas,
            f"bet {view.hand} {len(view.board)} {seat}",
            chips,
            player.bet,
            Route(purse, pot),
        )
        if player.bet:
            canvas.text(amount, str(player.bet), 32, Face.BOLD)
        if player.floods:
            canvas.toss(f"floods {view.hand} {seat} {player.floods}", purse, pot, [Ink.BLUE] * 2)
