"""Typed text on its way in, and the phrases that point at it.

Rules never see what people type. They write phrases such as f"{name_of(0)} folds", whose
references are filled in for one viewer at a time. A reference is fenced by control characters,
which `clean` keeps out of typed text, so nobody can type one.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Final, Literal

from coldopen.errors import InvalidInput

NAME_LIMIT: Final = 60
ENTRY_LIMIT: Final = 20_000

TextId = int
Who = int | None
"""A seat. None is the whole table, which sees what is public and decides things together."""

Audience = Literal["everyone"] | tuple[int, ...]
EVERYONE: Final = "everyone"
NOBODY: Final[Audience] = ()

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_REFERENCE = re.compile("\x02([st])([0-9]+)\x03")


def only(*seats: int) -> Audience:
    return seats


def may_know(who: Who, audience: Audience) -> bool:
    return audience == EVERYONE or who in audience


def clean(text: str) -> str:
    """Normalise line ends, and replace what no file or screen can carry."""
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def accept(text: object, what: str, limit: int = ENTRY_LIMIT) -> str:
    """Clean typed text, or refuse it."""
    if not isinstance(text, str):
        raise InvalidInput(f"{what} must be text.")
    text = clean(text)
    if len(text) > limit:
        raise InvalidInput(f"{what} is {len(text):,} characters long; the limit is {limit:,}.")
    return text


def accept_name(text: object, taken: Iterable[str] = (), what: str = "A name") -> str:
    name = accept(" ".join(text.split()) if isinstance(text, str) else text, what, NAME_LIMIT)
    if not _likeness(name):
        raise InvalidInput(f"{what} cannot be empty.")
    if _likeness(name) in map(_likeness, taken):
        raise InvalidInput(f"Two players cannot both be called “{name}”. Add an initial to one.")
    return name


def _likeness(name: str) -> str:
    """What a name looks like across a table, whatever its case or invisible marks."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if unicodedata.category(c) != "Cf").strip()


def name_of(seat: int) -> str:
    """Stands in a phrase for the name of whoever has that seat."""
    return f"\x02s{seat}\x03"


def quote(text: TextId | None, otherwise: str = "") -> str:
    """Stands in a phrase for typed text."""
    return otherwise if text is None else f"\x02t{text}\x03"


def quoted_in(phrase: str) -> tuple[TextId, ...]:
    return tuple(int(number) for kind, number in _REFERENCE.findall(phrase) if kind == "t")


def fill(phrase: str, name: Callable[[int], str], text: Callable[[TextId], str]) -> str:
    return _REFERENCE.sub(lambda m: (name if m[1] == "s" else text)(int(m[2])), phrase)


def count(number: int, one: str, many: str = "") -> str:
    """count(1, "chip") is "1 chip", and count(2, "die", "dice") is "2 dice"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def sentence(phrase: str) -> str:
    """The phrase with a capital, and the rest left alone."""
    return phrase[:1].upper() + phrase[1:]
