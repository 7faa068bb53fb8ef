"""Where everything lies in Agent Down."""

from coldopen.games.agent_down import themes
from coldopen.games.agent_down.fate import Fate
from coldopen.games.agent_down.state import AGENT, DEALER, MOST_PLAYERS, ROUNDS
from coldopen.games.agent_down.view import AgentDownView, Held, held_as
from coldopen.pieces.cards import Card
from coldopen.pieces.poker import best_hand
from coldopen.words import count, isolated, sentence
from coldopen_ui.table.art.pieces import CardArt, SuitArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import CARD_RATIO, FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.long_text import excerpt
from coldopen_ui.widgets.shortcuts import move_key, peek_key

KEYS = {
    **{f"{verb}:{seat}": str(seat) for verb in ("follow", "appoint") for seat in range(1, 10)},
    # No two steps of a memory share a key, since one may be pressed twice.
    **{f"spare:{seat}": str(seat + 4) for seat in range(1, MOST_PLAYERS)},
    "pay": "9",
    "keep": "0",
    "turn_all": "2",
    "discard_unseen": "2",
}
_CHIP = 50
_SPOKEN = 1000  # characters of an image, for screen readers
_BRIEFING = {
    "Five memories": "For each, the witnesses offer images from the Agent’s past. The Agent "
    "plays one out, and keeps its card.",
    "The Widow": "A spare card from each memory goes face down. The Agent lives only by beating "
    "that hand at poker.",
    "The chips": "Pay one, and a memory ends well. Ending with the fewest is a triumph if the "
    "Agent lives, and torment if not.",
}


def draw(canvas: Canvas, view: AgentDownView) -> None:
    _Table(canvas, view).draw()


