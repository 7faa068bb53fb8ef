"""Putting the journal right: any entry, heard passages, and elements that have no words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.entries import accept_entry
from coldopen.journal.scenes import Passage, SceneId
from coldopen.service.changes import Writer
from coldopen.service.checking import Placed, key_of, placed
from coldopen.service.drafts import Drafts, Typing
from coldopen.storage.clips import ClipRows
from coldopen.storage.drafts import Draft
from coldopen.storage.entries import EntryRow
from coldopen.story.element_words import Wordless, catch_up, wordless
from coldopen.story.story import Story
from coldopen.words.merge import spaced


class Seen(NamedTuple):
    """A passage as someone read it. It may have grown since."""

    entry: int
    text: str

    @classmethod
    def of(cls, passage: Passage) -> "Seen":
        return cls(passage.entry, passage.text)


class Editing:
    """`by` is a phone's player, who may touch only their own. The laptop may touch any."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._writer, self._drafts = story, writer, drafts
        self._entries, self._clips = story.entries, ClipRows(story.file)

    def box(self, entry: int, by: Person | None = None) -> Draft:
        """The one in which an entry is reworded, or read before it is brought back."""
        return self._drafts.get(f"entry/{entry}", self._own(entry, by).text, deleted=by is None)

    def entry_of(self, key: str) -> int | None:
        """The entry that a box rewords, unless it has since been joined to another."""
        number = key.removeprefix("entry/")
        row = self._entries.rows.get(int(number)) if number.isdecimal() else None
        return row.id if row else None

    def type(self, entry: int, typing: Typing, device: str, by: Person | None = None) -> Draft:
        """However much is typed over, it is still that entry."""
        row, now = self._own(entry, by), self.box(entry)
        draft = self._drafts.type(replace(typing, afresh=False), device, row.speaker, now)
        if draft.afresh:
            self._drafts.put(
                replace(draft, afresh=False, passage=self._story.texts.passage(row.text))
            )
        return self.box(entry)

    def save(self, entry: int, by: Person | None = None) -> None:
        """Reword it as its box has it. What was heard then counts as checked."""
        box, row = self.box(entry, by), self._entries.get(entry)
        if not box.has_words:
            raise InvalidInput("There are no words left. Drop or delete the passage instead.")
        with self._changing():
            self._drafts.clear(box.key)
            self._drafts.reword(row.text, accept_entry(box.text) if box.text.strip() else "")
            self._drafts.hand_on_clips(box.key, row.text)
            self._check(row)

    def give_to(self, entry: int, speaker: Person | None) -> None:
        if speaker is not None and speaker not in self._story.steps.people():
            raise InvalidInput("That player is not at the table.")
        with self._changing():
            self._entries.give_to(self._entries.get(entry), speaker)

    def add_to_scene(self, speaker: Person | None, scene: SceneId) -> None:
        box = self._drafts.get(f"scene/{scene}")
        with self._changing():
            text = self._drafts.take(box, accept_entry(box.text))
            self._entries.add_to_scene(speaker, text, scene)

    def give_words(self, element: Wordless) -> None:
        """Those in the box that has its key."""
        if key_of(element) not in map(key_of, wordless(self._story)):
            raise InvalidInput("That element has words already, or no longer stands.")
        box = self._drafts.get(key_of(element))
        with self._changing():
            text = self._drafts.take(
                box, accept_entry(box.text) if box.text or not box.awaited else ""
            )
            place = element.scene, element.step, element.event
            self._entries.rows.write(EntryRow(0, text, element.person, *place, "move"))

    def delete(self, entry: int) -> None:
        """An element stays in the game, without words."""
        with self._changing():
            self._check(self._entries.get(entry))
            if (box := self.box(entry)).live and box.text.strip():  # it comes back as it was left
                self._drafts.reword(self._entries.get(entry).text, box.text)
            self._drafts.clear(box.key)
            self._entries.write_deleted(entry, True)

    def restore(self, entry: int, by: Person | None = None) -> None:
        with self._changing():
            self._entries.restore(self._own(entry, by).id)

    # Checking what was heard. A press never acts on words that nobody has read.

    def find(self, entry: int) -> Placed | None:
        journal = self._story.journal(None)
        for last in (3, None):
            scenes = journal.scenes(last)
            # Of a few scenes, the first does not know what came before it.
            first = scenes[0].step if len(scenes) == last else -1
            for one in placed(scenes):
                if one.passage.entry == entry and one.scene_step > first:
                    return None if one.passage.struck else one
        return None

    def keep(self, seen: Seen, by: Person | None = None) -> None:
        self.keep_all([self._as_seen(seen, by)])

    def keep_all(self, ends: Iterable[Placed | Wordless]) -> None:
        """Those that were offered, unless they have grown since."""
        with self._changing():
            for passage in (end.passage for end in ends if isinstance(end, Placed)):
                row = self._entries.rows.get(passage.entry)
                if row and self._story.texts.body(row.text) == passage.text:
                    self._check(row)

    def drop(self, seen: Seen, by: Person | None = None) -> None:
        self.delete(self._as_seen(seen, by).passage.entry)

    def join(self, seen: Seen, by: Person | None = None) -> None:
        """The two take the place and speaker of the first, or of the one that came with a move."""
        found = self._as_seen(seen, by)
        if blocked := found.join_blocked(by):
            raise InvalidInput(blocked)
        assert found.last
        stays, goes = map(self._entries.get, (found.last.entry, found.passage.entry))
        if found.passage.of_a_move:
            stays, goes = goes, stays
        boxes = [self.box(one.entry) for one in (found.last, found.passage)]
        with self._changing():
            for box in boxes:  # mends that were begun are part of it
                self._drafts.clear(box.key)
            self.join_entries(stays, goes, spaced(*(box.text.strip() for box in boxes)))

    def join_entries(self, stays: EntryRow, goes: EntryRow, words: str) -> None:
        """In a transaction. Both become earlier wordings of one passage."""
        for row in (stays, goes):
            self._drafts.reword(row.text, words)
        self._story.texts.join(stays.text, goes.text)
        self._clips.hand_on(self._clips.of_text(goes.text, "awaited", "unchecked"), stays.text)
        self._entries.rows.write(goes._replace(standing="joined"))
        if stays.standing == "move" and goes.standing != "move":  # an undo must not take it away
            self._entries.rows.write(stays._replace(standing=goes.standing))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """A change to entries, which elements follow."""
        story = self._story
        with self._drafts.transaction():
            yield
            state = story.state.draft()
            if changed := catch_up(story, state, story.step):
                story.steps.write_state(story.step, state)
        story.reload() if changed else story.renew_offers()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._writer.journal(), self.transaction():
            yield

    def _check(self, row: EntryRow) -> None:
        self._clips.finish(self._clips.of_text(row.text, "unchecked"))

    def _own(self, entry: int, by: Person | None) -> EntryRow:
        row = self._entries.get(entry)
        if by is not None and row.speaker != by:
            raise InvalidInput("That passage is someone else’s.")
        return row

    def _as_seen(self, seen: Seen, by: Person | None) -> Placed:
        if not (found := self.find(self._own(seen.entry, by).id)):
            raise InvalidInput("That passage is no longer in the journal.")
        if found.passage.text != seen.text:
            raise InvalidInput("That passage has just changed. Read it again.")
        return found
