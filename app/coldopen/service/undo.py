"""Taking back edits to the journal. They are no moves, so they have an undo of their own."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.service.changes import Change, Writer
from coldopen.service.drafts import Drafts
from coldopen.storage.clips import CLIP_STATES, ClipRows
from coldopen.storage.entries import EntryRow
from coldopen.storage.texts import StoredText
from coldopen.story.story import Story
from coldopen.words import TextId


class _Saved(NamedTuple):
    text: StoredText
    row: EntryRow | None
    clips: frozenset[str]


class Edit(NamedTuple):
    label: str
    changes: dict[TextId, tuple[_Saved, _Saved]]
    """Each text before and after."""


class Edits:
    """By each phone's player, or None for the laptop. They last while the story is open."""

    def __init__(self, story: Story, writer: Writer, drafts: Drafts) -> None:
        self._story, self._drafts, self._clips = story, drafts, ClipRows(story.file)
        self.done: dict[Person | None, list[Edit]] = defaultdict(list)
        self.undone: dict[Person | None, list[Edit]] = defaultdict(list)
        self._before: dict[TextId, _Saved] | None = None
        writer.listeners.append(self._forget_struck_words)

    @property
    def under_way(self) -> bool:
        return self._before is not None

    @contextmanager
    def recording(self, label: str, by: Person | None) -> Iterator[None]:
        self._before = before = dict[TextId, _Saved]()
        try:
            yield
        finally:
            self._before = None
        pairs = ((text, (was, self._read(text))) for text, was in before.items())
        if changes := {text: pair for text, pair in pairs if pair[0] != pair[1]}:
            self.done[by].append(Edit(label, changes))
            self.undone[by].clear()

    def note(self, *texts: TextId) -> None:
        """Before they change, or their entries do."""
        for text in texts:
            if self._before is not None and text not in self._before:
                self._before[text] = self._read(text)

    def note_again(self, text: TextId) -> None:
        """An undo is to leave what has been done to it so far."""
        if self._before is not None:
            self._before[text] = self._read(text)

    def note_new(self, text: TextId) -> TextId:
        """Its id is never used again, so an undo leaves it empty and without an entry."""
        if self._before is not None:
            now = self._read(text)
            self._before[text] = now._replace(text=now.text._replace(body=""), row=None)
        return text

    def write(self, edit: Edit, back: bool) -> None:
        """In a transaction. It sets only what the edit changed, and overwrites nobody's work."""
        story = self._story
        for text, pair in edit.changes.items():
            (was, wanted), now = pair[::-1] if back else pair, self._read(text)
            if self._clashes(text, was, wanted, now):
                raise InvalidInput("That has been changed again since, so it stays as it is.")
            if wanted.text != was.text:
                self._drafts.reword(text, wanted.text.body, revision=False)
                story.texts.put_back(text, wanted.text)
            if was.row and wanted.row and now.row:
                story.entries.rows.write(now.row._replace(**_differences(was.row, wanted.row)))
                story.entries.named.update([text] * (was.row.speaker != wanted.row.speaker))
            elif wanted.row != was.row and (row := wanted.row or now.row):
                story.entries.rows.write(row if wanted.row else row._replace(standing="joined"))
            moved = map(self._clips.get, wanted.clips - was.clips)
            self._clips.hand_on(list(filter(None, moved)), text)
        story.file.rewordings += 1

    def _clashes(self, text: TextId, was: _Saved, wanted: _Saved, now: _Saved) -> bool:
        story = self._story
        if wanted.text != was.text and (now.text != was.text or story.texts.get(text).awaited):
            return True
        if not (was.row and now.row):
            return was.row != now.row
        if wanted.row:
            return bool(_differences(was.row, wanted.row).keys() & _differences(was.row, now.row))
        return now.row.standing != "move" and story.entries.is_told(now.row)

    def _read(self, text: TextId) -> _Saved:
        clips = frozenset(clip.id for clip in self._clips.of_text(text, *CLIP_STATES))
        return _Saved(self._story.texts.stored(text), self._story.entries.rows.of_text(text), clips)

    def _forget_struck_words(self, change: Change) -> None:
        if change.kind == "strike":
            self.done.clear()
            self.undone.clear()


def _differences(old: EntryRow, new: EntryRow) -> dict[str, Any]:
    return {name: value for name, value in new._asdict().items() if value != getattr(old, name)}
