"""Typed text and names on their way in: cleaned, or refused."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Final

from coldopen.errors import InvalidInput

ENTRY_LIMIT: Final = 20_000
STRUCK: Final = "[struck]"
"""What is read in place of words that the table has struck."""

GUESS: Final = " [?]"
"""Follows words that the recogniser is unsure of, since it makes some up for an unclear voice."""

DOTS: Final = "…"
"""What is drawn for words that have been spoken and not yet written down. It is never stored."""

_LINE_BREAK = re.compile("\r\n|[\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def clean(text: str) -> str:
    """Make every kind of line break a newline, and replace what no file or screen can carry."""
    return _UNSAFE.sub("\ufffd", _LINE_BREAK.sub("\n", text))


def accept(text: object, what: str, limit: int = ENTRY_LIMIT) -> str:
    """Clean typed text, or refuse it."""
    if not isinstance(text, str):
        raise InvalidInput(f"{what} must be text.")
    text = clean(text)
    if len(text) > limit:
        raise InvalidInput(f"{what} is {len(text):,} characters long; the limit is {limit:,}.")
    return text


def with_dots(text: str, awaited: bool) -> str:
    return f"{text} {DOTS}".lstrip() if awaited else text


NAME_LIMIT: Final = 60
TABLE: Final = "The table"
"""Stands where a name would, when it is no one player who speaks or acts."""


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
