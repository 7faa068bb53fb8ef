"""Names, which are short and have to be told apart."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from coldopen.errors import InvalidInput
from coldopen.words.typed import accept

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