class _Table:
    def __init__(self, canvas: Canvas, view: AgentDownView) -> None:
        self.canvas = canvas
        self.view = view
        self.line = canvas.line_height + 6
        self.upper, lower = canvas.area.rows(Share(1.45), FILL, gap=18)
        # The Widow comes with the choice of its first card, and the fates with the showdown.
        self.shows_widow = bool(view.widow) or view.choosing or view.step == "widow"
        self.shows_fates = view.step == "tie" or view.holder is not None
        self.agent, self.widow, self.fates = lower.columns(FILL, 230, 520, gap=18)
        if not self.shows_fates:
            self.agent, self.widow = lower.centred(min(lower.w, 1340), lower.h).columns(
                FILL, 300, gap=18
            )
        if not self.shows_widow:
            self.agent = lower.centred(self.agent.w, lower.h)
        self.deck = Box.around(self.upper.x + 62, self.upper.cy, 104, 104 * CARD_RATIO)
        self.heaps: dict[int, Box] = {}
        marks = canvas.pending.preview.marks if canvas.pending else {}
        self.entering = {target: Card(code) for target, code in marks.items()}
        """Real cards that are being entered, by where they will lie."""
        self.images = {
            p.quote.seat: p.quote.words for p in view.panels if p.quote and p.quote.words
        }
        self.keyed = view.real and view.step == "images" and not any(h.card for h in view.memories)

    def draw(self) -> None:
        if self.view.holder is None:
            if self.view.step == "death" and not any(self.view.chips[DEALER:]):
                self.briefing()
            else:
                self.memories()
            self.agent_panel()
            if self.shows_widow:
                self.widow_panel()
        else:
            self.showdown(self.view.holder)
            self.tally()
        if self.shows_fates:
            self.grid_of_fates()
        self.chips()

    def name(self, seat: int) -> str:
        seated = self.view.seats[seat]
        return f"{seated.name} · {seated.role}" if seated.role else seated.name

    def briefing(self) -> None:
        """What the table needs to know, while there is room for it."""
        columns = self.upper.inset(0, 16).columns(*[FILL] * len(_BRIEFING), gap=18)
        for box, (title, words) in zip(columns, _BRIEFING.items(), strict=True):
            heading, text = box.inset(26, 22).rows(self.line, FILL, gap=10)
            self.canvas.panel(box)
            self.canvas.label(heading, title)
            self.canvas.text(text, words, 36, Face.STORY, top=True)

    def memories(self) -> None:
        canvas, view = self.canvas, self.view
        canvas.deck(self.deck)
        if self.keyed:
            self.key_to_the_cards()
        seats = [*range(DEALER + 1, len(view.seats)), DEALER]
        room = self.upper.columns(135, FILL)[1]
        columns = room.centred(min(room.w, 420 * len(seats)), room.h).columns(*[FILL] * len(seats))
        places = {
            seat: self.memory_seat(seat, box) for seat, box in zip(seats, columns, strict=True)
        }
        for seat in seats:
            if not view.memories and (card := self.entering.get(f"seat:{seat}")):
                self.memory(
                    held_as(view.round + 1, seat, card), places[seat], columns[seats.index(seat)]
                )
        for held in view.memories:
            if view.step == "widow" and view.followed is not None and not view.choosing:
                self.left_over(held, places[view.followed])
            else:
                self.memory(held, places[held.seat], columns[seats.index(held.seat)])

    def key_to_the_cards(self) -> None:
        """In place of the meanings of real cards that only their holders have seen."""
        foot = self.upper.rows(FILL, 2 * self.line)[1].columns(135, FILL)[1].inset(180, 0)
        self.canvas.panel(foot.inset(0, -5).moved(0, 5))  # or each theme seems to be a card's
        suits, ranks = foot.moved(0, 5).rows(Share(1.15), FILL)
        for box, (suit, theme) in zip(
            suits.inset(60, 0).columns(*[FILL] * 4), themes.THEMES.items(), strict=True
        ):
            used = self.canvas.text(box.moved(20, 0), theme, 34, Face.BOLD, Ink.GOLD, Align.CENTRE)
            self.canvas.put(SuitArt(suit), Box.around(used.x - 28, used.cy, 36))
        words = "  ·  ".join(f"{span} {when.value}" for when, span in themes.RANKS.items())
        self.canvas.text(ranks, words, 26, ink=Ink.MUTED, align=Align.CENTRE)
        self.canvas.spot(foot, ". ".join(themes.KEY))

    def memory_seat(self, seat: int, column: Box) -> Box:
        canvas, view = self.canvas, self.view
        title, middle, _ = column.inset(8, 0).rows(self.line + 8, FILL, 2 * self.line, gap=10)
        place = middle.inset(_CHIP + 14, 0).card()
        title, align = title._replace(y=place.y - title.h - 10), Align.CENTRE
        if self.images:
            (title, place), align = self.over_an_image(column), Align.LEFT
        self.heaps[seat] = Box(place.right + (8 if self.images else 18), place.y, _CHIP, place.h)
        ink = Ink.GOLD if seat in (*view.acting, view.followed) else Ink.TEXT
        canvas.text(title, self.name(seat), 32, Face.STRONG, ink, align, may_cut=True)
        fanned = view.step == "widow" and not view.choosing
        if seat != view.followed if fanned else all(held.seat != seat for held in view.memories):
            canvas.slot(place)
        canvas.spot(title, f"{self.name(seat)}, {view.seats[seat].status}", f"seat:{seat}")
        if view.step == "tie":
            canvas.spot(place, self.name(seat), f"seat:{seat}")
        return place

    def over_an_image(self, column: Box) -> tuple[Box, Box]:
        """The name and the card make way, and the card's meaning goes beside it."""
        title, rest = self.for_an_image(column).rows(self.line + 8, FILL, gap=6)
        height = min(rest.h * 0.54, rest.w * 0.36 * CARD_RATIO)
        return title, Box(rest.x, rest.y, height / CARD_RATIO, height)

    def for_an_image(self, column: Box) -> Box:
        return column.inset(16, 0).rows(FILL, (2 * self.line + 8) * self.keyed)[0]

    def image(self, seat: int, place: Box, column: Box, faded: float) -> None:
        room, top = self.for_an_image(column), place.bottom + 10
        box = Box(room.x, top, room.w, room.bottom - top)
        if words := self.images.get(seat):
            self.canvas.text(box, words, 30, Face.ITALIC, top=True, may_cut=True, opacity=faded)
            whose, told = self.view.seats[seat].name, isolated(excerpt(words, _SPOKEN))
            self.canvas.spot(box, f"{whose}’s image: {told}", f"seat:{seat}")

    def memory(self, held: Held, place: Box, column: Box) -> None:
        canvas, view = self.canvas, self.view
        faded = 1 if view.followed in (None, held.seat) or view.choosing else 0.6
        if held.seat == view.followed:
            canvas.glow(place)
        canvas.card(
            _key(held),
            place,
            held.card,
            Route(self.deck, self.widow.centred(60, 84)),
            where=f"{view.seats[held.seat].name}’s card",
            target=f"{'spare' if view.choosing else 'seat'}:{held.seat}",
            peek=None if held.card or view.real else held.seat,
            opacity=faded,
        )
        theme, period = Box(column.x, place.bottom + 14, column.w, 2 * self.line).rows(
            Share(1.15), FILL
        )
        align, beside = Align.CENTRE, bool(self.images)
        if beside:
            self.image(held.seat, place, column, faded)
            left = self.heaps[held.seat].right + 8 if view.chips[held.seat] else place.right + 14
            room = Box(left, place.y, self.for_an_image(column).right - left, place.h)
            (theme, period), align = room.rows(self.line + 6, FILL), Align.LEFT
        if view.choosing and not canvas.display:
            key = move_key(KEYS[f"spare:{held.seat}"])
            canvas.text(theme, key, 34, Face.BOLD, Ink.GOLD, align)
            canvas.text(
                period, "or click, if nobody looks", 26, ink=Ink.MUTED, align=align, top=beside
            )
            return
        canvas.text(theme, held.theme, 34, Face.BOLD, Ink.GOLD, align, opacity=faded)
        words = held.period or (
            "" if canvas.display or view.real else f"Peek: hold {peek_key(str(held.seat + 1))}"
        )
        canvas.text(period, words, 26, ink=Ink.MUTED, align=align, top=beside, opacity=faded)

    def left_over(self, held: Held, place: Box) -> None:
        """They wait with the chooser, and all leave the same way."""
        memories = self.view.memories
        fan = place.inset(-12, 0).spread(len(memories), place.w * 0.72, place.h * 0.72, 0)
        route = Route(self.deck, self.widow.centred(60, 84))
        box = fan[memories.index(held)]
        self.canvas.card(_key(held), box, held.card, route, where="Left over", target="widow")

    def titled(self, box: Box, title: str, lit: bool = False) -> Box:
        with self.canvas.early():
            self.canvas.panel(box, edge=Ink.GOLD if lit else Ink.EDGE)
            heading, inside = box.inset(20, 12).rows(self.line + 4, FILL, gap=6)
            self.canvas.text(heading, title, 30, Face.STRONG, may_cut=True)
        return inside

    def agent_panel(self) -> None:
        canvas, view = self.canvas, self.view
        inside = self.titled(self.agent, self.name(AGENT), AGENT in view.acting)
        cards, foot = inside.rows(FILL, _CHIP + 4, gap=8)
        size = cards.columns(*[FILL] * (ROUNDS + 1), gap=10)[0].card()
        places = cards.spread(ROUNDS + 1, size.w, size.h, 10, left=True)
        for place in places[len(view.hand) :]:
            canvas.slot(place)
        for held, place in zip(view.hand, places, strict=False):
            self.agent_card(held, place)
        hint, self.heaps[AGENT], total = foot.columns(FILL, 170, 120, gap=10)
        canvas.text(hint, "" if canvas.display else self.agents_note(), ink=Ink.MUTED)
        canvas.text(total, view.seats[AGENT].status, 28, Face.STRONG, align=Align.RIGHT)
        canvas.spot(self.heaps[AGENT], f"{self.name(AGENT)}, {view.seats[AGENT].status}", "chips")

    def agents_note(self) -> str:
        if self.view.step == "scene":  # where the chip is at stake
            return "Fewest chips: triumph if alive, torment if dead"
        return "The first card is secret"

    def agent_card(self, held: Held, place: Box) -> None:
        route, peek = Route(self.deck, self.deck), None if held.card or self.view.real else AGENT
        where = f"{sentence(self.view.agent)}’s hand"
        target = f"hand:{held.card}" if self.view.real and self.view.step == "discard" else "hand"
        self.canvas.card(_key(held), place, held.card, route, where=where, target=target, peek=peek)

    def widow_panel(self) -> None:
        canvas, held = self.canvas, len(self.view.widow)
        pile, foot = self.titled(self.widow, "The Widow", self.view.choosing).rows(
            FILL, _CHIP + 4, gap=8
        )
        size = pile.inset(36, 0).card()
        places = pile.spread(max(held, 1), size.w, size.h, 16 - size.w)
        if not held:
            canvas.slot(places[0])
        for number in range(held):
            canvas.piece(f"widow {number}", CardArt(None), places[number], Route(beat=1))
        canvas.text(foot, f"{held} of {ROUNDS} cards", ink=Ink.MUTED, align=Align.CENTRE)
        canvas.spot(pile, f"The Widow: {count(held, 'face-down card')}", "widow")

    def showdown(self, holder: int) -> None:
        view = self.view
        left, right = self.upper.inset(0, 6).columns(FILL, FILL, gap=18)
        mine = self.hand(left, self.name(AGENT), view.hand_name, len(view.hand), view.lives)
        hand = _best_first(view.hand) if view.hand_name else view.hand
        for held, place in zip(hand, mine, strict=True):
            self.mark(held.card, place)
            self.agent_card(held, place)
        title = f"The Widow · {view.seats[holder].name}"
        so_far = view.widow_name + (", so far" if view.widow_name and view.lives is None else "")
        places = self.hand(right, title, so_far, ROUNDS, view.lives is False)
        for number, (card, place) in enumerate(zip(view.widow, places, strict=True)):
            self.mark(card, place)
            route = Route(self.widow.centred(60, 84), sting="widow")
            face = card or self.entering.get(f"widow:{number}")
            self.canvas.card(f"widow {number}", place, face, route, where="Widow", target="widow")

    def hand(self, box: Box, title: str, name: str, cards: int, wins: bool | None) -> list[Box]:
        row, foot = self.titled(box, title).rows(FILL, self.line * 2, gap=6)
        if wins:
            self.canvas.panel(box, None, Ink.GOLD, width=4)
            self.canvas.label(box.inset(20, 12).rows(self.line + 4, FILL)[0], "Wins", Align.RIGHT)
        self.canvas.text(foot, name, 42, Face.HEADING, Ink.GOLD if wins else Ink.TEXT, Align.CENTRE)
        size = row.columns(*[FILL] * cards, gap=16)[0].card()
        return row.spread(cards, size.w, size.h, 16)

    def mark(self, card: Card | None, place: Box) -> None:
        if card in self.view.winning:
            self.canvas.glow(place.inset(2))

    def tally(self) -> None:
        canvas, seats = self.canvas, self.view.seats
        inside = self.titled(self.agent._replace(w=self.widow.right - self.agent.x), "Chips")
        for seat, column in enumerate(inside.columns(*[FILL] * len(seats), gap=10)):
            self.heaps[seat], name, total = column.rows(FILL, self.line, self.line)
            ink = Ink.GOLD if seat == AGENT else Ink.TEXT
            canvas.text(name, seats[seat].name, 28, Face.STRONG, ink, Align.CENTRE, may_cut=True)
            canvas.text(total, seats[seat].status, ink=Ink.MUTED, align=Align.CENTRE)
            canvas.spot(column, f"{self.name(seat)}, {seats[seat].status}")

    def chips(self) -> None:
        purse = self.heaps[AGENT].centred(_CHIP)
        for seat, held in enumerate(self.view.chips):
            if not held:
                continue
            heap = self.heaps[seat]
            places = heap.spread(held, _CHIP, _CHIP, -20)
            if heap.w == _CHIP:  # a stack beside a memory's card
                rise = min(26, (heap.h - _CHIP) / max(held - 1, 1))
                places = [Box(heap.x, heap.y + rise * n, _CHIP, _CHIP) for n in range(held)]
            for number, place in enumerate(places):
                route = Route(None if seat == AGENT else purse)
                self.canvas.chip(f"chip {seat} {number}", place, route=route)

    def grid_of_fates(self) -> None:
        canvas, view = self.canvas, self.view
        canvas.panel(self.fates)
        head, *rows = self.fates.inset(16, 14).rows(self.line, FILL, FILL, gap=8)
        sizes = (canvas.least * 2.8, FILL, FILL)
        corner, *heads = head.columns(*sizes, gap=8)
        canvas.text(corner, "Fate", 30, Face.STRONG)
        for box, fewest, words in zip(
            heads, (True, False), ("Fewest chips", "Not fewest"), strict=True
        ):
            now = fewest == view.fewest
            face, ink = (Face.BOLD, Ink.GOLD) if now else (Face.SANS, Ink.MUTED)
            canvas.text(box, words, 0, face, ink, Align.CENTRE)
        for row, lives in zip(rows, (True, False), strict=True):
            side, *cells = row.columns(*sizes, gap=8)
            canvas.text(side, "Lives" if lives else "Dies", ink=Ink.MUTED)
            for cell, fewest in zip(cells, (True, False), strict=True):
                self.fate(cell, Fate((lives, fewest)), fewest == view.fewest)

    def fate(self, cell: Box, fate: Fate, in_reach: bool) -> None:
        met = in_reach and self.view.lives == fate.lives
        open_ = in_reach and self.view.lives is None
        fill, edge = Ink.GOLD if met else Ink.RAISED, Ink.GOLD if open_ else None
        self.canvas.panel(cell, fill, edge, radius=10)
        face, ink = (Face.BOLD, Ink.BAND) if met else (Face.SANS, Ink.TEXT if open_ else Ink.MUTED)
        self.canvas.text(cell.inset(14, 2), fate.short, 26, face, ink, Align.CENTRE)
        state = "The fate" if met else "Within reach" if open_ else "Not as things stand"
        self.canvas.spot(cell, f"{state}: {fate.sentence(self.view.agent)}")


def _best_first(hand: tuple[Held, ...]) -> tuple[Held, ...]:
    """Not for the Widow, whose last card would give itself away by moving the others."""
    by_card = {held.card: held for held in hand if held.card}
    return tuple(by_card[card] for card in best_hand(by_card).cards)


def _key(held: Held) -> str:
    return f"card {held.round} {held.seat}"
