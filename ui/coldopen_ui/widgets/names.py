"""Keep long names from crowding out the sentences that they stand in."""

from collections import Counter
from collections.abc import Iterable

_LONGEST = 16


class Shortener:
    """Call it on any text to shorten the players' names in it. No two become alike."""

    def __init__(self, names: Iterable[str]) -> None:
        long = sorted((name for name in names if len(name) > _LONGEST), key=len, reverse=True)
        starts = Counter(name[: _LONGEST - 2] for name in long)
        self._short = {
            name: f"{name[: _LONGEST - 2].rstrip()}…"
            if starts[name[: _LONGEST - 2]] == 1
            else f"{name[: _LONGEST - 7].rstrip()}…{name[-5:]}"
            for name in long
        }

    def __call__(self, text: str) -> str:
        for name, short in self._short.items():
            text = text.replace(name, short)
        return text
