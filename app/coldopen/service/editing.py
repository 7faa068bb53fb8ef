"""Putting the journal's passages right. Each edit can be undone, and none is a move."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.entries import accept_entry
from coldopen.journal.scenes import Passage, Place, Scene, SceneId, passages, places_after
from coldopen.service.changes import Writer
from coldopen.service.drafts import Drafts, Typing
from coldopen.service.undo import Edit, Edits
from coldopen.storage.clips import CLIP_STATES, ClipRows
from coldopen.storage.drafts import Draft
from coldopen.storage.entries import EntryRow, Standing
from coldopen.story.element_words import catch_up, wordless
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT, EVERYONE, TextId, count
from coldopen.words.merge import spaced

_GONE = "That passage is no longer in the journal."
_TWO_MOVES = (
    "Each came with a move of its own, which may yet be undone or cancelled without the other. "
    "Copy the second’s words into the first, then leave the second out."
)


class Seen(NamedTuple):
    """A passage as someone read it. It may have grown since."""

    entry: int
    text: str

    @classmethod
    def of(cls, passage: Passage) -> "Seen":
        return cls(passage.entry, passage.text)


class Editing:
    """`by` is a phone's player, who may touch their own passages and doubtful ones.

    The laptop may touch any.
    """

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._writer, self._drafts = story, writer, drafts
        self._entries, self._clips = story.entries, ClipRows(story.file)
        self.edits = Edits(story, writer, drafts)

    # Words.

    def box(self, entry: int, by: Person | None = None) -> Draft:
        """The one in which an entry is reworded, or read before it is brought back."""
        return self._drafts.get(f"entry/{entry}", self._own(entry, by).text, deleted=by is None)

    def entry_of(self, key: str) -> int | None:
        """The entry that a box rewords, unless it has since been joined to another."""
        number = key.removeprefix("entry/")
        row = self._entries.rows.get(int(number)) if number.isdecimal() else None
        return row.id if row else None

    def type(self, entry: int, typing: Typing, device: str, by: Person | None = None) -> Draft:
        """A strike takes every unsent wording, even one that comes after it."""
        row = self._own(entry, by)
        if self._story.texts.get(row.text).body is not None:
            self.type_over(self.box(entry), typing, device, row.speaker)
        return self.box(entry)

    def type_over(self, box: Draft, typing: Typing, device: str, speaker: Person | None) -> None:
        """However much is typed over, it is still the same passage."""
        draft = self._drafts.type(replace(typing, afresh=False), device, speaker, box)
        if draft.afresh and box.source:
            passage = self._story.texts.passage(box.source)
            self._drafts.put(replace(draft, afresh=False, passage=passage))

    def save(self, entry: int, by: Person | None = None) -> None:
        """Reword it as its box has it. Its recording is then of no more use."""
        box, row = self.box(entry, by), self._entries.get(entry)
        if not (box.has_words or self._story.texts.get(row.text).picture):
            raise InvalidInput("There are no words left. Leave the passage out instead.")
        with self.edit("Mended", by, [row]):
            self._drafts.clear(box.key)
            self._drafts.reword(row.text, accept_entry(box.text) if box.text.strip() else "")
            self._drafts.hand_on_clips(box.key, row.text)
            self._drop_recording(row)

    def add_to_scene(self, speaker: Person | None, scene: SceneId) -> None:
        """Without a speaker, the journal asks for one."""
        box = self._drafts.get(f"scene/{scene}")
        with self.edit("Added a passage", rows=[]):
            text = self.edits.note_new(self._drafts.take(box, accept_entry(box.text)))
            self._entries.add_to_scene(speaker, text, scene)

    def give_words(self, key: str) -> None:
        """To an element, from the box that has its key."""
        if not (element := next((one for one in wordless(self._story) if one.key == key), None)):
            raise InvalidInput("That element has words already, or no longer stands.")
        box = self._drafts.get(element.key)
        with self.edit("Added the words"):
            words = accept_entry(box.text) if box.text or not box.awaited else ""
            text = self.edits.note_new(self._drafts.take(box, words))
            place = element.scene, element.step, element.event
            self._entries.rows.write(EntryRow(0, text, element.person, *place, "move"))

    # Passages.

    def give_to(self, entry: int, speaker: Person | None, by: Person | None = None) -> None:
        self.give_all_to([entry], speaker, by)

    def give_all_to(
        self, entries: Sequence[int], speaker: Person | None, by: Person | None = None
    ) -> None:
        people = self._story.state.cast.seats
        if speaker is not None and speaker not in (*people, *self._story.steps.people()):
            raise InvalidInput("That player is not at the table.")
        rows = [self._own(entry, by, or_doubtful=True) for entry in entries]
        with self.edit("Changed the speaker", by, rows):
            for row in rows:
                self._entries.give_to(row, speaker)

    def delete(self, *entries: int, by: Person | None = None) -> None:
        """An element stays in the game, without words."""
        rows = [self._own(entry, by, or_doubtful=True) for entry in entries]
        with self.edit(f"Left out {count(len(rows), 'passage')}", by, rows):
            for row in rows:
                self._drop_recording(row)
                self._take_the_mend(row)
                self._entries.write_deleted(row.id, True)

    def drop(self, *seen: Seen, by: Person | None = None) -> None:
        """A press never takes out words that nobody has read."""
        self._as_seen(seen)
        self.delete(*(one.entry for one in seen), by=by)

    def restore(self, *entries: int) -> None:
        rows = list(map(self._entries.get, entries))
        with self.edit(f"Brought back {count(len(rows), 'passage')}", rows=rows):
            for row in rows:
                self._entries.restore(row.id)

    def move(self, entries: Sequence[int], scene: SceneId, after: Place | None) -> None:
        """To follow what is read at that place, or else to begin the scene."""
        rows, to = list(map(self._entries.get, entries)), self._scene(scene)
        with self.edit(f"Moved {count(len(rows), 'passage')}", rows=rows):
            for row, place in zip(rows, places_after(to, after, len(rows)), strict=True):
                self._entries.rows.write(row._replace(moved_to=scene, moved_at=str(place)))

    def split(self, entry: int, at: int) -> int:
        """At that letter of its box. Returns the second half's entry. A move keeps the first."""
        scenes, box, row = self._scenes_with([entry]), self.box(entry), self._entries.get(entry)
        ((scene, whole),) = ((s, p) for s in scenes for p in passages([s]) if p.entry == entry)
        first, second = box.text[:at].rstrip(), box.text[at:].lstrip()
        self._check_loose([whole], "split")
        if not (first and second):
            raise InvalidInput("Put the caret where the second passage is to begin.")
        texts, (place,) = self._story.texts, places_after(scene, whole.place, 1)
        with self.edit("Split a passage", rows=[row]):
            self._take_the_mend(row)
            self._drafts.reword(row.text, accept_entry(first))
            rest = self.edits.note_new(texts.add(accept_entry(second), EVERYONE))
            earlier = self.edits.note_new(texts.split(row.text, rest))
            self._drop_recording(row)
            self._clips.hand_on(self._clips.of_text(row.text, *CLIP_STATES), earlier)
            standing: Standing = "fixed" if row.standing == "fixed" else "free"
            half = row._replace(id=0, text=rest, moved_to=scene.id, moved_at=str(place))
            return self._entries.rows.write(half._replace(standing=standing))

    def join(self, *seen: Seen, by: Person | None = None) -> int:
        """One alone is joined to the passage before it. Returns the entry that they become.

        That has the place and speaker of the first, or of the one that came with a move.
        """
        told = self._as_seen(seen)
        if len(told) == 1:
            told.insert(0, self._passage_before(told[0]))
        rows = [self._own(passage.entry, by) for passage in told]
        self._check_loose(told, "joined")
        moves = [row for row, passage in zip(rows, told, strict=True) if passage.of_a_move]
        if len(moves) > 1:
            raise InvalidInput(_TWO_MOVES)
        stays, boxes, words = (moves or rows)[0], [self.box(row.id) for row in rows], ""
        for box in boxes:  # mends that were begun are part of it
            words = spaced(words, box.text.strip())
        if len(words) > ENTRY_LIMIT:
            raise InvalidInput(f"Together they would be over {ENTRY_LIMIT:,} characters long.")
        with self.edit(f"Joined {len(rows)} passages", by, rows):
            for row in rows:
                self._take_the_mend(row)
            for goes in (row for row in rows if row != stays):
                self.join_entries(self._entries.get(stays.id), goes, words)
        return stays.id

    def join_entries(self, stays: EntryRow, goes: EntryRow, words: str) -> None:
        """In a transaction. Both become earlier wordings of a new passage."""
        for row in (stays, goes):
            self._drafts.reword(row.text, words)
        self._story.texts.join(stays.text, goes.text)
        self._clips.hand_on(self._clips.of_text(goes.text, *CLIP_STATES), stays.text)
        self._entries.rows.write(goes._replace(standing="joined"))
        if stays.standing == "move" and goes.standing != "move":  # an undo must not take it away
            self._entries.rows.write(stays._replace(standing=goes.standing))
        elif stays.doubtful and not goes.doubtful:
            self._entries.rows.write(stays._replace(speaker=goes.speaker, likely=goes.likely))

    # Undo.

    def undo(self, by: Person | None = None, *, redo: bool = False) -> Edit:
        """An edit that cannot be taken back is passed over from then on."""
        source, target = self.edits.done[by], self.edits.undone[by]
        if redo:
            source, target = target, source
        if not source:
            raise InvalidInput(f"There is no edit to {'redo' if redo else 'undo'}.")
        with self._writer.journal():
            try:
                with self.transaction():
                    self.edits.write(source[-1], back=not redo)
            except InvalidInput:
                source.pop()
                raise
            target.append(edit := source.pop())
        return edit

    @contextmanager
    def edit(
        self, label: str, by: Person | None = None, rows: Sequence[EntryRow] | None = None
    ) -> Iterator[None]:
        """What one undo takes back. `rows` are the entries that it changes, if they are known."""
        texts = [row.text for row in rows or ()]
        if self.edits.under_way:
            self.edits.note(*texts)
            yield
            return
        scenes = None if rows is None else {row.scene for row in rows}
        with self._writer.journal(), self.edits.recording(label, by), self.transaction(scenes):
            self.edits.note(*texts)
            yield

    @contextmanager
    def transaction(self, scenes: Collection[SceneId] | None = None) -> Iterator[None]:
        """A change to entries, which elements follow. Naming their `scenes` saves a search."""
        story = self._story
        with self._drafts.transaction():
            yield
            state = story.state.draft()
            if changed := catch_up(story, state, story.step, scenes):
                story.steps.write_state(story.step, state)
        story.renew_offers(state if changed else None)

    def reword(self, text: TextId, words: str, *, revision: bool = True) -> None:
        """In an edit."""
        self.edits.note(text)
        self._drafts.reword(text, words, revision=revision)

    def _take_the_mend(self, row: EntryRow) -> None:
        """One that was begun is kept, even if the edit that ends it is undone."""
        if (box := self.box(row.id)).live:
            self._drafts.clear(box.key)
            if box.text.strip():
                self._drafts.reword(row.text, box.text)
                self.edits.note_again(row.text)

    def _drop_recording(self, row: EntryRow) -> None:
        self._clips.finish(self._clips.of_text(row.text, "unchecked"))

    def _own(self, entry: int, by: Person | None, or_doubtful: bool = False) -> EntryRow:
        row = self._entries.get(entry)
        if by is not None and row.speaker != by and not (or_doubtful and row.doubtful):
            raise InvalidInput("That passage is someone else’s.")
        return row

    def _check_loose(self, told: Sequence[Passage], done: str) -> None:
        """Words leave their text only if everyone may always read them."""
        for passage in told:
            faults = {
                "has been struck": passage.struck,
                "was cancelled": passage.cancelled,
                "is a picture": passage.picture,
                "has words still on their way": self.box(passage.entry).awaited,
                "began as a secret": self._story.texts.get(passage.text_id).audience != EVERYONE,
            }
            for fault in (fault for fault, found in faults.items() if found):
                raise InvalidInput(f"A passage that {fault} cannot be {done}.")

    def _readings(self) -> Iterator[list[Scene]]:
        """Most edits are to what has just been said."""
        return map(self._story.journal(None).scenes, (3, None))

    def _scene(self, scene: SceneId) -> Scene:
        for found in (one for scenes in self._readings() for one in scenes if one.id == scene):
            return found
        raise InvalidInput("That scene has been undone.")

    def _scenes_with(self, entries: Sequence[int]) -> list[Scene]:
        for scenes in self._readings():
            if {passage.entry for passage in passages(scenes)}.issuperset(entries):
                return scenes
        raise InvalidInput(_GONE)

    def _as_seen(self, seen: Sequence[Seen]) -> list[Passage]:
        """In the order in which they are read."""
        read = dict(seen)
        told = [one for one in passages(self._scenes_with(list(read))) if one.entry in read]
        if not told or any(passage.struck for passage in told):
            raise InvalidInput(_GONE)
        if any(passage.text != read[passage.entry] for passage in told):
            raise InvalidInput("That passage has just changed. Read it again.")
        return told

    def _passage_before(self, passage: Passage) -> Passage:
        """In its own scene or the one before."""
        for scenes in self._readings():
            for number in range(len(scenes)):
                if (number or not scenes[0].step) and passage in passages([scenes[number]]):
                    near = passages(scenes[max(0, number - 1) : number + 1])
                    if at := near.index(passage):
                        return near[at - 1]
        raise InvalidInput("There is no passage just before it.")
