"""A book's pictures, each cut to its shape once: portraits, places, photographs, cards and dice."""

import io
import re
from collections.abc import Callable, Hashable, Mapping
from functools import cache

import coldopen_resources
from coldopen import art
from coldopen.engine.events import Dice
from coldopen.engine.figures import Figure
from coldopen.export.blocks import Picture
from coldopen.pieces.cards import JACK, KING, QUEEN, Card, Suit, rank_name
from coldopen_resources.suits import SUIT_SIZE, suit_outline

INK, RED, GOLD, PAPER = "#0B1118", "#C8323C", "#E2B659", "#F4EDDC"
PORTRAIT, BANNER, COVER = 5 / 6, 3.0, 1.0
"""Shapes, as a width over a height."""
_LONGEST_SIDE = {PORTRAIT: 600, BANNER: 1800}
_MOST_DICE = 10

_WRAPPING = re.compile(r"</?svg[^>]*>|<!--.*?-->", re.DOTALL)
_DICE = {
    "white": ("#FFFDF7", INK),
    "red": (RED, PAPER),
    "black": ("#21252C", PAPER),
    "blue": ("#2A6BB0", PAPER),
    "purple": ("#6B4FA0", PAPER),
    "gold": (GOLD, INK),
}
_CENTRE, _RISING, _FALLING = [(0, 0)], [(-1, 1), (1, -1)], [(-1, -1), (1, 1)]
_PIPS = {
    1: _CENTRE,
    2: _FALLING,
    3: _FALLING + _CENTRE,
    4: _FALLING + _RISING,
    5: _FALLING + _RISING + _CENTRE,
    6: _FALLING + _RISING + [(-1, 0), (1, 0)],
}


class Gallery:
    def __init__(self, photos: Mapping[str, bytes]) -> None:
        self.files: dict[str, bytes] = {}
        self._photos = photos
        self._made: dict[Hashable, tuple[str, float]] = {}

    def of(self, figure: Figure, shape: float, later: int = 0) -> Picture:
        """A drawn place that opens chapter after chapter is seen at `later` hours."""
        place = figure.name if figure.named else "The setting"
        alt = f"A portrait of {figure.name}" if figure.kind == "person" else place
        if figure.picture in self._photos:
            return self._once(alt, "jpg", self._cropped, figure.picture, shape)
        drawing = art.drawing(figure.drawn)
        assert drawing
        return self._once(alt, "svg", _drawing, drawing.later(later), shape)

    def photo(self, value: str, caption: str) -> Picture | None:
        """Whole. None if it has gone."""
        alt = caption.strip() or "A picture that was shown to the table"
        return self._once(alt, "jpg", self._cropped, value, 0) if value in self._photos else None

    def card(self, card: Card) -> Picture:
        return self._once(card.name, "svg", _card, card)

    def dice(self, pool: Dice) -> list[Picture]:
        first_success = len(pool.faces) - pool.successes
        return [
            self._once(str(face), "svg", _die, pool.colour, face, place >= first_success)
            for place, face in enumerate(pool.faces[:_MOST_DICE])
        ]

    def _once(
        self, alt: str, suffix: str, make: Callable[..., tuple[bytes, float]], *what: Hashable
    ) -> Picture:
        if what not in self._made:
            name = f"picture-{len(self.files) + 1}.{suffix}"
            self.files[name], shape = make(*what)
            self._made[what] = name, shape
        name, shape = self._made[what]
        return Picture(name, alt, shape)

    def _cropped(self, value: str, shape: float) -> tuple[bytes, float]:
        from PIL import Image, ImageOps

        photo = Image.open(io.BytesIO(self._photos[value]))
        if not shape:
            return self._photos[value], photo.width / photo.height
        width = min(photo.width, photo.height * shape, _LONGEST_SIDE.get(shape, photo.width))
        size, cut = (max(1, round(width)), max(1, round(width / shape))), io.BytesIO()
        ImageOps.fit(photo, size).save(cut, "JPEG", quality=88)
        return cut.getvalue(), shape


def _drawing(drawing: art.Drawing, shape: float) -> tuple[bytes, float]:
    return drawing.svg(shape).encode(), shape


@cache
def _card(card: Card) -> tuple[bytes, float]:
    colour = RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else INK
    if card.rank in (JACK, QUEEN, KING):
        picture = _court(card).replace("currentColor", colour) + _suit(card, 9, 48, 24)
    else:
        picture = _suit(card, 30, 68, 60)
    shapes = (
        '<rect x="1" y="1" width="98" height="138" rx="10" fill="#FFFDF7" stroke="#A89E86" '
        f'stroke-width="2"/><g fill="{colour}">{picture}<text x="8" y="42" font-size="46" '
        'font-weight="700" font-family="Source Sans Pro, Helvetica, Arial, sans-serif">'
        f"{card.corner}</text></g>"
    )
    return _svg(shapes, 100, 140)


def _suit(card: Card, x: int, y: int, size: int) -> str:
    place = f"translate({x} {y}) scale({size / SUIT_SIZE})"
    return f'<path d="{suit_outline(card.suit)}" transform="{place}"/>'


def _court(card: Card) -> str:
    """The table's own drawing, shrunk to clear the card's corner."""
    drawing = coldopen_resources.read(f"art/{rank_name(card.rank)}.svg")
    return f'<g transform="scale(.96)">{_WRAPPING.sub("", drawing).strip()}</g>'


def _die(colour: str, face: int, success: bool) -> tuple[bytes, float]:
    body, pip = _DICE[colour]
    pips = (
        f'<circle cx="{18 + 9 * x}" cy="{22 + 9 * y}" r="3.2" fill="{pip}"/>'
        for x, y in _PIPS.get(face, ())
    )
    tick = (
        f'<circle cx="33.5" cy="6.5" r="6" fill="{GOLD}" stroke="{INK}" stroke-width=".7"/>'
        f'<path d="M30.5 6.5l2.2 2.5l3.8-5" fill="none" stroke="{INK}" stroke-width="1.5"/>'
    )
    cube = f'<rect x="1" y="5" width="34" height="34" rx="7" fill="{body}" stroke="#A89E86"/>'
    return _svg(cube + "".join(pips) + tick * success, 40, 40)


def _svg(shapes: str, width: int, height: int) -> tuple[bytes, float]:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
    return f"{opening}{shapes}</svg>".encode(), width / height
