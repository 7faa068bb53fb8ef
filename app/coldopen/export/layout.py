"""Lower a document to blocks, in the order of a book: the story first, and the rules behind it."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Final

import coldopen_resources
from coldopen.art.drawings import is_open_sky
from coldopen.engine.figures import Figure
from coldopen.export.blocks import Block, Book, Contents, Cover, Heading, Paragraph, Profile
from coldopen.export.chapters import Chapters, marks, number_word
from coldopen.export.document import Document
from coldopen.export.formats import Progress, unwatched
from coldopen.export.pictures import COVER, PORTRAIT, Gallery
from coldopen.journal.reader import Gone
from coldopen.journal.scenes import Line
from coldopen.pieces.cards import labels
from coldopen.words import GUESS, count, isolated, joined, listed, sentence

_MOST_FACES: Final = 5
_MOST_TITLES: Final = 3
_FEWEST_LISTED: Final = 4
"""With fewer chapters than this, a book needs no contents."""


def lay_out(document: Document, progress: Progress = unwatched) -> Book:
    return _Layout(document, progress).book()


class _Layout:
    def __init__(self, document: Document, progress: Progress) -> None:
        self._document, self._progress = document, progress
        self._campaign = bool(document.missions)
        self._level = 1 + self._campaign
        self._gallery = Gallery({k: v for s in document.stories for k, v in s.photos.items()})
        self._players = tuple(dict.fromkeys(member.name for member in document.cast))
        self._headings = 0
        self._told = [
            (story, Chapters(story, self._gallery, f"part-{n}-" * self._campaign, self._level))
            for n, story in enumerate(document.stories, 1)
        ]
        name = f"primers/{document.game.id}.toml"
        written = (coldopen_resources.FOLDER / name).exists()
        self._primer: dict[str, Any] = (
            tomllib.loads(coldopen_resources.read(name)) if written else {}
        )

    def book(self) -> Book:
        body = [block for n, told in enumerate(self._told, 1) for block in self._story(n, *told)]
        chapters = sum(isinstance(block, Heading) and block.new_page for block in body)
        blocks = (
            self._cover(),
            *[Contents()] * (chapters >= _FEWEST_LISTED),
            *self._premise(),
            *self._section("Who’s who", self._people()),
            *body,
            *self._back(),
            self._colophon(body),
        )
        document = self._document
        return Book(document.uuid, self._players, document.created, blocks, self._gallery.files)

    # The front.

    def _cover(self) -> Cover:
        document = self._document
        faces = [self._gallery.of(one, PORTRAIT) for _, one in self._who()[:_MOST_FACES]]
        byline = f"Told by {listed(map(isolated, self._players))}"
        places = [story.home for story in document.stories]
        places += (scene.place for scene in document.stories[0].scenes if scene.place)
        known = (place for place in places if place.named or not is_open_sky(place.picture))
        picture = self._gallery.of(next(known, document.home), COVER)
        subtitle = _subtitle(document)
        return Cover(document.game.title, document.title, subtitle, byline, picture, tuple(faces))

    def _premise(self) -> Iterator[Block]:
        document = self._document
        blurb = [Paragraph("ending", document.blurb)] * bool(document.blurb)
        usual = Paragraph("prose", self._primer.get("premise", document.game.pitch))
        own = () if self._campaign else self._told[0][1].premise
        yield from self._section("The premise", (*blurb, usual, *own))

    def _who(self) -> list[tuple[int, Figure]]:
        """Each as they were last known, after the index of the story that they were first in."""
        everyone: dict[object, tuple[int, Figure]] = {}
        for number, story in enumerate(self._document.stories):
            for one in story.people:
                # Outside a campaign, two stories may use one key for different people.
                key = one.key if story.characters else (one.key, one.name, one.line)
                if one.named or one.seat is not None:
                    everyone[key] = everyone.get(key, (number, one))[0], one
        return sorted(everyone.values(), key=lambda pair: not pair[1].player)

    def _people(self) -> Iterator[Block]:
        document, questions = self._document, self._document.game.retelling.questions
        said: dict[str, dict[str, str]] = {}  # the first answer to each question
        for each in (character for story in document.stories for character in story.characters):
            for heading, words in (pair for pair in each.answers if not isinstance(pair[1], Gone)):
                said.setdefault(each.key, {}).setdefault(heading, words)
        for number, one in self._who():
            story, chapters = self._told[number]
            notes = [one.role] * (one.name != f"The {one.role}")
            if one.player and one.player != one.name:
                notes.append(f"played by {isolated(one.player)}")
            elif self._campaign:
                notes.append(f"first seen in “{isolated(story.title)}”")
            elif (chapter := chapters.first_seen.get(one.key, 1)) > 1:
                notes.append(f"first seen in chapter {number_word(chapter).lower()}")
            answers = said.get(one.key, {}).items()
            needless = isinstance(one.line, Gone) or one.line in (words for _, words in answers)
            line = "" if needless else one.line
            about = [Paragraph("prose", line)] * bool(line)
            about += (Paragraph("entry", words, questions.get(h, h)) for h, words in answers)
            note = sentence(", ".join(filter(None, notes)))
            yield Profile(self._gallery.of(one, PORTRAIT), one.name, note, tuple(about))
        own = len(document.game.roles) - 1  # the last role is everyone else's
        roles = {m.name: f" ({m.role.removeprefix('The ')})" for m in document.cast if m.seat < own}
        tellers = listed(isolated(name) + roles.get(name, "") for name in self._players)
        how = "A name before a passage says who is speaking."
        yield Paragraph("note", f"This story was made up aloud by {tellers}. {how}")

    # The story.

    def _story(self, number: int, story: Document, chapters: Chapters) -> Iterator[Block]:
        told = []
        for block in chapters.blocks():
            self._progress(0, 0)
            told.append(block)
        if self._campaign:
            eyebrow = f"{sentence(story.game.story_noun[0])} {number_word(number).lower()}"
            yield Heading(story.title, 1, "part", f"part-{number}", eyebrow, new_page=True)
            yield Paragraph("note", joined(" · ", (_subtitle(story), story.date)))
            yield from [Paragraph("ending", story.blurb)] if story.blurb else ()
            yield from chapters.premise
        yield from told
        yield from self._section("The clues", _clues(story), self._level)
        over = story.finished or story.ending
        yield from self._section(
            "The ending" if over else "To be continued", _ending(story), self._level
        )
        yield from self._section("Under seal", self._secrets(story), self._level)

    def _secrets(self, story: Document) -> Iterator[Block]:
        if story.secrets:
            yield Paragraph("note", "The table had not been shown any of this.")
        several = len({secret.holder for secret in story.secrets}) > 1
        for secret in story.secrets:
            title = joined(" · ", (secret.holder * several, secret.panel.title))
            yield self._minor(title, self._level + 1)
            yield from (Paragraph("prose", _worded(line)) for line in secret.lines)

    # The back.

    def _back(self) -> Iterator[Block]:
        full = not self._document.choices.story_only
        sections = (
            ("Service records", self._records() if full or self._campaign else ()),
            ("Set aside", self._set_aside()),
            ("How it was played", self._rules() if full else ()),
            ("House rules", self._house_rules() if full else ()),
            ("The mechanics", self._mechanics() if full else ()),
        )
        blocks = [block for title, body in sections for block in self._section(title, body)]
        yield from (replace(b, new_page=True) for b in blocks[:1] if isinstance(b, Heading))
        yield from blocks[1:]

    def _records(self) -> Iterator[Block]:
        """Stories in the book go by their own titles, and earlier ones as the agent has them."""
        served: dict[str, list[Paragraph]] = {}
        for story in self._document.stories:
            for one in (each for each in story.characters if each.record):
                earlier = [Paragraph("entry", line) for line in one.record[:-1]]
                this = Paragraph("entry", one.deeds, isolated(story.title))
                served.setdefault(one.key, earlier).append(this)
        for one in (each for each in self._document.characters if each.key in served):
            yield self._minor(one.name)
            yield from served[one.key]

    def _set_aside(self) -> Iterator[Block]:
        told = [chapters.passage(p) for story, chapters in self._told for p in story.set_aside]
        if any(told):
            yield Paragraph(
                "note", "These words were told, then taken back by an undo or a rewind."
            )
        yield from filter(None, told)

    def _rules(self) -> Iterator[Block]:
        if self._primer:
            yield Paragraph("entry", self._primer["about"])
            yield from (Paragraph("entry", t["meaning"], t["term"]) for t in self._primer["terms"])

    def _house_rules(self) -> Iterator[Block]:
        keys = self._document.game.retelling.rule_changes
        for story, chapters in self._told:
            changes = [
                Paragraph("entry", line.text, f"From “{isolated(title)}”")
                for title, scene in chapters.scenes
                for line in _lines(scene.items)
                if line.key in keys
            ]
            since = ", at the start" * bool(changes)
            chosen = [
                Paragraph("entry", f"{rule.setting}{since}\n{rule.explained}".strip(), rule.title)
                for rule in story.house_rules
                if rule.changed
            ]
            yield from [self._minor(story.title)] if self._campaign and chosen + changes else ()
            yield from chosen + changes

    def _mechanics(self) -> Iterator[Block]:
        for story, chapters in self._told:
            for title, scenes in groupby(chapters.scenes, lambda pair: pair[0]):
                self._progress(0, 0)
                if log := [each for _, scene in scenes for each in _log(_lines(scene.items))]:
                    yield self._minor(joined(" · ", (story.title * self._campaign, title)))
                    yield from log

    def _colophon(self, body: Sequence[Block]) -> Paragraph:
        document, choices = self._document, self._document.choices
        how = [
            f"In {choices.order} order",
            "story only" if choices.story_only else "with mechanics",
        ]
        how += ["secrets included"] * any(s.secrets or s.choices.secrets for s in document.stories)
        played = f"{document.date}. {', '.join(how)}. Played with Cold Open."
        if any(isinstance(block, Paragraph) and GUESS in block.text for block in body):
            played += f" Words before{GUESS} were hard to hear."
        return Paragraph("note", f"{played} {document.game.credit}")

    def _section(self, title: str, body: Iterable[Block], level: int = 1) -> Iterator[Block]:
        """Nothing, if it has nothing in it."""
        if blocks := list(body):
            yield from (Heading(title, level, "section", self._anchor()), *blocks)

    def _minor(self, title: str, level: int = 2) -> Heading:
        return Heading(title, level, "minor", self._anchor(), listed=False)

    def _anchor(self) -> str:
        self._headings += 1
        return f"section-{self._headings}"


def _subtitle(document: Document) -> str:
    if len(document.missions) > _MOST_TITLES:
        return count(len(document.missions), *document.game.story_noun)
    if document.missions:
        return joined(" · ", (mission.title for mission in document.missions))
    named = document.pack.casefold() in document.title.casefold()
    is_the_plot = document.game.pack_noun in document.game.story_noun  # or it is only settings
    pack = f"{sentence(document.game.pack_noun)}: {isolated(document.pack)}"
    return pack if is_the_plot and not named else ""


def _clues(story: Document) -> Iterator[Block]:
    marked = any(clue.explained_by for clue in story.clues)  # a table need not keep track
    for clue in story.clues if marked or not story.finished else ():
        yield Paragraph("line", clue.text)
        yield from (Paragraph("entry", words, "Explained by") for words in clue.explained_by)
        if not clue.explained_by:
            yield Paragraph("note", "Nothing explained it." if story.finished else "Still open.")


def _ending(story: Document) -> Iterator[Block]:
    if story.finished or story.ending:
        yield Paragraph("ending", story.ending or "The story was played to its end.")
    else:
        yield Paragraph("ending", "The story breaks off here.")
        yield Paragraph("entry", story.stage, "Where the table stopped")
    for one in (each for each in story.people if each.fate and (each.named or each.player)):
        fate = story.game.retelling.fates.get(one.fate, one.fate.lower())
        yield Paragraph("entry", f"{isolated(one.name)} {fate}.")


def _lines(items: Iterable[object]) -> list[Line]:
    return [item for item in items if isinstance(item, Line) and item.weight == "mechanics"]


def _log(lines: Sequence[Line]) -> Iterator[Paragraph]:
    """Whole sentences run on, until the next roll."""
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        if not last or line.dice or line.cancelled or last.cancelled or not last.text.endswith("."):
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        yield Paragraph("log", joined(" ", map(_worded, run)), struck=run[0].cancelled)


def _worded(line: Line) -> str:
    """With its dice, and its cards unless it names them all."""
    pools = (
        " ".join([f"{isolated(p.label)}:", *map(str, p.faces), *["(dominant)"] * p.dominant])
        for p in line.dice
    )
    cards = "" if line.names_its_cards else labels(line.cards)
    words = joined(" ", (*(f"({mark})" for mark in marks(line)), line.text, cards))
    return joined("\n", (" · ".join(pools), words))
