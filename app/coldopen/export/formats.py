"""The formats and paper sizes on offer. It loads no writer."""

import locale
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from coldopen.errors import InvalidInput
from coldopen.words import listed

Progress = Callable[[int, int], None]
"""Told how much is done, of how much: 0 of 0 if that is not known. It may raise, to stop."""


def unwatched(done: int, total: int) -> None:
    """The progress of an export that nobody watches."""


@dataclass(frozen=True)
class Format:
    suffix: str
    title: str
    about: str
    writer: str
    paged: bool = False


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float
    """Both are a page's, in points."""
    folded: bool = False
    """Two pages go on each side of a sheet."""


_ALL = (
    Format(".pdf", "PDF", "To print and keep.", "pdf", paged=True),
    Format(".html", "Web page", "One file to send round. It reads well on a phone.", "html"),
    Format(".epub", "E-book", "EPUB, for an e-reader or a reading app.", "epub"),
    Format(".docx", "Word", "A document to go on writing in.", "docx", paged=True),
    Format(".md", "Markdown", "Plain text, for Obsidian or GitHub.", "markdown"),
    Format(".json", "JSON", "Data, for other programs.", "json"),
)
FORMATS = {known.suffix: known for known in _ALL}
PAPERS = {
    "a4": Paper("A4", 595.28, 841.89),
    "letter": Paper("Letter", 612, 792),
    "a5": Paper("A5", 419.53, 595.28),
    "a4-booklet": Paper("A booklet, folded from A4", 420.945, 595.28, folded=True),
    "letter-booklet": Paper("A booklet, folded from Letter", 396, 612, folded=True),
}
_USES_LETTER = re.compile(r"_(US|CA|MX|PH|CL|CO|VE|PR|United States|Canada|Mexico)\b")


def why_no_pdf() -> str:
    """Empty if Typst is installed."""
    cause = "Typst, which is not installed. On Windows for Arm, use the x64 build of Cold Open"
    return "" if find_spec("typst") else f"Pages are set by {cause}."


def format_of(path: Path) -> Format:
    if found := FORMATS.get(path.suffix.lower()):
        return found
    raise InvalidInput(f"The name “{path.name}” must end in {listed(FORMATS, 'or')}.")


def usual_paper(country: str = "") -> str:
    """The paper of the place that the computer is set up for.

    `country` is the desktop's own code for it. An app that the Finder opens is given no locale.
    """
    place = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    with suppress(ValueError):
        place = place or (country and f"_{country}") or locale.getlocale()[0] or ""
    return "letter" if _USES_LETTER.search(place) else "a4"
