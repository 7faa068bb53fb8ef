"""What the display shows in place of the table: titles, title cards, credits and notices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from coldopen.engine.views import View
from coldopen.games import Game
from coldopen_ui.games.emblems import emblem_of
from coldopen_ui.table.art import Art, pen
from coldopen_ui.table.art.text import Align, Face, TextArt
from coldopen_ui.table.box import FILL, Box, Share
from coldopen_ui.table.canvas import Canvas, Route
from coldopen_ui.table.look import Ink, Look
from coldopen_ui.table.view import Drawing

_SLOW = 2.6
_NAMES_A_CARD = 5
_BARS = (
    (Ink.RED, -130, 150),
    (Ink.WHITE, -10, 26),
    (Ink.MUTED, 60, 54),
    (Ink.RED, 160, 96),
)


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
    scored: bool = False
    """The theme plays under it."""


@dataclass(frozen=True)
class _Iris(Art):
    """A camera's shutter, half open."""

    ink: Ink

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.translate(box.center())
        painter.scale(box.width() / 200, box.height() / 200)
        painter.setBrush(look.colour(self.ink))
        painter.drawEllipse(QPointF(), 100, 100)
        painter.setBrush(look.colour(Ink.BAND))
        painter.drawEllipse(QPointF(), 66, 66)
        blade = QPainterPath(QPointF(0, -66))
        blade.quadTo(40, -70, 72, -70)
        for _ in range(9):
            painter.strokePath(blade, pen(look.colour(Ink.BAND), 1.6))
            painter.rotate(40)


@dataclass(frozen=True)
class _Flat(Art):
    ink: Ink
    spill: ClassVar[float] = 0

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.fillRect(box, look.colour(self.ink))


