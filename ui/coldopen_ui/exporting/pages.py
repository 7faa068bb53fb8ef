"""The case file as pages, for the PDF and for the preview."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice

from PySide6.QtGui import QPainter

from coldopen.export import sections as kinds
from coldopen.export.document import Document, Progress
from coldopen.export.formats import Paper
from coldopen.export.sections import Section, sections
from coldopen_ui.exporting.cover import paint_cover
from coldopen_ui.exporting.styles import CENTRED, NAME, RIGHT, SIDE, SMALL
from coldopen_ui.exporting.typeset import Paint, Strip, paginate, paint_strips, text
from coldopen_ui.exporting.typesetter import Typesetter

_TOP, _BOTTOM = 78, 70
SHORT = 6
"""More pages than this after the cover, and there is a contents page."""


def pages(document: Document, paper: Paper, progress: Progress) -> Iterator[Paint]:
    """Each page is laid out when it is asked for, and paints in points from its corner.

    The contents show the numbers of the pages that have been laid out by the time they are painted.
    """
    setter, height = Typesetter(paper.width - SIDE), paper.height - _TOP - _BOTTOM
    numbers: dict[str, int] = {}
    yield partial(paint_cover, document, paper)

    def strips(section: Section) -> Iterator[Strip]:
        # A book's contents follow its cast, since its first chapter starts a page in any case.
        if document.missions and isinstance(section, kinds.Contents):
            return setter.contents(section, numbers)
        return setter.section(section)

    body = _body(sections(document, progress), strips, height)
    opening = list(islice(body, SHORT + 1))
    if len(opening) > SHORT and not document.missions:
        opening[:0] = paginate(setter.contents(kinds.contents(document), numbers), height)
    for number, page in enumerate(chain(opening, body), 2):
        numbers.update((strip.anchor, number) for strip in page if strip.anchor)
        yield partial(_paint_page, document, paper, number, page)


def _body(
    in_order: Iterable[Section], strips: Callable[[Section], Iterable[Strip]], height: float
) -> Iterator[list[Strip]]:
    """Each chapter starts a page."""
    chapters = 0

    def chapter_of(section: Section) -> int:
        nonlocal chapters
        chapters += isinstance(section, kinds.Chapter)
        return chapters

    for _, chapter in groupby(in_order, chapter_of):
        yield from paginate(chain.from_iterable(map(strips, chapter)), height)


def _paint_page(
    document: Document, paper: Paper, number: int, strips: Sequence[Strip], painter: QPainter
) -> None:
    width = paper.width - 2 * SIDE
    filed = f"{document.game.title} · Case file {document.number}"
    paint_strips(text(document.headline, SMALL, SIDE, width - 170)[:1], 40, painter)
    paint_strips(text(filed, replace(SMALL, align=RIGHT), SIDE, width), 40, painter)
    paint_strips(strips, _TOP, painter)
    page_number = text(str(number), replace(NAME, align=CENTRED), SIDE, width)
    paint_strips(page_number, paper.height - 48, painter)
