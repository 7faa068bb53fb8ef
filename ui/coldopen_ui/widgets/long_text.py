"""Keep long text within bounds: a name of 60 letters, or 20,000 with not a space among them."""

import re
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

    def __init__(self, names: Iterable[str], *, tight: bool = False) -> None:
        """A long one becomes “Priya R.”. If it is `tight`, any becomes its first word."""
        names = sorted(names, key=len, reverse=True)
        ways = _first_word, _with_initial, _start, _both_ends
        self._short: dict[str, str] = {}
        for name in names:
            for way in ways[not tight :] if tight or len(name) > _LONGEST_NAME else ():
                short = way(name)
                alike = short in (way(other) for other in names if other != name)
                if len(short) <= _LONGEST_NAME and (not alike or way is _both_ends):
                    self._short[name] = short
                    break

    def __call__(self, text: str) -> str:
        for name, short in self._short.items():
            text = type(text)(text.replace(name, short))  # a view's words still isolate themselves
        return text


def _first_word(name: str) -> str:
    return name.partition(" ")[0]


def _with_initial(name: str) -> str:
    first, *rest = name.split(" ")
    return f"{first} {rest[-1][0]}." if rest and rest[-1].isalpha() else name


def _start(name: str) -> str:
    return excerpt(name, _LONGEST_NAME - 2)


def _both_ends(name: str) -> str:
    return f"{name[: _LONGEST_NAME - 7].rstrip()}…{name[-5:]}"
