"""The scenes of one story, retold as chapters: what was told, and little else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from coldopen.engine.events import word
from coldopen.engine.figures import Figure
from coldopen.export.blocks import Block, Heading, Paragraph, Picture, Plate, Style
from coldopen.export.document import Document, PrintedScene
from coldopen.export.pictures import BANNER, Gallery
from coldopen.journal.reader import Gone
from coldopen.journal.scenes import Fold, Line, Passage, folded
from coldopen.words import isolated, joined

_WHOLE_HAND: Final = 5
_ENDS_A_SENTENCE: Final = re.compile(r"[.!?…][\"'’”)]*\Z")
_NUMBERS: Final = (
    *("One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven"),
    *("Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen", "Seventeen", "Eighteen"),
    *("Nineteen", "Twenty"),
)


def number_word(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else str(number)


class Chapters:
    """Read `blocks` first, which fills in the rest."""

    def __init__(self, story: Document, gallery: Gallery, anchor: str, level: int) -> None:
        self._story, self._gallery, self._retelling = story, gallery, story.game.retelling
        self._anchor, self._level = anchor, level
        self._narrators = {m.person for m in story.cast if m.seat == self._retelling.narrator}
        self._last_place: tuple[Figure | None, int] = None, 0
        self.premise: list[Paragraph] = []
        self.first_seen: dict[str, int] = {}
        """The number of the chapter that brings in each person."""
        self.scenes: list[tuple[str, PrintedScene]] = []
        """Each with the number and title of its chapter."""

    def blocks(self) -> Iterator[Block]:
        number, title, before = 0, "", None
        waiting: list[PrintedScene] = []
        for scene in self._story.scenes:
            told = self._told(scene)
            waiting.append(scene)
            opens = before is None or _opens_a_chapter(scene, before)
            bare = not told or (opens and not scene.subtitle and all(map(_only_guides, told)))
            if bare and not (scene.name or (scene.chapter and scene.subtitle)):
                continue
            if before is None or opens:
                number += 1
                heading = self._heading(scene, number)
                title = joined(" · ", (number_word(number), heading.text))
                yield heading
                if scene.name and _subtitle(scene):
                    yield Paragraph("line", scene.subtitle)
                told[:1] = map(_as_opening, told[:1])
            else:
                yield Paragraph("break", _between(before, scene))
            yield from told
            for each in waiting:
                self.first_seen |= dict.fromkeys(each.newcomers, number)
                self.scenes.append((title, each))
            before, waiting = scene, []
        self.scenes += ((title or each.stage or each.heading, each) for each in waiting)

    def passage(self, passage: Passage) -> Paragraph | Plate | None:
        narrated = passage.person in self._narrators
        teller = "" if narrated else passage.character or passage.speaker
        teller = "Someone" if passage.doubtful else teller  # or it would read as the last teller's
        if passage.picture and (picture := self._gallery.photo(passage.picture, passage.text)):
            return Plate(picture, passage.text)
        label = "" if passage.label in self._retelling.routine else passage.label
        aside = joined(" · ", (label, *marks(passage)))
        told = Paragraph("prose", passage.text, isolated(teller), aside, passage.cancelled)
        return told if passage.text else None

    def _heading(self, scene: PrintedScene, number: int) -> Heading:
        title = scene.name or _subtitle(scene) or scene.stage or scene.heading
        stage = "" if scene.stage == title else scene.stage
        place = _place_name(scene)
        eyebrow = joined(" · ", (number_word(number), stage, "" if place == title else place))
        last, visits = self._last_place
        self._last_place = scene.place, (visits := visits + 1 if scene.place == last else 0)
        picture = self._gallery.of(scene.place, BANNER, later=visits) if scene.place else None
        anchor = f"{self._anchor}chapter-{number}"
        return Heading(title, self._level, "chapter", anchor, eyebrow, picture, new_page=True)

    def _told(self, scene: PrintedScene) -> list[Block]:
        """Quiet lines that follow one another become one, and so do one teller's elements."""
        told: list[Block] = []
        was_element, implied = False, self._retelling.implied
        made = {(item.place.step, item.key) for item in scene.items if isinstance(item, Line)}
        for item in folded(scene, self._story.game.rules.folds):
            if isinstance(item, Passage):
                block = self.passage(item)
            elif isinstance(item, Fold):
                block = self._meaning(item.lines)
            elif any((item.place.step, key) in made for key in implied.get(item.key, ())):
                continue
            else:
                block = self._line(item, scene is self._story.scenes[0])
            if not block:
                continue
            is_element = (
                isinstance(item, Passage)
                and item.of_a_move
                and item.label in self._retelling.routine
            )
            if told and (both := _run_on(told[-1], block, was_element and is_element)):
                told[-1] = both
            else:
                told.append(block)
            was_element = is_element
        return told

    def _line(self, line: Line, at_the_start: bool) -> Paragraph | None:
        how, key, args = self._retelling, line.key, line.args
        if key in how.premise:
            fact = Paragraph("entry", str(args["words"]), word(how.premise, key, **args))
            self.premise += [fact] * (not isinstance(args["words"], Gone))
            return None
        if "character" in args and ("name" not in args or ("player" in args and at_the_start)):
            return None  # it is in who's who
        if line.weight == "ending" and line.text == self._story.ending:
            return None  # it closes the book
        if line.secret and line.weight == "mechanics":
            return None
        if key in how.quiet:
            return Paragraph("quiet", word(how.quiet, key, **args))
        if line.weight == "mechanics":
            return self._meaning([line])
        style: Style = "prose" if key in how.prose else "line"
        left = {
            name: "" if isinstance(v, Gone) and name in how.extras else v
            for name, v in args.items()
        }
        text = word(how.lines, key, **left) if key in how.lines else line.text
        words = args["words"] if key in how.prose else text
        told = Paragraph(style, str(words), "", " · ".join(marks(line)), line.cancelled)
        return None if isinstance(words, Gone) else told

    def _meaning(self, lines: Sequence[Line]) -> Paragraph | None:
        text, cards = self._retelling.meaning(lines)
        last = lines[-1]
        if not last.key and (last.dice or len(last.cards) == _WHOLE_HAND):
            text, cards = last.text, last.cards  # before format 3, words are all there is
        icons: list[Picture] = list(map(self._gallery.card, cards))
        if rolled := [line.dice for line in lines if line.dice]:
            icons += self._gallery.dice(max(rolled[-1], key=lambda pool: pool.dominant))
        return Paragraph("quiet", text, icons=tuple(icons)) if text else None


