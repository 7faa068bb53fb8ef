"""Passages that were heard, which are unchecked until someone keeps or mends them."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from coldopen.errors import ColdOpenError
from coldopen.journal.entries import SceneId
from coldopen.journal.scenes import Passage, passages
from coldopen.service.changes import Change
from coldopen.service.writer import Writer
from coldopen.storage.clip_rows import ClipRow, ClipRows
from coldopen.story.story import Story
from coldopen.words import Who

if TYPE_CHECKING:
    from coldopen.speech.clips import ClipStore


class HeardPassages:
    """The story says which recordings are still wanted, and the rest are deleted after it has.

    So one that a crash spares goes when the story is next opened.
    """

    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._writer, self._rows = story, writer, ClipRows(story.file)
        writer.listeners.append(self._changed)
        self.sweep()

    def add(self, who: Who, words: str, clip: str, scene: SceneId | None = None) -> None:
        """One clip is never added twice."""
        speaker = self._story.person(who)
        if self._rows.get(clip):
            return
        with self._writer.journal(), self._story.file.transaction():
            entries = self._story.entries
            text = entries.text_of(entries.add(speaker, words, scene=scene))
            self._rows.write(ClipRow(clip, "unchecked", text, None))

    def unchecked(self) -> list[Passage]:
        """Those that the table can read, in play order."""
        if not self._rows.that_are("unchecked"):
            return []
        return [told for told in passages(self._story.journal(None).scenes()) if told.unchecked]

    def keep(self, *entries: int) -> None:
        with self._writer.journal(), self._story.file.transaction():
            for entry in entries:
                self._story.entries.check(entry)

    def recordings(self, passage: Passage | None = None) -> list[str]:
        """The clips that can be played back: a passage's, or the whole story's."""
        kept = _store().ids(self._story.uuid) if self._rows.any() else []
        return [clip for clip in kept if not passage or clip in passage.clips]

    def discard_recordings(self) -> None:
        """Their passages stay unchecked."""
        _store().remove_story(self._story.uuid)
        self._writer.announce(Change("journal"))

    def sweep(self) -> None:
        if done := {row.id for row in self._rows.that_are("done")}:
            with suppress(ColdOpenError):  # it is tried again after the next change
                _store().remove(*done.intersection(self.recordings()))

    def _changed(self, change: Change) -> None:
        if change.kind in ("journal", "strike"):
            self.sweep()


def _store() -> ClipStore:
    """Only a story that has been spoken to loads anything of speech."""
    from coldopen.speech.clips import ClipStore

    return ClipStore()
