"""The string that names a drawn picture: "portrait:SEED" or "backdrop:KIND:SEED:HOUR"."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from coldopen.art.backdrops import HOURS, KINDS, Hour, Kind, backdrop
from coldopen.art.portraits import portrait

_NAME = re.compile(r"portrait:([0-9]{1,20})|backdrop:([^:]+)(?::([0-9]{0,20})(?::([^:]*))?)?")
_HOURS = list(HOURS)


class Drawing(NamedTuple):
    seed: int
    kind: Kind | None = None
    """None for a portrait."""
    hour: Hour = "day"

    def __str__(self) -> str:
        if self.kind:
            return f"backdrop:{self.kind}:{self.seed}:{self.hour}"
        return f"portrait:{self.seed}"

    def later(self, hours: int) -> "Drawing":
        return self._replace(hour=_HOURS[(_HOURS.index(self.hour) + hours) % len(_HOURS)])

    def svg(self, shape: float = 16 / 9) -> str:
        """A backdrop is cut to that shape, round its subject."""
        if self.kind:
            return backdrop(self.kind, self.seed, self.hour, shape)
        return portrait(self.seed)


@lru_cache(1024)
def drawing(name: str, seed: int = 2) -> Drawing | None:
    """None if it names no drawing. `seed` fills in what a backdrop's name leaves out."""
    if not (found := _NAME.fullmatch(name)):
        return None
    if found[1]:
        return Drawing(int(found[1]))
    kind: Any = found[2]
    hour: Any = found[4] or _HOURS[seed % len(_HOURS)]
    return Drawing(int(found[3] or seed), kind, hour) if kind in KINDS and hour in HOURS else None


def is_open_sky(name: str) -> bool:
    """As a place has whose scenery nobody has chosen. It makes a poor cover."""
    found = drawing(name)
    return bool(found and found.kind == "sky")