@dataclass(frozen=True)
class _Code(Art):
    modules: tuple[tuple[bool, ...], ...]

    def paint(self, painter: QPainter, box: QRectF, look: Look) -> None:
        painter.fillRect(box, QColor("white"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        side = box.width() / (len(self.modules) + 8)
        for y, line in enumerate(self.modules, 4):
            for x, dark in enumerate(line, 4):
                if dark:
                    painter.fillRect(QRectF(x * side, y * side, side, side), QColor("black"))


def _words(
    canvas: Canvas, box: Box, text: str, size: int, face: Face, ink: Ink = Ink.TEXT, slide: int = 0
) -> None:
    """Text as a piece, so that it glides in and fades out."""
    fitted = canvas.measure(box, text, size, face)
    place = Box(box.x, box.cy - fitted.height / 2, fitted.width, fitted.height)
    route = Route(place.moved(slide, 0) if slide else None, beat=1, slow=_SLOW)
    canvas.piece(f"{box} {text}", TextArt(fitted, face, ink, Align.LEFT, False), place, route)


def _set(canvas: Canvas, shot: int) -> Box:
    """Bars and a shutter that change sides with each shot. Returns the room left for words."""
    whole, right = canvas.area, shot % 2 == 0
    iris = Box.around(1240 if right else 360, whole.cy, 560)
    for number, (ink, offset, width) in enumerate(_BARS):
        away = 1 if (number + shot) % 2 else -1  # they hang from the top and rise from the foot
        bar = Box.around(iris.cx + offset, whole.cy + away * 500, width, 1000)
        route = Route(bar.moved(0, away * 1000), slow=_SLOW)
        canvas.piece(f"bar {number}", _Flat(ink), bar, route)
    canvas.piece("iris", _Iris(Ink.GOLD), iris, Route(iris.centred(30).moved(-1100, 0), slow=_SLOW))
    return Box(90 if right else 730, whole.cy - 330, 790, 660)


def _emblem(canvas: Canvas, game: Game, shot: int) -> None:
    centre = 1240 if shot % 2 == 0 else 360, canvas.area.cy
    for number, (art, place, _) in enumerate(emblem_of(game.id)):
        box = Box(*(side * 1.3 for side in place)).moved(*centre)
        canvas.piece(f"emblem {number}", art, box, Route(slow=_SLOW))


def _card(game: Game, shot: int, eyebrow: str, heading: str, foot: str = "") -> Drawing:
    def draw(canvas: Canvas) -> None:
        room = _set(canvas, shot)
        tall = canvas.measure(room._replace(h=410), heading, 112, Face.HEADING).height + 2
        over, middle, under = room.centred(room.w, tall + 210).rows(60, tall, 130, gap=10)
        _emblem(canvas, game, shot)
        _words(canvas, over, eyebrow, 34, Face.CAPITALS, Ink.GOLD, -160)
        _words(canvas, middle, heading, 112, Face.HEADING, slide=200)
        _words(canvas, under, foot, 36, Face.ITALIC, Ink.MUTED)

    return draw


def _cast(game: Game, view: View, first_shot: int, eyebrow: str) -> list[Shot]:
    def draw(canvas: Canvas, shot: int, seats: range) -> None:
        room = _set(canvas, shot)
        _emblem(canvas, game, shot)
        over, *lines = room.centred(room.w, 70 + 128 * len(seats)).rows(70, *[FILL] * len(seats))
        _words(canvas, over, eyebrow, 34, Face.CAPITALS, Ink.GOLD, -160)
        for seat, line in zip(seats, lines, strict=True):
            name, role, _ = line.rows(FILL, 38, 14)
            _words(canvas, name, view.seats[seat].name, 60, Face.HEADING, slide=200)
            _words(
                canvas,
                role,
                view.seats[seat].role or game.role(seat)[0],
                30,
                Face.ITALIC,
                Ink.MUTED,
            )

    everyone = range(len(view.seats))
    groups = [everyone[n : n + _NAMES_A_CARD] for n in everyone[::_NAMES_A_CARD]]
    return [Shot(partial(draw, shot=n, seats=g), 4600) for n, g in enumerate(groups, first_shot)]


def _scored(*shots: Shot) -> list[Shot]:
    return [shot._replace(scored=True) for shot in shots]


def opening_titles(game: Game, title: str, view: View) -> list[Shot]:
    cast = _cast(game, view, 1, "Starring")
    first = Shot(_card(game, 0, "Cold Open presents", game.title, game.pitch), 4600)
    return _scored(first, *cast, Shot(_card(game, len(cast) + 1, "In", title), 4200))


def title_card(game: Game, title: str, chapter: str) -> list[Shot]:
    def draw(canvas: Canvas) -> None:
        over, rule, words = canvas.area.centred(1300, 420).rows(60, 12, FILL, gap=14)
        canvas.text(over, title, 32, Face.CAPITALS, Ink.GOLD, Align.CENTRE, may_cut=True)
        line = rule.centred(240, 8)
        canvas.piece("rule", _Flat(Ink.RED), line, Route(line.centred(4, 8)))
        canvas.text(words, chapter, 120, Face.HEADING, align=Align.CENTRE, may_cut=True)

    return [Shot(draw, 2000)]


def closing_credits(game: Game, title: str, view: View, ending: str) -> list[Shot]:
    cast = _cast(game, view, 1, "Told by")
    last = _card(game, len(cast) + 1, game.title, "The End", game.credit)
    return _scored(Shot(_card(game, 0, "That was", title, ending), 6000), *cast, Shot(last, 6000))


def waiting(canvas: Canvas) -> None:
    iris, name, _ = canvas.area.centred(1000, 640).rows(400, 140, FILL, gap=20)
    canvas.put(_Iris(Ink.GOLD), iris.centred(360))
    canvas.text(name, "Cold Open", 84, Face.CAPITALS, Ink.GOLD, Align.CENTRE)


def inviting(invitation: Invitation) -> Drawing:
    def draw(canvas: Canvas) -> None:
        code, words = canvas.area.centred(1440, 640).columns(640, FILL, gap=70)
        canvas.put(_Code(invitation.qr), code)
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
