"""Passages that were heard, which are unchecked until someone keeps or mends them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from coldopen.errors import ColdOpenError
from coldopen.journal.entries import accept_entry
from coldopen.journal.scenes import Passage, passages
from coldopen.service.writer import Change, Writer
from coldopen.storage.clips import ClipRow, ClipRows
from coldopen.story.story import Story
from coldopen.words import EVERYONE, Who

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

    def add(self, who: Who, heard: Mapping[str, str]) -> None:
        """Add the words of each clip, or of none. One clip is never added twice."""
        story = self._story
        with self._writer.journal(), story.file.transaction():
            for clip, words in heard.items():
                if not self._rows.get(clip):
                    text = story.texts.add(accept_entry(words), EVERYONE)
                    story.entries.add(story.person(who), text)
                    self._rows.write(ClipRow(clip, "unchecked", text, None))

    def unchecked(self) -> list[Passage]:
        """Those that the table can read, in play order."""
        if not self._rows.that_are("unchecked"):
            return []
        return [told for told in passages(self._story.journal(None).scenes()) if told.unchecked]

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