def marks(item: Passage | Line) -> list[str]:
    return ["secret"] * item.secret + ["cancelled"] * item.cancelled


def _run_on(first: Block, second: Block, elements: bool) -> Paragraph | None:
    if not (isinstance(first, Paragraph) and isinstance(second, Paragraph)):
        return None
    if first.style == "quiet" and _only_guides(second):
        return replace(first, text=f"{first.text} {second.text}")
    alike = replace(first, text=second.text) == second and first.backwards == second.backwards
    gap = " " if _ENDS_A_SENTENCE.search(first.text) else "\n"
    return replace(first, text=first.text + gap + second.text) if elements and alike else None


def _only_guides(block: Block) -> bool:
    """It is a quiet line, with no cards or dice."""
    return isinstance(block, Paragraph) and block.style == "quiet" and not block.icons


def _as_opening(block: Block) -> Block:
    narrated = isinstance(block, Paragraph) and block == Paragraph("prose", block.text)
    return replace(block, style="opening") if narrated and isinstance(block, Paragraph) else block


def _opens_a_chapter(scene: PrintedScene, before: PrintedScene) -> bool:
    """A scene that has a subtitle and no title card goes on with the same aim."""
    if scene.name or (scene.chapter and (scene.subtitle or not scene.stage)):
        return True
    return scene.subtitle != before.subtitle if scene.subtitle else scene.stage != before.stage


def _between(before: PrintedScene, scene: PrintedScene) -> str:
    moved = _place_name(scene) if scene.place != before.place else ""
    return joined(" · ", ("Earlier" * (scene.order[:2] < before.order[:2]), moved))


def _subtitle(scene: PrintedScene) -> str:
    return "" if isinstance(scene.subtitle, Gone) else scene.subtitle


def _place_name(scene: PrintedScene) -> str:
    return scene.place.name if scene.place and scene.place.named else ""
