"""What the display shows in place of the table: titles, title cards, credits and notices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from coldopen.engine.views import View
from coldopen.games import Game
from coldopen.story.record import Record
from coldopen.story.whos_who import WhosWho
from coldopen.words import isolated
from coldopen_ui.display.art import PORTRAIT, Code, Cut, Flat, Iris, Photo, Portrait, Set
from coldopen_ui.display.staging import Words, art_of, glide, ground, stack
from coldopen_ui.games.emblems import emblem_of
from coldopen_ui.table.art import Art
from coldopen_ui.table.art.text import Align, Face
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Glide, Route
from coldopen_ui.table.look import Ink
from coldopen_ui.table.view import Drawing

_SLOW = 2.6
_NAMES_A_CARD, _MOST_EXTRAS = 4, 12
_BARS = (
    (Ink.RED, -130, 150),
    (Ink.WHITE, -10, 26),
    (Ink.MUTED, 60, 54),
    (Ink.RED, 160, 96),
)
_COLOURS = Ink.RED, Ink.BLUE, Ink.ORANGE, Ink.PURPLE
_DIMMED = (0, 0.5), (0.45, 0.5), (0.7, 0.05), (1, 0.2)
"""A long title reaches the sun, which can be as pale as its letters."""


@dataclass(frozen=True)
class Invitation:
    """How phones are asked to join."""

    address: str
    code: str
    qr: tuple[tuple[bool, ...], ...]
    """Rows of modules, dark ones true, without the quiet border."""


class Shot(NamedTuple):
    drawing: Drawing
    milliseconds: int | None
    """None holds it until it is skipped."""
    sound: str = ""
    on_the_table: bool = False
    """It is the table, which is held for that long once its pieces have stopped."""
    lasting: bool = False
    """It is still worth showing after the next move."""


class Credit(NamedTuple):
    picture: Art
    over: str
    name: str
    under: str = ""


def _card(game: Game, eyebrow: str, heading: str, foot: str = "") -> Drawing:
    """Bars, a shutter and the game's emblem."""

    def draw(canvas: Canvas) -> None:
        iris = Box.around(1240, canvas.area.cy, 560)
        for number, (ink, offset, width) in enumerate(_BARS):
            away = 1 if number % 2 else -1  # they hang from the top and rise from the foot
            bar = Box.around(iris.cx + offset, iris.cy + away * 500, width, 1000)
            route = Route(bar.moved(0, away * 1000), slow=_SLOW)
            canvas.piece(f"bar {number}", Flat(ink), bar, route)
        route = Route(iris.centred(30).moved(-1100, 0), slow=_SLOW)
        canvas.piece("iris", Iris(Ink.GOLD), iris, route)
        for number, (art, place, _) in enumerate(emblem_of(game.id)):
            box = Box(*(side * 1.3 for side in place)).moved(iris.cx, iris.cy)
            canvas.piece(f"emblem {number}", art, box, Route(slow=_SLOW))
        words = (
            Words(eyebrow, 34, Face.CAPITALS, Ink.GOLD, at=900, slide=(-160, 0)),
            Words(heading, 112, Face.HEADING, height=410, at=1000, slide=(200, 0)),
            Words(foot, 36, Face.ITALIC, Ink.MUTED, 130, 1400),
        )
        stack(canvas, canvas.area._replace(x=90, w=790), words, gap=20)

    return draw


def _on_location(place: Art, eyebrow: str, heading: str, foot: str = "") -> Drawing:
    def draw(canvas: Canvas) -> None:
        ground(
            canvas,
            Set(place, ((0, 0.8), (0.5, 0.6), (1, 0.1)) if isinstance(place, Photo) else _DIMMED),
        )
        words = (
            Words(eyebrow, 34, Face.CAPITALS, Ink.GOLD, 120, 0, (-160, 0)),
            Words(heading, 124, Face.TITLE, Ink.TEXT, 310, 150, (200, 0), may_cut=True),
            Words(foot, 40, Face.ITALIC, Ink.TEXT, 130, 600),
        )
        used = stack(canvas, Box(90, 80, 860, canvas.area.h), words, down=0)
        rule = Box(canvas.bleed.x, used.bottom + 26, 420 - canvas.bleed.x, 12)
        glide(canvas, "rule", Flat(Ink.RED), rule, Glide(300, 600, rule.moved(-rule.w, 0)))

    return draw


