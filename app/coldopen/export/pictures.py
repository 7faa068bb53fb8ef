"""Small SVG pictures of cards and dice, in the subset that browsers and Qt both draw."""

import re
from functools import cache

import coldopen_resources
from coldopen.engine.events import Dice
from coldopen.pieces.cards import JACK, KING, QUEEN, Card, Suit, rank_name
from coldopen_resources.suits import SUIT_SIZE, suit_outline

INK, RED, GOLD, PAPER = "#0B1118", "#C8323C", "#E2B659", "#F4EDDC"
CARD_SIZE, DIE_SIZE = (100, 140), (40, 40)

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

Die = tuple[str, int, bool]
"""A colour, a face, and whether it is a success."""


def _is_red(card: Card) -> bool:
    return card.suit in (Suit.HEARTS, Suit.DIAMONDS)


def dice_of(pool: Dice) -> list[Die]:
    first_success = len(pool.faces) - pool.successes
    return [(pool.colour, face, place >= first_success) for place, face in enumerate(pool.faces)]


@cache
def card_shapes(card: Card) -> str:
    colour = RED if _is_red(card) else INK
    if card.rank in (JACK, QUEEN, KING):
        picture = _court(card).replace("currentColor", colour) + _suit(card, 9, 48, 24)
    else:
        picture = _suit(card, 30, 68, 60)
    return (
        '<rect x="1" y="1" width="98" height="138" rx="10" fill="#FFFDF7" stroke="#A89E86" '
        f'stroke-width="2"/><g fill="{colour}">{picture}<text x="8" y="42" font-size="46" '
        'font-weight="700" font-family="Source Sans Pro, Helvetica, Arial, sans-serif">'
        f"{card.corner}</text></g>"
    )


def _suit(card: Card, x: int, y: int, size: int) -> str:
    place = f"translate({x} {y}) scale({size / SUIT_SIZE})"
    return f'<path d="{suit_outline(card.suit)}" transform="{place}"/>'


def _court(card: Card) -> str:
    """The table's own drawing, shrunk to clear the card's corner."""
    drawing = coldopen_resources.read(f"art/{rank_name(card.rank)}.svg")
    return f'<g transform="scale(.96)">{_WRAPPING.sub("", drawing).strip()}</g>'


def die_shapes(die: Die) -> str:
    colour, face, success = die
    body, pip = _DICE[colour]
    pips = (
        f'<circle cx="{18 + 9 * x}" cy="{22 + 9 * y}" r="3.2" fill="{pip}"/>'
        for x, y in _PIPS.get(face, ())
    )
    tick = (
        f'<circle cx="33.5" cy="6.5" r="6" fill="{GOLD}" stroke="{INK}" stroke-width=".7"/>'
        f'<path d="M30.5 6.5l2.2 2.5l3.8-5" fill="none" stroke="{INK}" stroke-width="1.5"/>'
    )
    return (
        f'<rect x="1" y="5" width="34" height="34" rx="7" fill="{body}" stroke="#A89E86"/>'
        + "".join(pips)
        + tick * success
    )


def standalone(shapes: str, size: tuple[int, int]) -> bytes:
    return f'<svg viewBox="0 0 {size[0]} {size[1]}">{shapes}</svg>'.encode()
