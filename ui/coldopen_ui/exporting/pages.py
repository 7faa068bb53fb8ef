"""The case file as pages, for the PDF and for the preview."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, groupby
from typing import assert_never

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter

from coldopen.engine.events import Dice
from coldopen.export import document as model
from coldopen.export import sections as kinds
from coldopen.export.document import Document, Log, Progress, Scene
from coldopen.export.formats import Paper
from coldopen.export.pictures import INK
from coldopen.export.sections import Section, sections
from coldopen.journal.scenes import Line, Passage
from coldopen_ui.exporting import pictures
from coldopen_ui.exporting.cover import paint_cover
from coldopen_ui.exporting.typeset import (
    Paint,
    Strip,
    Style,
    backed,
    beside,
    gap,
    height_of,
    kept,
    paginate,
    paint_strips,
    rule,
    text,
)
from coldopen_ui.widgets.theme import SANS, SERIF

_SIDE, _TOP, _BOTTOM = 58, 78, 70
_MARGIN = 104
"""The column of tellers' names, left of the words."""
_SHORT_LOG = 150
"""Mechanics shorter than this are never split between pages."""
_WORDS = _SIDE + _MARGIN
_RED, _BRASS, _FADED, _RULE, _TINT = "#9C222D", "#7A5A16", "#5C5847", "#D5C9AB", "#F6F0E1"
_BOLD, _SEMIBOLD = QFont.Weight.Bold, QFont.Weight.DemiBold
_RIGHT, _CENTRED = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter

_BODY = Style(SERIF, 11, INK, leading=1.45)
_NOTE = replace(_BODY, colour=_FADED, italic=True)
_SCENE_HEADING = Style(SERIF, 16, INK, _SEMIBOLD, leading=1.25)
_SECTION_HEADING = Style(SANS, 9, _BRASS, _BOLD, tracking=0.8)
_NAME = Style(SANS, 9.5, _RED, _BOLD, leading=1.25)
_SMALL = Style(SANS, 8.75, _FADED)
_LINES = {
    "mechanics": _SMALL,
    "story": replace(_BODY, italic=True),
    "ending": replace(_BODY, size=12.5, colour=_RED, weight=_SEMIBOLD),
}


def pages(document: Document, paper: Paper, progress: Progress) -> Iterator[Paint]:
    """Each page is laid out when it is asked for, and paints in points from its corner."""
    setter, numbers = _Typesetter(paper.width - _SIDE), count(1)
    for cover, run in groupby(sections(document, progress), _as_cover):
        if cover:
            next(numbers)
            yield partial(paint_cover, cover.document, paper)
        strips = chain.from_iterable(map(setter.section, run))
        for page in paginate(strips, paper.height - _TOP - _BOTTOM):
            yield partial(_paint_page, document, paper, next(numbers), page)


def _as_cover(section: Section) -> kinds.Cover | None:
    return section if isinstance(section, kinds.Cover) else None


def _paint_page(
    document: Document, paper: Paper, number: int, strips: Sequence[Strip], painter: QPainter
) -> None:
    width = paper.width - 2 * _SIDE
    filed = f"{document.game.title} · Case file {document.number}"
    paint_strips(text(document.title, _SMALL, _SIDE, width - 170)[:1], 40, painter)
    paint_strips(text(filed, replace(_SMALL, align=_RIGHT), _SIDE, width), 40, painter)
    paint_strips(strips, _TOP, painter)
    page_number = text(str(number), replace(_NAME, align=_CENTRED), _SIDE, width)
    paint_strips(page_number, paper.height - 48, painter)


