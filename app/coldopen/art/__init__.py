"""Portraits and backdrops in cut paper, as SVG that Qt, browsers and Typst draw alike.

Stories store only seeds, so a released picture must never change: a new choice in a table, or one
more throw of the dice, would give everyone in every old story another face.
"""

from coldopen.art.backdrops import HOURS, KINDS, Hour, Kind, backdrop
from coldopen.art.drawings import Drawing, drawing
from coldopen.art.paper import PALETTE
from coldopen.art.portraits import face, portrait, portrait_colour

__all__ = [
    "HOURS",
    "KINDS",
    "PALETTE",
    "Drawing",
    "Hour",
    "Kind",
    "backdrop",
    "drawing",
    "face",
    "portrait",
    "portrait_colour",
]
