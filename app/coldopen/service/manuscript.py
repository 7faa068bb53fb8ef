"""All the words that the table can read, each in a box by whose key it is mended.

A key is "entry/ID" for a passage, "scene/SCENE" or "element/STEP.EVENT" for one that is yet to be
added, "title/SCENE" for a scene's title, and "text/ID" for the story's title, a name or an answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coldopen.engine.events import Event, SceneOpened
from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.entries import accept_entry
from coldopen.journal.kept import KeptScenes
from coldopen.journal.reader import Reader
from coldopen.journal.scenes import Line, Passage, Scene, passages
from coldopen.service.changes import Change
from coldopen.service.drafts import LAPTOP, Drafts, Typing
from coldopen.service.editing import Editing
from coldopen.storage.clips import CLIP_STATES, ClipRows
from coldopen.storage.drafts import Draft
from coldopen.storage.entries import BLURB
from coldopen.storage.story_row import StoryRow
from coldopen.story.story import Story
from coldopen.words import (
    EVERYONE,
    NAME_LIMIT,
    STRUCK,
    TextId,
    accept,
    accept_name,
    count,
    listed,
    quoted_in,
)
from coldopen.words.search import Span, matches, replaced, whole_words
from coldopen.words.spelling import Respelling, respellings, words_of

BLURB_KEY = f"title/{BLURB}"
_MOST_ADDED = 100
"""To an answer, whose box in its form had a limit of its own."""


class Answer(NamedTuple):
    """Typed words that the rules quote, such as a name or a line of a dossier."""

    text_id: TextId
    text: str
    group: str
    """The scene that brought it in."""
    is_name: bool

    @property
    def key(self) -> str:
        return f"text/{self.text_id}"


@dataclass(frozen=True)
class Contents:
    title_key: str
    title: str
    blurb: str
    scenes: list[Scene]
    answers: list[Answer]
    aside: list[Passage]

    def words(self) -> dict[str, str]:
        """By key."""
        told = (p for p in (*passages(self.scenes), *self.aside) if not p.struck)
        return {
            self.title_key: self.title,
            BLURB_KEY: self.blurb,
            **{f"title/{scene.id}": scene.name for scene in self.scenes},
            **{passage.key: passage.text for passage in told},
            **{answer.key: answer.text for answer in self.answers},
        }


class Offer(NamedTuple):
    """To spell everywhere as a mend has."""

    spellings: dict[str, str]
    places: int
    """How often the old spellings still stand."""
    mended: TextId

    def __str__(self) -> str:
        pairs = listed([f"“{new}” for “{old}”" for old, new in self.spellings.items()])
        where = f"in {count(self.places, 'other place')}" if self.places else "from now on"
        return f"Write {pairs} {where}?"


@dataclass
class _Kept:
    """What was last read, and what from."""

    basis: object
    scenes: KeptScenes
    touches: int
    answers: list[Answer] | None = None
    answered_from: frozenset[TextId] = frozenset()


class Manuscript:
    def __init__(self, story: Story, drafts: Drafts, editing: Editing) -> None:
        self._story, self._drafts, self._editing = story, drafts, editing
        self._title = StoryRow(story.file).title
        self.offer: Offer | None = None
        """That of the last mend, from any device."""
        self._kept: _Kept | None = None

    def forget(self, change: Change) -> None:
        """An offer ends once play goes on, or its mend is undone. Nothing keeps struck words."""
        if change.kind in ("strike", "forward", "back", "secret"):
            self._kept = None
        if self.offer:
            words = self._story.texts.body(self.offer.mended)
            stands = all(new in words for new in self.offer.spellings.values())
            if not stands or change.kind in ("strike", "forward", "back"):
                self.offer = None

    def read(self) -> Contents:
        """What an edit has left alone is the same object as at the last reading."""
        story, journal, file = self._story, self._story.journal(None), self._story.file
        steps = story.steps.head.id, story.steps.newest_id
        basis, kept = (steps, story.reader(None), story.state.notes, file.upheavals), self._kept
        if not kept or kept.basis != basis:
            file.watch()
            kept = _Kept(basis, KeptScenes(journal), len(file.touched))
        self._kept = None  # in case the reading fails
        touched, kept.touches = set(file.touched[kept.touches :]), len(file.touched)
        scenes = kept.scenes.read(journal, touched)
        if kept.answers is None or not kept.answered_from.isdisjoint(touched):
            kept.answers, kept.answered_from = self._answers()
        self._kept = kept
        aside = [*journal.set_aside(scenes), *journal.retold()]
        title = f"text/{self._title}", story.title
        return Contents(*title, story.blurb, scenes, kept.answers, aside)

    def box(self, key: str, by: Person | None = None) -> Draft:
        kind, _, rest = key.partition("/")
        match kind:
            case "entry":
                return self._editing.box(int(rest), by)
            case "title":
                return self._drafts.get(key, self._story.entries.rows.scene_name(rest))
            case "text":
                return self._drafts.get(key, int(rest))
        return self._drafts.get(key)

    def quoted_at(self, line: Line, letter: int) -> str:
        """The key of the words that a line quotes at that letter, if it does."""
        for answer in self.read().answers if line.quotes else ():
            spans = matches(line.text, answer.text) if answer.text_id in line.quotes else ()
            if any(start <= letter <= end for start, end in spans):
                return answer.key
        return ""

    def type(self, key: str, text: str) -> None:
        """At the laptop."""
        box = self.box(key)
        if entry := self._editing.entry_of(key):
            self._editing.type(entry, Typing(box, text), LAPTOP.key)
        else:
            self._editing.type_over(box, Typing(box, text), LAPTOP.key, None)

    def save(self, key: str, by: Person | None = None) -> None:
        """A passage that has been emptied at the laptop is left out."""
        box, editing, (kind, _, rest) = self.box(key, by), self._editing, key.partition("/")
        self.offer = None
        before = self._story.texts.get(box.source) if box.source else None
        was = (before.body or "") if before else ""
        if box.text == was and not box.awaited and (box.source or kind != "entry"):
            if box.live:
                self._drafts.discard(key)
        elif kind == "entry" and not (box.has_words or by or (before and before.picture)):
            editing.delete(int(rest))
        elif kind in ("scene", "element") and not box.has_words:
            self._drafts.discard(key)
        elif kind == "scene":
            editing.add_to_scene(None, rest)
        elif kind == "element":
            editing.give_words(key)
        else:
            with editing.edit("Mended", by, rows=[]):
                if kind == "entry":
                    editing.save(int(rest), by)
                else:
                    self._drafts.clear(key)
                    self._write(key, box.text)
                public = self._story.reader(None).may_read
                if (
                    box.source
                    and public(box.source)
                    and (changes := list(respellings(was, box.text)))
                ):
                    self._learn(box.source, changes)

    def replace(
        self, wanted: str, words: str, exact: bool, only: tuple[str, Span] | None = None
    ) -> int:
        """Everywhere, or at one place in one box. Returns how many were replaced."""
        found = {
            key: (text, spans)
            for key, text in self.read().words().items()
            if (spans := [s for s in matches(text, wanted, exact) if only in (None, (key, s))])
        }
        total = sum(len(spans) for _, spans in found.values())
        with self._editing.edit(f"Replaced {count(total, 'match', 'matches')}", rows=[]):
            for key, (text, spans) in found.items():
                self._write(key, replaced(text, spans, words, capitals=wanted.islower()))
        return total

    def accept_offer(self) -> None:
        offer, self.offer = self.offer, None
        if not offer:
            return
        with self._editing.edit("Changed the spelling", rows=[]):
            for old, new in offer.spellings.items():
                for key, text in self.read().words().items():
                    if spans := _misspelt(text, old, new):
                        self._write(key, replaced(text, spans, new))
                self._remember(old, new, offer.mended)

    def _write(self, key: str, words: str) -> None:
        """In an edit."""
        story, editing, (kind, _, rest) = self._story, self._editing, key.partition("/")
        if kind == "entry":
            editing.reword(story.entries.get(int(rest)).text, accept_entry(words))
        elif kind == "text":
            self._correct(int(rest), words)
        else:
            before = story.entries.rows.scene_name(rest)
            editing.edits.note(*filter(None, [before]))
            if (text := story.entries.name_scene(rest, words)) != before:
                editing.edits.note_new(text)

    def _correct(self, text: TextId, words: str) -> None:
        """The rules have only its id, so it was always so. Its copies are corrected with it."""
        story, texts, was = self._story, self._story.texts, self._story.texts.body(text)
        answer = next((one for one in self._answers()[0] if one.text_id == text), None)
        if text == self._title:
            words = accept_name(words, what="The title")
        elif not answer:
            raise InvalidInput("Those words are no longer in the story.")
        elif answer.is_name:
            names = set(map(story.state.cast.name, story.state.cast.seats))
            words = accept_name(words, map(texts.body, names - {text}) if text in names else ())
        elif not (words := accept(words.strip(), "That", len(was) + _MOST_ADDED)):
            raise InvalidInput("That cannot be empty. To take it out for good, strike it.")
        kin = set(texts.of_passage(texts.passage(text)))
        for each in {text, *(t for t, body in texts.typed() if t in kin and body == was)}:
            self._editing.reword(each, words, revision=False)

    def _answers(self) -> tuple[list[Answer], frozenset[TextId]]:
        """With the texts that they were read from."""
        story, reader = self._story, self._story.reader(None).without(())
        names = set(map(story.state.cast.name, story.state.cast.seats))
        groups = dict.fromkeys(map(story.state.cast.name, story.state.cast.seats), "The players")
        heading = ""
        for step in (story.steps[position] for position in range(story.step + 1)):
            for event in (event for event in step.events if event.audience == EVERYONE):
                if isinstance(event, SceneOpened):
                    heading = reader.phrase(event.heading, step.seats)
                for name, text in _quoted_by(event):
                    groups.setdefault(text, heading)
                    names.update([text] * (name == "name"))
        table = Reader(story.texts, story.state, None)
        table.view(story.rules.view(story.state, None))
        names.update(one.name_id for one in story.whos_who(reader=table).all if one.name_id)
        table_only = [text for text in table.texts_read() if text not in groups]
        groups |= dict.fromkeys(table_only, "Who’s who, and the table")
        told = story.entries.rows.texts()
        shown = ((t, reader.stored(t).body) for t in groups if t not in told and reader.may_read(t))
        answers = [
            Answer(text, body, groups[text], text in names and len(body) <= NAME_LIMIT)
            for text, body in shown
            if body and body != STRUCK
        ]
        return answers, frozenset(reader.texts_read())

    def _learn(self, mended: TextId, changes: list[Respelling]) -> None:
        """It asks, unless a name that the story has was misheard as no word that the story has."""
        contents, texts = self.read(), self._story.texts
        prose = list(contents.words().values())
        used = {word for text in prose for word in words_of(text)}
        names = {word for one in contents.answers if one.is_name for word in words_of(one.text)}
        heard = bool(ClipRows(self._story.file).of_text(mended, *CLIP_STATES))
        asked, places = {}, 0
        for old, new, begins_a_sentence, close in (one for one in changes if heard or one.close):
            known = names.issuperset(words_of(new))
            if texts.spellings().get(new) == old:  # this time it was right as it was heard
                self._forget(new)
            elif known or not (begins_a_sentence and new.lower() in {*used, old}):
                if names.issuperset(words_of(old)) and heard:  # one person was taken for another
                    continue
                sure = heard and close and known and old[0].isupper() and old.lower() not in used
                if sure:
                    self._remember(old, new, mended)
                left = sum(len(_misspelt(text, old, new)) for text in prose)
                if left or (heard and not sure):
                    asked[old], places = new, places + left
        self.offer = Offer(asked, places, mended) if asked else None

    def _remember(self, old: str, new: str, mended: TextId) -> None:
        self._forget(new)
        if self._story.texts.spellings().get(old) != new:
            self._editing.edits.note_new(self._story.texts.add_spelling(old, new, mended))

    def _forget(self, heard: str) -> None:
        for text in self._story.texts.spellings_of(heard):
            self._editing.reword(text, "", revision=False)


def _misspelt(text: str, old: str, new: str) -> list[Span]:
    """Not where it is part of the right spelling, as "Kit" is of "Kit Two"."""
    right = whole_words(text, new)
    return [(i, j) for i, j in whole_words(text, old) if not any(a <= i < b for a, b in right)]


def _quoted_by(event: Event) -> Iterator[tuple[str, TextId]]:
    """Each text, with the name of the argument that it is."""
    for name, value in (*event.args.items(), ("", event.line)):
        for phrase in value if isinstance(value, tuple) else [value]:
            yield from ((name, text) for text in quoted_in(str(phrase)))