def _billed(canvas: Canvas, eyebrow: str, credits: Sequence[Credit], shape: float) -> None:
    """Each picture is let down on a bar of colour. `shape` is its height, for a width of 1."""
    whole, bleed, line = canvas.area, canvas.bleed, canvas.line_height
    ground(canvas, Ink.BAND)
    room = whole.centred(min(1480, (480 if shape > 1 else 640) * len(credits)), whole.h)
    columns = room.columns(*[FILL] * len(credits), gap=30)
    for number, (credit, column) in enumerate(zip(credits, columns, strict=True)):
        at, colour = 220 * number, _COLOURS[number]
        width = min(column.w - 20, 330 if shape > 1 else 560)
        foot = whole.cy + 165 - 40 * (number % 2)
        picture = Box(column.cx - width / 2, foot - width * shape, width, width * shape)
        parts: list[tuple[Art, Box]] = [
            (Flat(colour), Box(picture.x + width * 0.62, bleed.y, 56, picture.y - bleed.y + 2)),
            (Flat(colour), picture.inset(-7)),
            (credit.picture, picture),
        ]
        for layer, (art, box) in enumerate(parts):
            how = Glide(at, 700, box.moved(0, bleed.y - foot - 8))
            glide(canvas, f"{number} {layer}", art, box, how)
        words = (
            Words(credit.over, 38, Face.ITALIC, Ink.GOLD, 5 * line, at + 500, (-60, 0)),
            Words(credit.name, 54, Face.HEADING, Ink.TEXT, 4 * line + 20, at + 600, (60, 0)),
            Words(credit.under, 28, Face.ITALIC, Ink.MUTED, line + 8, at + 900, may_cut=True),
        )
        stack(canvas, column._replace(y=foot + 22), words, Align.CENTRE, down=0, gap=0)
    rail = Cut(Ink.PAPER, ((0, 0), (1, 0), (1, 0.72), (0, 1)))
    glide(canvas, "rail", rail, bleed._replace(h=130 - bleed.y), Glide(0, 1, waits=True))
    heading = Words(eyebrow, 46, Face.CAPITALS, Ink.PEN, 70, slide=(-160, 0))
    stack(canvas, Box(90, 24, 1400, 80), [heading])


def _roll(eyebrow: str, credits: Sequence[Credit], shape: float = PORTRAIT) -> Iterator[Shot]:
    """On as few cards as will do, with about as many on each."""
    cards = ceil(len(credits) / _NAMES_A_CARD)
    for card in range(cards):
        some = credits[len(credits) * card // cards : len(credits) * (card + 1) // cards]
        yield Shot(partial(_billed, eyebrow=eyebrow, credits=some, shape=shape), 4600)


def _players(record: Record, view: View, whos_who: WhosWho) -> Iterator[Credit]:
    for seat, seated in enumerate(view.seats):
        role, plays = record.game.role(seat)[0], f"{isolated(seated.name)} as"
        parts = [one for one in whos_who.people if one.seat == seat]
        for part in parts:
            over = f"{isolated(part.player)} as" if part.player != part.name else ""
            yield Credit(art_of(record, part), over, part.name, part.fate)
        if not parts:
            yield Credit(Portrait(seat, ground=False, shadowed=True), plays, role)


def _scored(*shots: Shot) -> list[Shot]:
    return [shot._replace(sound="theme") for shot in shots]


def opening_titles(record: Record, view: View, whos_who: WhosWho) -> list[Shot]:
    game, home = record.game, art_of(record, whos_who.home)
    return _scored(
        Shot(_card(game, "Cold Open presents", game.title, game.pitch), 4600),
        *_roll("Starring", list(_players(record, view, whos_who))),
        Shot(_on_location(home, "In", record.title), 4200),
    )


def title_card(record: Record, whos_who: WhosWho, chapter: str) -> Shot:
    return Shot(_on_location(art_of(record, whos_who.now.place), record.title, chapter), 2200)


def closing_credits(record: Record, view: View, whos_who: WhosWho) -> list[Shot]:
    game, home = record.game, art_of(record, whos_who.home)
    people = [one for one in whos_who.people if one.named and one.seat is None]
    sets = list({one.name: one for one in whos_who.places}.values())
    extras, places = (
        [Credit(art_of(record, one), "", one.name, one.fate) for one in some[:_MOST_EXTRAS]]
        for some in (people, sets)
    )
    return _scored(
        Shot(_on_location(home, "That was", record.title, view.cue), 6000),
        *_roll("Told by", list(_players(record, view, whos_who))),
        *_roll("With", extras),
        *_roll("Filmed on location", places, 0.75),
        Shot(_card(game, game.title, "The End", game.credit), 6000),
    )


def waiting(canvas: Canvas) -> None:
    iris, name, _ = canvas.area.centred(1000, 640).rows(400, 140, FILL, gap=20)
    canvas.put(Iris(Ink.GOLD), iris.centred(360))
    canvas.text(name, "Cold Open", 84, Face.CAPITALS, Ink.GOLD, Align.CENTRE)


def inviting(invitation: Invitation) -> Drawing:
    def draw(canvas: Canvas) -> None:
        code, words = canvas.area.centred(1440, 640).columns(640, FILL, gap=70)
        canvas.put(Code(invitation.qr), code)
        lines: Sequence[tuple[str, int, Face, Ink]] = (
            ("Join with your phone", 70, Face.HEADING, Ink.TEXT),
            ("Scan this on the room’s Wi-Fi, or open", 36, Face.SANS, Ink.MUTED),
            (invitation.address, 64, Face.BOLD, Ink.GOLD),
            ("and type the code", 36, Face.SANS, Ink.MUTED),
            (invitation.code, 110, Face.CAPITALS, Ink.GOLD),
        )
        for box, line in zip(
            words.rows(Share(2), FILL, Share(1.6), FILL, Share(2)), lines, strict=True
        ):
            canvas.text(box, *line, lines=1)

    return draw
