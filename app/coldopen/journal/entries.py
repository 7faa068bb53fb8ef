"""Writing in the journal: entries, scene names and drafts."""

from coldopen.engine.events import SceneOpened, Told
from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.steps import Step, Steps
from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.drafts import Drafts
from coldopen.storage.entry_rows import EntryRows
from coldopen.storage.families import Families
from coldopen.storage.file import StoryFile
from coldopen.storage.scene_names import SceneNames
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NAME_LIMIT, TextId, accept

SceneId = str


def scene_id(step: Step, event: int) -> SceneId:
    return f"{step.id}.{event}"


def _passage(text: object) -> str:
    body = accept(text, "The entry")
    if not body.strip():
        raise InvalidInput("The entry is empty.")
    return body


class Entries:
    def __init__(self, file: StoryFile, texts: Texts, steps: Steps) -> None:
        self._file = file
        self._texts = texts
        self._steps = steps
        self._rows = EntryRows(file)
        self._clips = ClipRows(file)
        self._families = Families(file)
        self._drafts = Drafts(file)
        self._scene_names = SceneNames(file)

    def open_scene(self) -> SceneId:
        for position in range(self._steps.position, -1, -1):
            step = self._steps[position]
            for index in reversed(range(len(step.events))):
                if isinstance(step.events[index], SceneOpened):
                    return scene_id(step, index)
        raise AssertionError("A story starts by opening a scene.")

    def add(
        self,
        speaker: Person | None,
        text: object,
        *,
        scene: SceneId | None = None,
        draft: str | None = None,
        receipt: str | None = None,
    ) -> int:
        """Add an entry and clear the draft it came from. One `receipt` never adds two."""
        body = _passage(text)
        if known := self._rows.with_receipt(receipt):
            return known.id
        with self._file.transaction():
            told, scene = self._texts.add(body, EVERYONE), scene or self.open_scene()
            if draft:
                self.hand_on_clips(draft, told)
                self.save_draft(draft, "")
            return self._rows.add(told, speaker, scene, self._steps.newest_id, receipt=receipt)

    def hand_on_clips(self, draft: str, text: TextId) -> None:
        """A draft's words have become this text, so whatever is still to be heard goes there."""
        for row in self._clips.in_draft(draft):
            self._clips.write(row._replace(text=text, draft=None))

    def just_added(self, speaker: Person | None) -> TextId | None:
        """This speaker's latest entry, if no move has been made since and it still stands."""
        for row in self._rows.free_since(self._steps.head.id, self.open_scene(), speaker)[-1:]:
            if not row.deleted and self._texts.get(row.text)[0] is not None:
                return row.text
        return None

    def add_told(self, step: Step) -> None:
        """Make entries of the words that came with a move, so they can be edited like any."""
        scene = None
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step, index)
            elif isinstance(event, Told) and event.text is not None:
                speaker = None if event.seat is None else step.seats[event.seat]
                scene = scene or self.open_scene()
                self._rows.add(event.text, speaker, scene, step.id, event=index)

    def edit(self, entry: int, text: object, speaker: Person | None) -> None:
        with self._file.transaction():
            heard = self._clips.of_text(self.text_of(entry), "unchecked")
            (self.reword if heard else self._texts.revise)(self.text_of(entry), _passage(text))
            self.give_to(entry, speaker)
            self.check(entry)

    def add_late(
        self, speaker: Person | None, text: object, scene: SceneId, step: int, event: int
    ) -> TextId:
        """Words for a move that was made without any."""
        told = self._texts.add(_passage(text), EVERYONE)
        self._rows.add(told, speaker, scene, step, event=event)
        return told

    def give_to(self, entry: int, speaker: Person | None) -> None:
        self._rows.write_speaker(entry, speaker)

    def reword(self, text: TextId, words: str) -> None:
        """Also in the line that an element was made from, which undo would bring back."""
        body, before = _passage(words), self._texts.get(text)
        for member in self._families.of(text):
            if self._texts.get(member) == before:
                self._texts.revise(member, body)

    def join(self, stays: int, goes: int, words: str) -> None:
        """They become one family, so one strike takes both, and both are earlier wordings."""
        one, other = self.text_of(stays), self.text_of(goes)
        free = [row for t in self._families.of(other) for row in self._rows.of_text(t) if row.free]
        for text in (one, other):
            self.reword(text, words)
        self._families.join(one, other)
        for row in (row for row in free if row.id != stays):
            self._rows.retire(row.id, self._texts.add("", EVERYONE))

    def check(self, entry: int) -> None:
        """Someone has read what was heard."""
        self._clips.finish(self._clips.of_text(self.text_of(entry), "unchecked"))

    def delete(self, entry: int) -> None:
        with self._file.transaction():
            self.check(entry)
            self._rows.write_deleted(entry, True)

    def restore(self, entry: int) -> None:
        self._rows.write_deleted(entry, False)

    def set_aside_since(self, step: Step) -> None:
        self._rows.set_aside_since(step.id)

    def bring_back(self, entry: int) -> None:
        """Move an entry whose step was undone into the open scene."""
        self._rows.move(entry, self.open_scene(), self._steps.newest_id)

    def name_scene(self, scene: SceneId, name: str) -> None:
        name = accept(" ".join(name.split()), "A scene’s name", NAME_LIMIT)
        text = self._scene_names.get(scene)
        if text and self._texts.get(text)[0] is not None:
            self._texts.revise(text, name)
            return
        with self._file.transaction():
            self._scene_names.write(scene, self._texts.add(name, EVERYONE))

    def draft(self, key: str) -> str:
        return self._drafts.get(key)

    def save_draft(self, key: str, typed: str) -> None:
        self._drafts.save(key, typed)

    def text_of(self, entry: int) -> TextId:
        row = self._rows.get(entry)
        if row is None:
            raise InvalidInput("That entry is not in this story.")
        return row.text
