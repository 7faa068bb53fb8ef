"""The PDF, and the pictures that Typst draws for other writers. The look is in book.typ."""

import json
import re
from dataclasses import replace
from itertools import pairwise
from typing import Final, Literal, NamedTuple

from coldopen.export.blocks import Book, Cover, Paragraph
from coldopen.export.formats import PAPERS, Paper, Progress, why_no_pdf
from coldopen.export.typesetting import Job, Typeset, typeset
from coldopen.words import isolated

# Finding the computer's fonts takes as long as setting ten pages, and most stories need none.
_BEYOND_OUR_FONTS: Final = re.compile("[^ -~\xa0-\xff‘’“”–—…€♠♥♦♣]")
_TYPED: Final = ("shown", "text", "name", "caption")
_MOST_SHEETS: Final = 12
"""That will fold together."""
_SHORTEST_SIDE, _LONGEST_SIDE = 80, 1400


class Pages(NamedTuple):
    pdf: bytes
    length: int
    paper: Paper

    def picture(self, page: int, width: int) -> bytes:
        """A PNG of one page, counted from 0."""
        size = {"width": width, "height": round(width * self.paper.height / self.paper.width)}
        data = json.dumps([size | {"parts": [{"file": "book.pdf", "page": page + 1}]}])
        return typeset(Job("sheets.typ", data, {"book.pdf": self.pdf}, "png")).files[0]


def write(book: Book, progress: Progress, paper: Paper) -> bytes:
    made = pages(book, progress, paper)
    return _folded(made, progress) if paper.folded else made.pdf


def pages(book: Book, progress: Progress, paper: Paper) -> Pages:
    """In the order that they are read."""
    (pdf,), length = _set(book, progress, paper, "pdf")
    return Pages(pdf, length, paper)


def cover_picture(book: Book, progress: Progress) -> bytes:
    """A PNG."""
    large = replace(PAPERS["a5"], width=1200, height=1800)
    return _set(replace(book, blocks=(book.cover,)), progress, large, "png").files[0]


def drawings_as_png(book: Book, progress: Progress, scale: float = 1) -> dict[str, bytes]:
    """By the names of its SVG files, for readers of no such thing. Empty without Typst."""
    files = {name: svg for name, svg in book.files.items() if name.endswith(".svg")}
    if why_no_pdf():
        return {}
    sheets = []
    for name, svg in files.items():
        box = re.search(rb'viewBox="\S+ \S+ (\S+) (\S+)"', svg)
        assert box
        width, height = float(box[1]), float(box[2])
        zoom = scale * max(_SHORTEST_SIDE / width, min(1, _LONGEST_SIDE / width))
        size = {"width": round(width * zoom), "height": round(height * zoom)}
        sheets.append(size | {"parts": [{"file": name, "page": 1}], "clear": True})
    made = typeset(Job("sheets.typ", json.dumps(sheets), files, "png"), progress)
    return dict(zip(files, made.files, strict=True))


def sides(length: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, from 1. Those past the end are blank.

    A book too thick to fold at once is cut into even bundles.
    """
    sheets = -(-length // 4)
    bundles = -(-sheets // _MOST_SHEETS)
    made = []
    for start, end in pairwise(4 * (sheets * n // bundles) for n in range(bundles + 1)):
        for inward in range(0, (end - start) // 2, 2):
            first, last = start + 1 + inward, end - inward
            made += [(last, first), (first + 1, last - 1)]
    return made


def _folded(made: Pages, progress: Progress) -> bytes:
    size = {"width": 2 * made.paper.width, "height": made.paper.height}
    sheets = [
        size
        | {"parts": [{"file": "book.pdf", "page": n} if n <= made.length else None for n in side]}
        for side in sides(made.length)
    ]
    return typeset(Job("sheets.typ", json.dumps(sheets), {"book.pdf": made.pdf}), progress).files[0]


def _set(book: Book, progress: Progress, paper: Paper, output: Literal["pdf", "png"]) -> Typeset:
    blocks = json.dumps(book.blocks, ensure_ascii=False, default=_fields)
    blocks = blocks.replace("\u202e", "")  # Typst panics if it reverses an emoji that no font has
    others = bool(_BEYOND_OUR_FONTS.search(blocks))
    about = json.dumps({"authors": book.authors, "paper": vars(paper), "system_fonts": others})
    return typeset(Job("book.typ", f"[{about}, {blocks}]", book.files, output, others), progress)


def _fields(block: object) -> dict[str, object]:
    """Typst takes no direction from the words themselves."""
    fields = {"kind": type(block).__name__, **vars(block)}
    if isinstance(block, Paragraph):
        return fields | {"backwards": block.backwards}
    fields |= {"shown": block.shown} if isinstance(block, Cover) else {}
    return fields | {name: isolated(fields[name]) for name in _TYPED if name in fields}
