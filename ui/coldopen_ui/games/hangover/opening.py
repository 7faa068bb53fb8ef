"""The set-up scenes: the phases' lengths, and the plan for the holiday."""

from coldopen.games.hangover.options import ROUNDS_BY_SUIT, USUAL_BLACKOUT
from coldopen.games.hangover.pack import RANKS
from coldopen.games.hangover.state import AFTERMATH, BLACKOUT, PHASES
from coldopen.games.hangover.view import Fact, HangoverView
from coldopen.words import count
from coldopen_ui.games.hangover import ribbon
from coldopen_ui.games.hangover.art import MartiniArt, SkyArt
from coldopen_ui.games.hangover.common import button
from coldopen_ui.table.art.pieces import SuitArt
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.widgets.shortcuts import move_key

_CENTRE = Align.CENTRE
_ABOUT = (
    "The holiday goes wrong. Told forwards.",
    "What he did last night. Told backwards.",
    "He puts it right. Told forwards.",
)


def _with_deck(canvas: Canvas, room: Box) -> tuple[Box, Box]:
    side, rest = room.columns(150, FILL, gap=24)
    place = side.inset(6, 0).moved(6, 0).card()
    with canvas.early():
        canvas.deck(place)
    return place, rest


def draw_lengths(canvas: Canvas, view: HangoverView) -> None:
    shoe, room = _with_deck(canvas, canvas.area)
    sky, panels, legend = room.rows(canvas.line_height * 1.6, FILL, 70, gap=16)
    with canvas.early():
        canvas.put(SkyArt((sky.w / 3, sky.w * 2 / 3)), sky)
        for (suit, rounds), cell in zip(
            ROUNDS_BY_SUIT.items(), legend.columns(FILL, FILL, FILL, FILL), strict=True
        ):
            pip, words = cell.centred(230, 54).columns(54, FILL, gap=14)
            canvas.put(SuitArt(suit), pip)
            canvas.text(words, count(rounds, "round"), 32, Face.STRONG)
    for phase, panel in enumerate(panels.columns(FILL, Share(1.4), FILL, gap=16)):
        _phase(canvas, view, phase, panel, shoe)


def _phase(canvas: Canvas, view: HangoverView, phase: int, panel: Box, shoe: Box) -> None:
    line, known = canvas.line_height, phase < len(view.rounds)
    title, about, middle, foot = panel.inset(20, 16).rows(
        line * 1.8, line * 2, FILL, line * 2, gap=8
    )
    place = middle.centred(middle.w, min(middle.h, 300)).card()
    choosing = phase == BLACKOUT and bool(view.lengths)
    with canvas.early():
        canvas.panel(panel)
        canvas.text(title, PHASES[phase], 42, Face.HEADING, align=_CENTRE)
        canvas.text(about, _ABOUT[phase], ink=Ink.MUTED, align=_CENTRE, top=True)
        if phase == AFTERMATH or (known and not view.length_cards[phase]):
            canvas.put(
                MartiniArt(0 if phase == AFTERMATH else 0.6), middle.centred(middle.w, place.h)
            )
        elif not choosing:
            canvas.slot(place)
    if phase == len(view.rounds):
        canvas.panel(panel, None, Ink.GOLD, width=3)
    if choosing:
        _lengths(canvas, view, middle._replace(h=foot.bottom - middle.y))
        return
    if phase == len(view.rounds):
        canvas.spot(place, f"The card for “{PHASES[phase]}”", "deck")
    if phase < AFTERMATH and (card := view.length_cards[phase]):
        canvas.card(f"length {phase}", place, card, Route(shoe), where=PHASES[phase])
    if known:
        canvas.text(foot, count(view.rounds[phase], "round"), 44, Face.BOLD, Ink.GOLD, _CENTRE)
    else:
        words = "Follows from the other two" if phase == AFTERMATH else "How many rounds?"
        canvas.text(foot, words, 28, Face.ITALIC, Ink.MUTED, _CENTRE)