class _Typesetter:
    def __init__(self, right: float) -> None:
        self._right = right
        self._width = right - _SIDE

    def section(self, section: Section) -> Iterator[Strip]:
        match section:
            case kinds.Cover() | kinds.Contents():
                pass  # a cover has a page to itself, and these pages have no contents
            case kinds.Cast(members, heading):
                yield from self._heading(heading)
                for member in members:
                    name = self._text(
                        member.name, replace(_BODY, size=13, weight=_SEMIBOLD), _WORDS
                    )
                    yield from beside(text(member.part, _NAME, _SIDE, _MARGIN - 10), name, drop=4.5)
            case kinds.NumberedScene(number, scene):
                yield from self._scene(number, scene)
            case kinds.Clues():
                yield from self._clues(section)
            case kinds.Closing():
                yield from self._closing(section)
            case kinds.UnderSeal(secrets, heading, note):
                yield from self._heading(heading, note)
                for secret in secrets:
                    title = text(secret.title, _NAME, _SIDE, _MARGIN - 10)
                    yield from (gap(9, keep=True), *beside(title, self._log(secret.lines), 4))
            case kinds.SetAside(passages, heading, note):
                yield from self._heading(heading, note)
                for passage in passages:
                    yield from (gap(9, keep=True), *self._passage(passage))
            case kinds.HouseRules(rules, heading):
                yield from self._heading(heading)
                for each in rules:
                    style = replace(_NAME, colour=_RED if each.changed else INK)
                    yield from kept(self._text(f"{each.title}: {each.setting}", style))
                    yield from (*self._text(each.description, _SMALL), gap(5))
            case kinds.Colophon(words):
                yield from (gap(22), *self._text(words, replace(_SMALL, align=_CENTRED)))
            case _:
                assert_never(section)

    def _text(self, words: str, style: Style, x: float = _SIDE) -> list[Strip]:
        return text(words, style, x, self._right - x)

    def _heading(self, title: str, note: str = "") -> list[Strip]:
        heading = [
            *self._text(title.upper(), _SECTION_HEADING),
            gap(3),
            rule(_RULE, _SIDE, self._width, 0.6),
        ]
        return [gap(28), *kept([*heading, gap(7), *(self._text(note, _NOTE) if note else ())])]

    def _scene(self, number: int, scene: Scene) -> Iterator[Strip]:
        yield gap(26)
        title = self._text(scene.title, _SCENE_HEADING, _WORDS)
        title += self._text(scene.note, _NOTE, _WORDS) if scene.note else []
        numeral = self._text(f"{number:02}", replace(_NAME, size=16))
        yield from kept([rule(INK, _SIDE, self._width, 1.3), gap(7), *beside(numeral, title)])
        for block in scene.blocks:
            yield gap(9, keep=True)
            if isinstance(block, Passage):
                yield from self._passage(block)
            elif isinstance(block, Log):
                yield from self._log(block.lines)
            else:
                yield from self._line(block, _WORDS, self._right)
        yield gap(0)

    def _passage(self, passage: Passage) -> list[Strip]:
        width = _MARGIN - (34 if passage.card else 10)
        margin = text(model.teller(passage), _NAME, _SIDE, width)
        for note in filter(None, (passage.label, *model.marks(passage))):
            margin += text(note, replace(_SMALL, size=8, leading=1.2), _SIDE, width)
        if passage.card:
            card = pictures.card_pictures([passage.card], 19)
            margin = beside(pictures.rows(card, _WORDS - 30, 0), margin)
        style = _cancelled(_BODY, passage)
        return beside(margin, text(passage.text, style, _WORDS, self._right - _WORDS, True), 2.5)

    def _log(self, lines: Iterable[Line]) -> list[Strip]:
        strips = [gap(3, keep=True)]
        for line in lines:
            strips += [gap(2, keep=True), *self._line(line, _WORDS + 10, self._right - 8)]
        if height_of(strips) < _SHORT_LOG:
            strips = kept(strips)
        strips[-1:] = [*kept(strips[-1:]), gap(5)]
        return backed(backed(strips, "#C9B27C", _WORDS, 1.5), _TINT, _WORDS, self._right - _WORDS)

    def _line(self, line: Line, x: float, right: float) -> list[Strip]:
        words = " ".join([*(f"({mark})" for mark in model.marks(line)), line.text])
        style = _cancelled(_LINES[line.weight], line)
        cards = pictures.card_pictures(line.cards, 25)
        shown, indent = pictures.rows(cards, x, right - x), pictures.width_of(cards) + 6
        if cards and indent < (right - x) * 0.6:
            said = text(words, style, x + indent, right - x - indent)
            strips = beside(shown, _centred(said, height_of(shown)))
        else:
            strips = kept(shown) + text(words, style, x, right - x)
        for pool in line.dice:
            strips[-1:] = [*kept([*strips[-1:], gap(2)]), *self._pool(pool, x, right)]
        return strips

    def _pool(self, pool: Dice, x: float, right: float) -> list[Strip]:
        style = replace(_SMALL, colour=INK, weight=_BOLD) if pool.dominant else _SMALL
        tally = text(model.tally(pool), replace(style, size=8, align=_RIGHT), right - 94, 90)
        dice = pictures.rows(pictures.dice_pictures(pool, 19), x + 84, right - x - 180)
        strips = beside(tally, beside(text(pool.label, style, x + 4, 78), dice, 5), 6)
        return backed(strips, "#F3DFA8", x, right - x) if pool.dominant else strips

    def _clues(self, section: kinds.Clues) -> Iterator[Strip]:
        yield from self._heading(section.heading)
        for clue in section.clues:
            yield gap(9, keep=True)
            yield from self._text(clue.text, replace(_BODY, weight=_SEMIBOLD))
            for answer in clue.explained_by or [section.unexplained]:
                yield gap(3, keep=True)
                yield from self._text(answer, _BODY if clue.explained_by else _NOTE, _WORDS)

    def _closing(self, closing: kinds.Closing) -> list[Strip]:
        style = replace(_SCENE_HEADING, weight=QFont.Weight.Normal, leading=1.35, align=_CENTRED)
        strips = [
            gap(20),
            *self._text(closing.heading.upper(), replace(_SECTION_HEADING, align=_CENTRED)),
            gap(8),
            *text(closing.words, style, _SIDE + 40, self._width - 80),
            gap(12),
            pictures.stamp(closing.status, _RED, _SIDE + self._width / 2),
            gap(16),
        ]
        return [gap(28), *kept(backed(strips, _TINT, _SIDE, self._width)), gap(0)]


def _cancelled(style: Style, item: Passage | Line) -> Style:
    return replace(style, colour=_FADED, struck=True) if item.cancelled else style


def _centred(strips: list[Strip], height: float) -> list[Strip]:
    return [gap(max(0, (height - height_of(strips)) / 2)), *strips]
