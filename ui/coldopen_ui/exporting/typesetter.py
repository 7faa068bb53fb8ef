"""How each kind of section looks on a printed page."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import assert_never

from PySide6.QtGui import QFont, QPainter

from coldopen.export import document as model
from coldopen.export import sections as kinds
from coldopen.export.document import Dossier, Log, PrintedScene
from coldopen.export.pictures import INK
from coldopen.export.sections import Section
from coldopen.journal.scenes import Passage
from coldopen_ui.exporting import mechanics, pictures, styles
from coldopen_ui.exporting.styles import (
    BODY,
    CENTRED,
    MARGIN,
    NAME,
    NOTE,
    RED,
    RULE,
    SIDE,
    SMALL,
    TINT,
    WORDS,
    cancelled_if,
)
from coldopen_ui.exporting.typeset import (
    Strip,
    Style,
    backed,
    beside,
    gap,
    kept,
    paint_strips,
    rule,
    text,
)


class Typesetter:
    def __init__(self, right: float) -> None:
        self._right = right
        self._width = right - SIDE

    def section(self, section: Section) -> Iterator[Strip]:
        match section:
            case kinds.Cover() | kinds.Contents():
                pass  # each has pages to itself
            case kinds.Primer(about, terms, heading):
                yield from (*self._heading(heading), *self._text(about, BODY), gap(4))
                for term, meaning in terms:
                    label = text(term, replace(NAME, colour=INK), SIDE, MARGIN - 10)
                    meant = self._text(meaning, replace(SMALL, size=9.5, leading=1.25), WORDS)
                    yield from (gap(3, keep=True), *beside(label, meant))
            case kinds.Cast(members, heading):
                yield from self._heading(heading)
                for member in members:
                    name = self._text(member.name, styles.STRONG, WORDS)
                    yield from beside(text(member.part, NAME, SIDE, MARGIN - 10), name, drop=4.5)
            case kinds.Chapter():
                yield from self._chapter(section)
            case kinds.NumberedScene(anchor, number, scene):
                yield from self._scene(anchor, number, scene)
            case kinds.Clues():
                yield from self._clues(section)
            case kinds.Closing():
                yield from self._closing(section)
            case kinds.ServiceRecords(anchor, characters, heading):
                yield from self._heading(heading, anchor)
                for one in characters:
                    name = text(one.name, NAME, SIDE, MARGIN - 10)
                    record = self._text("\n".join(one.record), BODY, WORDS)
                    yield from (gap(5, keep=True), *beside(name, record, 2.5))
            case kinds.UnderSeal(anchor, secrets, heading, note):
                yield from self._heading(heading, anchor, note)
                for secret in secrets:
                    yield from (gap(9, keep=True), *kept(self._text(secret.title, NAME, WORDS)))
                    runs, hands = ([line] for line in secret.lines), Log(tuple(secret.lines)).hands
                    yield from (gap(2, keep=True), *mechanics.log(runs, hands, self._right))
            case kinds.SetAside(anchor, passages, heading, note):
                yield from self._heading(heading, anchor, note)
                for passage in passages:
                    yield from (gap(9, keep=True), *self._passage(passage))
            case kinds.HouseRules(anchor, rules, heading):
                yield from self._heading(heading, anchor)
                for each in rules:
                    style = replace(NAME, colour=RED if each.changed else INK)
                    yield from kept(self._text(f"{each.title}: {each.setting}", style))
                    yield from (*self._text(each.explained, SMALL), gap(5))
            case kinds.Colophon(words):
                yield from (gap(22), *self._text(words, replace(SMALL, align=CENTRED)))
            case _:
                assert_never(section)

    def contents(self, section: kinds.Contents, numbers: Mapping[str, int]) -> Iterator[Strip]:
        """`numbers` is read only when the strips are painted."""

        def paint_number(anchor: str, style: Style, painter: QPainter) -> None:
            if anchor in numbers:
                number = self._text(str(numbers[anchor]), replace(style, align=styles.RIGHT))
                paint_strips(number, 0, painter)

        yield from self._heading(section.heading)
        for entry in section.entries:
            style = replace(
                styles.STRONG if entry.chapter else BODY, leading=1.7, leads_to=entry.anchor
            )
            x = SIDE if entry.chapter else SIDE + 22
            title = text(entry.title, style, x, self._right - 30 - x)
            title = (
                beside(text(entry.number, NAME, SIDE, 22), title, 3.5) if entry.number else title
            )
            yield from [gap(10)] * entry.chapter
            yield Strip(0, (partial(paint_number, entry.anchor, style),), keep=True)
            yield from kept(title)
            yield replace(rule(TINT, SIDE, self._width, 0.6), keep=entry.chapter)

    def _text(self, words: str, style: Style, x: float = SIDE) -> list[Strip]:
        return text(words, style, x, self._right - x)

    def _heading(self, title: str, anchor: str = "", note: str = "") -> list[Strip]:
        heading = [
            Strip(0, anchor=anchor),
            *self._text(title.upper(), replace(styles.SECTION_HEADING, anchor=anchor)),
            gap(3),
            rule(RULE, SIDE, self._width, 0.6),
        ]
        return [gap(28), *kept([*heading, gap(7), *(self._text(note, NOTE) if note else ())])]

    def _chapter(self, chapter: kinds.Chapter) -> list[Strip]:
        label = replace(
            styles.SECTION_HEADING, size=11, colour=RED, align=CENTRED, anchor=chapter.anchor
        )
        # A typed title may be all emoji, which are pictures and take no anchor.
        title = replace(styles.CHAPTER_HEADING, anchor="" if chapter.label else chapter.anchor)
        return kept(
            [
                Strip(12, anchor=chapter.anchor),
                *(self._text(chapter.label.upper(), label) if chapter.label else ()),
                *text(chapter.title, title, SIDE, self._width, told=True),
                *(self._text(chapter.note, replace(NOTE, align=CENTRED)) if chapter.note else ()),
            ]
        )

    def _scene(self, anchor: str, number: int, scene: PrintedScene) -> Iterator[Strip]:
        yield gap(26)
        title = self._text(scene.title, styles.SCENE_HEADING, WORDS)
        title += self._text(scene.note, NOTE, WORDS) if scene.note else []
        numeral = self._text(f"{number:02}", replace(NAME, size=16, anchor=anchor))
        top = replace(rule(INK, SIDE, self._width, 1.3), anchor=anchor)
        yield from kept([top, gap(7), *beside(numeral, title)])
        for block in scene.blocks:
            yield gap(6 if isinstance(block, Log) else 9, keep=True)
            if isinstance(block, Passage):
                yield from self._passage(block)
            elif isinstance(block, Log):
                yield from mechanics.log(block.runs, block.hands, self._right)
            elif isinstance(block, Dossier):
                yield from self._dossier(block)
            else:
                style = styles.ENDING if block.weight == "ending" else styles.STORY_LINE
                style = cancelled_if(block.cancelled, style)
                yield from self._text(model.worded(block), style, WORDS)
        yield gap(0)

    def _passage(self, passage: Passage) -> list[Strip]:
        width = MARGIN - (34 if passage.card else 10)
        margin = text(model.teller(passage), NAME, SIDE, width)
        for note in filter(None, (passage.label, *model.marks(passage))):
            margin += text(note, replace(SMALL, size=8, leading=1.2), SIDE, width)
        if passage.card:
            card = pictures.card_pictures([passage.card], 19)
            margin = beside(pictures.rows(card, WORDS - 30, 0), margin)
        style = cancelled_if(passage.cancelled, BODY)
        return beside(margin, text(passage.text, style, WORDS, self._right - WORDS, True), 2.5)

    def _dossier(self, dossier: Dossier) -> list[Strip]:
        x, width = WORDS + 12, self._right - WORDS - 24
        strips = [
            gap(7),
            *text(dossier.name, replace(styles.STRONG, leading=1.25), x, width),
            *text(dossier.particulars, SMALL, x, width),
        ]
        if dossier.entries:
            strips += [gap(4), rule(RULE, x, width, 0.6), gap(2)]
        for heading, answer in dossier.entries:
            label = text(heading, replace(NAME, size=8.75, colour=styles.BRASS), x, 60)
            said = text(answer, replace(BODY, size=10.5, leading=1.3), x + 62, width - 62, True)
            strips += [gap(2), *beside(label, said, 2)]
        card = backed([*strips, gap(8)], TINT, WORDS, self._right - WORDS)
        return _together([rule(RED, WORDS, self._right - WORDS, 2), *card])

    def _clues(self, section: kinds.Clues) -> Iterator[Strip]:
        yield from self._heading(section.heading, section.anchor)
        for clue in section.clues:
            yield gap(9, keep=True)
            yield from self._text(clue.text, replace(BODY, weight=styles.SEMIBOLD))
            for answer in clue.explained_by or [section.unexplained]:
                yield gap(3, keep=True)
                yield from self._text(answer, BODY if clue.explained_by else NOTE, WORDS)

    def _closing(self, closing: kinds.Closing) -> list[Strip]:
        style = replace(
            styles.SCENE_HEADING, weight=QFont.Weight.Normal, leading=1.35, align=CENTRED
        )
        heading = replace(styles.SECTION_HEADING, align=CENTRED, anchor=closing.anchor)
        strips = [
            Strip(20, anchor=closing.anchor),
            *self._text(closing.heading.upper(), heading),
            gap(8),
            *text(closing.words, style, SIDE + 40, self._width - 80),
            gap(12),
            pictures.stamp(closing.status, RED, SIDE + self._width / 2),
            gap(16),
        ]
        return [gap(28), *_together(backed(strips, TINT, SIDE, self._width))]


def _together(strips: Iterable[Strip]) -> list[Strip]:
    return [*kept(strips), gap(0)]