def _lengths(canvas: Canvas, view: HangoverView, room: Box) -> None:
    rows = room.rows(*[FILL] * len(view.lengths), gap=4)
    for (rounds, time), row in zip(view.lengths.items(), rows, strict=True):
        words, key = f"{rounds} rounds · {time} in all", move_key(str(rounds))
        button(canvas, row, words, f"length:{rounds}", key="" if canvas.display else key)
        if rounds == USUAL_BLACKOUT:
            canvas.panel(row, None, Ink.GOLD, radius=10, width=3)


def draw_plan(canvas: Canvas, view: HangoverView) -> None:
    top, rest = canvas.area.rows(canvas.line_height * 2.7, FILL, gap=20)
    ribbon.draw(canvas, view, top)
    if choosing(canvas):
        _entries(canvas, view, rest)
        return
    shoe, room = _with_deck(canvas, rest)
    room = room.centred(room.w, min(room.h, 620))
    for fact, place in zip(view.premise, room.columns(FILL, FILL, FILL, FILL, gap=16), strict=True):
        ticket(canvas, view, fact, place, shoe)


def choosing(canvas: Canvas) -> bool:
    return canvas.pending is not None and canvas.pending.move.verb == "choose"


def _entries(canvas: Canvas, view: HangoverView, room: Box) -> None:
    """The whole table, so that the room can help to choose."""
    chosen = canvas.pending.move.values.get("entry") if canvas.pending else None
    cells = [
        cell for half in room.columns(FILL, FILL, gap=14) for cell in half.rows(*[FILL] * 7, gap=8)
    ]
    for rank, entry, cell in zip(RANKS, view.entries, cells, strict=False):
        lit = rank == chosen
        canvas.panel(cell, Ink.PAPER if lit else Ink.PANEL, radius=12)
        figure, words = cell.inset(14, 2).columns(52, FILL, gap=10)
        canvas.text(figure, rank, 32, Face.BOLD, Ink.STAMP if lit else Ink.GOLD, _CENTRE)
        canvas.text(words, entry, 30, Face.STORY, Ink.PEN if lit else Ink.TEXT, may_cut=True)
        canvas.spot(cell, entry, f"entry:{rank}")


def ticket(canvas: Canvas, view: HangoverView, fact: Fact, place: Box, shoe: Box) -> None:
    """One part of the premise, as a ticket with the card that it was drawn with."""
    pending = next((other for other in view.premise if not other.text), None)
    now = fact is pending and view.step in ("holiday", "task")
    label, middle, words = place.inset(18, 16).rows(canvas.line_height, FILL, Share(1.25), gap=18)
    card = middle.card()
    label = label.inset(-14, 0)
    if not fact.text:
        canvas.panel(place, edge=Ink.GOLD if now else Ink.EDGE, width=2 + now, dashed=not now)
        canvas.label(label, fact.label, _CENTRE, Ink.GOLD if now else Ink.MUTED)
        canvas.slot(card)
        asked = "Draw it, choose it or write it" if now and not canvas.display else "To be settled"
        canvas.text(words, asked, 30, Face.ITALIC, Ink.MUTED, _CENTRE)
        canvas.spot(place, f"{fact.label}: not settled yet", f"fact:{fact.name}")
        return
    canvas.panel(place, Ink.PAPER, None)
    canvas.label(label, fact.label, _CENTRE, Ink.STAMP)
    if fact.card:
        canvas.line(
            [(place.x + 8, words.y - 4), (place.right - 8, words.y - 4)], Ink.PENCIL, 2, True
        )
        canvas.card(f"fact {fact.name}", card.inset(5, 7), fact.card, Route(shoe), where=fact.label)
    else:
        words = middle._replace(h=words.bottom - middle.y)
    canvas.text(words, fact.text, 38, Face.HEADING, Ink.PEN, _CENTRE, may_cut=True)
    canvas.spot(words, f"{fact.label}: {fact.text}")
