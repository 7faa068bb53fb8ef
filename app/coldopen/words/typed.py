"""Typed text on its way in: cleaned, or refused."""

import re
from typing import Final

from coldopen.errors import InvalidInput

ENTRY_LIMIT: Final = 20_000

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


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
