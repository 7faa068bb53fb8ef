"""Phrases, which point at typed text, and who may know a thing.

Rules never see what people type. They write phrases such as f"{name_of(0)} folds", whose
references are filled in for one viewer at a time. A reference is fenced by control characters,
which `clean` keeps out of typed text, so nobody can type one.
"""

import re
from collections.abc import Callable
from typing import Final, Literal

from coldopen.words.direction import isolated

TextId = int

OPENS_A_REFERENCE = "\x02"
_REFERENCE = re.compile("\x02([st])([0-9]+)\x03")
_STOPPED = re.compile(_REFERENCE.pattern + r"(\.?)")
"""With the full stop after it, which words that bring their own do not need."""


def name_of(seat: int) -> str:
    """Stands in a phrase for the name of whoever has that seat."""
    return f"\x02s{seat}\x03"


def quote(text: TextId | None, otherwise: str = "") -> str:
    """Stands in a phrase for typed text."""
    return otherwise if text is None else f"\x02t{text}\x03"


def quoted_in(phrase: str) -> tuple[TextId, ...]:
    return tuple(int(number) for kind, number in _REFERENCE.findall(phrase) if kind == "t")


def fill(
    phrase: str, name: Callable[[int], str], text: Callable[[TextId], str], isolating: bool = True
) -> str:
    """A phrase that is one reference is the words as typed, since they may go back in a box."""
    if whole := _REFERENCE.fullmatch(phrase):
        return (name if whole[1] == "s" else text)(int(whole[2]))

    def filled(reference: re.Match[str]) -> str:
        words = (name if reference[1] == "s" else text)(int(reference[2]))
        stop = "" if words.endswith((".", "!", "?", "…")) else reference[3]
        return (isolated(words) if isolating else words) + stop

    return _STOPPED.sub(filled, phrase)


Who = int | None
"""A seat. None is the whole table, which sees what is public and decides things together."""

Audience = Literal["everyone"] | tuple[int, ...]
EVERYONE: Final = "everyone"
NOBODY: Final[Audience] = ()


def only(*seats: int) -> Audience:
    return seats


def may_know(who: Who, audience: Audience) -> bool:
    return audience == EVERYONE or who in audience
