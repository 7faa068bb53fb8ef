"""Keep long text within bounds: a name of 60 letters, or 20,000 with not a space among them."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

_TOLD_ALOUD = 600  # characters, which is about as much as a tooltip or a screen reader can bear
BREAK = "\N{ZERO WIDTH SPACE}"
_IN_A_WORD = f"[^\\s{BREAK}\u2e80-\ud7ff]"  # Chinese, Japanese and Korean break by themselves
_LONG_WORD = re.compile(_IN_A_WORD + r"{200}(?=\w)")
_ENDLESS_WORD = re.compile(_IN_A_WORD + "{1000}")
_LONGEST_NAME = 16


def excerpt(text: str, most: int = _TOLD_ALOUD) -> str:
    """Its start, with an ellipsis if there is more. A view's words still isolate themselves."""
    return text if len(text) <= most else type(text)(text[:most].rstrip() + "…")


def breakable(text: str) -> str:
    """The text, with an unseen place to end a line in any word of hundreds of letters.

    Qt measures the whole rest of a word for each line that it fills, which can take seconds.
    """
    return BREAK.join(unbroken_parts(text))


def unbroken_parts(text: str) -> list[str]:
    cuts = [0, *(word.end() for word in _LONG_WORD.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def is_unbroken(text: str) -> bool:
    """Whether it needs `breakable` badly."""
    return bool(_ENDLESS_WORD.search(text))


class Shortener:
    """Call it on any text to shorten the players' names in it. No two become alike."""

    def __init__(self, names: Iterable[str]) -> None:
        long = sorted((name for name in names if len(name) > _LONGEST_NAME), key=len, reverse=True)
        starts = Counter(name[: _LONGEST_NAME - 2] for name in long)
        self._short = {
            name: f"{name[: _LONGEST_NAME - 2].rstrip()}…"
            if starts[name[: _LONGEST_NAME - 2]] == 1
            else f"{name[: _LONGEST_NAME - 7].rstrip()}…{name[-5:]}"
            for name in long
        }

    def __call__(self, text: str) -> str:
        for name, short in self._short.items():
            text = type(text)(text.replace(name, short))  # a view's words still isolate themselves
        return text
