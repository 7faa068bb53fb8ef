"""The pictures that are drawn from a seed."""

import re
from typing import cast

from coldopen import art
from coldopen.pictures import SVG, Picture

_PORTRAIT = re.compile(r"portrait:(-?[0-9]{1,20})")
_BACKDROP = re.compile(r"backdrop:([a-z-]+):(-?[0-9]{1,20}):([a-z]+)")


def drawn(value: str, shape: float = 16 / 9) -> Picture | None:
    """None if it names no drawing. A backdrop is cut to that shape, round its subject."""
    if found := _PORTRAIT.fullmatch(value):
        return Picture(art.portrait(int(found[1])).encode(), 400, 480, SVG)
    if (found := _BACKDROP.fullmatch(value)) and found[1] in art.KINDS and found[3] in art.HOURS:
        svg = art.backdrop(cast(art.Kind, found[1]), int(found[2]), cast(art.Hour, found[3]), shape)
        return Picture(
            svg.encode(), min(1600, round(900 * shape)), min(900, round(1600 / shape)), SVG
        )
    return None
