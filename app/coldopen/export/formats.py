"""The formats and paper sizes on offer. It loads no writer."""

import locale
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coldopen.errors import InvalidInput
from coldopen.words import listed


@dataclass(frozen=True)
class Format:
    suffix: str
    title: str
    about: str
    paged: bool = False


@dataclass(frozen=True)
class Paper:
    title: str
    width: float
    height: float
    """Both in points."""


_ALL = (
    Format(".html", "Web page", "One file to send round. It reads well on a phone."),
    Format(".pdf", "PDF", "Numbered pages, to print and keep.", paged=True),
    Format(".docx", "Word", "A document to go on writing in.", paged=True),
    Format(".md", "Markdown", "Plain text, for Obsidian or GitHub."),
    Format(".json", "JSON", "Data, for other programs."),
)
FORMATS = {known.suffix: known for known in _ALL}
PAPERS = {"a4": Paper("A4", 595.28, 841.89), "letter": Paper("Letter", 612, 792)}
_USES_LETTER = re.compile(r"_(US|CA|MX|PH|CL|CO|VE|PR|United States|Canada|Mexico)\b")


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
