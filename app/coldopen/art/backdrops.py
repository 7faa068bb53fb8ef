"""A backdrop for every kind of place, seed and hour."""

from collections.abc import Callable
from typing import Literal, get_args

from coldopen.art import country, rooms, towns
from coldopen.art.stage import CENTRE, Stage
from coldopen.art.stage import Hour as Hour

Kind = Literal[
    "city", "canal", "hill-town", "village", "castle", "harbour", "ship", "lighthouse", "beach",
    "funfair", "neon", "train", "airfield", "border", "mountains", "desert", "jungle", "glasshouse",
    "volcano", "lair", "casino", "ballroom", "theatre", "bar", "office", "limbo", "sky",
]  # fmt: skip

_PAINTERS: dict[Kind, Callable[[Stage], None]] = {
    "city": towns.city,
    "canal": towns.canal,
    "hill-town": towns.hill_town,
    "village": towns.village,
    "castle": towns.castle,
    "harbour": towns.harbour,
    "ship": country.ship,
    "lighthouse": country.lighthouse,
    "beach": country.beach,
    "funfair": towns.funfair,
    "neon": towns.neon,
    "train": country.train,
    "airfield": towns.airfield,
    "border": towns.border,
    "mountains": country.mountains,
    "desert": country.desert,
    "jungle": country.jungle,
    "glasshouse": towns.glasshouse,
    "volcano": country.volcano,
    "lair": rooms.lair,
    "casino": rooms.casino,
    "ballroom": rooms.ballroom,
    "theatre": rooms.theatre,
    "bar": rooms.bar,
    "office": rooms.office,
    "limbo": country.limbo,
    "sky": country.sky,
}
_LABELS = {"canal": "Canal city", "hill-town": "Hill town", "neon": "Neon strip", "sky": "Open sky"}
KINDS: dict[Kind, str] = {kind: _LABELS.get(kind, kind.title()) for kind in get_args(Kind)}
HOURS: dict[Hour, str] = {hour: hour.title() for hour in get_args(Hour)}


def backdrop(kind: Kind, seed: int, hour: Hour, shape: float = 16 / 9) -> str:
    """An SVG, 1600 by 900, or as much round its subject as fits `shape`, a width over a height.

    Shapes run past the view box, and Qt leaves it to the painter to clip them.
    """
    s = Stage(seed * 256 + sum(kind.encode()) % 256, hour)
    _PAINTERS[kind](s)
    wide, high = min(1600, round(900 * shape)), min(900, round(1600 / shape))
    return s.svg(min(1600 - wide, CENTRE - wide // 2), max(0, 430 - high // 2), wide, high)
