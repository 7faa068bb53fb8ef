"""The dots that keep a place for words which have been spoken, and are not yet written down."""

import re
from typing import Final

AWAITED: Final = "…"

_LAST_PLACE = re.compile(rf"(.*)(?<!\S){AWAITED}(.*)", re.DOTALL)


def has_place(text: str) -> bool:
    return bool(_LAST_PLACE.match(text))


def with_place(text: str) -> str:
    return _spaced(text, AWAITED)


def with_heard(text: str, words: str, more: bool = False) -> str:
    """Words go in the place that was kept, or at the end. `more` keeps a place after them."""
    found = _LAST_PLACE.match(text)
    before, after = found.groups() if found else (text, "")
    heard = _spaced(words.replace(AWAITED, "..."), AWAITED * more)
    return _spaced(_spaced(before, heard) if heard else before.removesuffix(" "), after)


def _spaced(one: str, other: str) -> str:
    joined = not (one and other) or one[-1].isspace() or other[0].isspace()
    return one + other if joined else f"{one} {other}"
