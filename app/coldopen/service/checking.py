"""Heard passages with their recordings, and what the table has still to say of the journal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.journal.entries import accept_entry
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.service.changes import Change, Writer
from coldopen.storage.clips import CLIP_STATES, ClipRow, ClipRows
from coldopen.storage.entries import EntryRows
from coldopen.story.element_words import Wordless, wordless
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import EVERYONE, GUESS, TextId, Who, count
from coldopen.words.search import replaced, whole_words

if TYPE_CHECKING:
    from coldopen.speech.clips import ClipStore

LooseEnd = Passage | Wordless


def loose_ends(record: Record, scenes: Sequence[Scene] = ()) -> list[LooseEnd]:
    """Passages that have no speaker or hold a guess, then elements that have no words.

    A caller that has read all the `scenes` can save their being read again.
    """
    spoken = ClipRows(record.file).any() or EntryRows(record.file).doubtful()
    told = passages(scenes or record.journal(None).scenes()) if spoken else []
    unsure = (one for one in told if (one.doubtful or GUESS in one.text) and not one.struck)
    return [*unsure, *wordless(record)]


def summary(ends: Sequence[LooseEnd]) -> str:
    told = [end for end in ends if isinstance(end, Passage)]
    parts = (
        (sum(one.doubtful for one in told), "passage", "without a speaker"),
        (sum(GUESS in one.text for one in told), "passage", f"with a guess, marked{GUESS}"),
        (len(ends) - len(told), "element", "without words"),
    )
    return ", and ".join(f"{count(n, noun)} {what}" for n, noun, what in parts if n)


class HeardPassages:
    """The story says which recordings are still wanted, and the rest are deleted after it has.

    So one that a crash spares goes when the story is next opened.
    """

    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._writer, self._rows = story, writer, ClipRows(story.file)
        self.on_named: list[Callable[[tuple[str, ...], Person | None], object]] = []
        """Each is told whose some clips have turned out to be. None takes back what it was told."""
        self._swept = 0
        writer.listeners.append(self._changed)
        self.sweep()

    def add(
        self, who: Who, heard: Mapping[str, str], likely: Sequence[Person] | None = None
    ) -> None:
        """Add the words of each clip, or of none. One clip is never added twice."""
        story = self._story
        with self._writer.journal(), story.file.transaction():
            for clip, words in heard.items():
                if not self._rows.get(clip):
                    text = story.texts.add(accept_entry(words), EVERYONE)
                    voices = None if likely is None else tuple(likely)
                    story.entries.add(story.person(who), text, likely=voices)
                    self._rows.write(ClipRow(clip, "unchecked", text, None))

    def attribute(self, clip: str, speaker: Person | None, likely: Sequence[Person] = ()) -> bool:
        """The listener's new opinion, where None is doubt. False if the speaker is settled."""
        rows, heard = self._story.entries.rows, self._rows.get(clip)
        row = rows.of_text(heard.text) if heard and heard.text else None
        if not row or row.likely is None:
            return False
        if (judged := row._replace(speaker=speaker, likely=tuple(likely))) != row:
            with self._writer.journal():
                rows.write(judged)
        return True

    def unsure(self) -> list[str]:
        """The clips of the doubtful passages."""
        return [clip for row in self._story.entries.rows.doubtful() for clip in self._of(row.text)]

    def beside(self, clip: str) -> tuple[str, ...]:
        """All the clips of its passage."""
        return self._of(row.text) if (row := self._rows.get(clip)) and row.text else ()

    def spellings(self) -> list[str]:
        """The names that have been corrected, the latest first."""
        return list(dict.fromkeys(reversed(self._story.texts.spellings().values())))

    def respelt(self, words: str) -> str:
        for heard, meant in self._story.texts.spellings().items():
            words = replaced(words, whole_words(words, heard), meant)
        return words

    def _of(self, text: TextId) -> tuple[str, ...]:
        return tuple(row.id for row in self._rows.of_text(text, *CLIP_STATES))

    def unchecked(self) -> list[Passage]:
        """Those that the table can read, in play order."""
        if not self._rows.that_are("unchecked"):
            return []
        return [told for told in passages(self._story.journal(None).scenes()) if told.unchecked]

    def recordings(self, passage: Passage | None = None) -> list[str]:
        """The clips that can be played back: a passage's, or the whole story's."""
        if not passage:
            return _store().ids(self._story.uuid) if self._rows.any() else []
        return [clip for clip in self._own(passage.clips) if _store().has(clip)]

    def discard_recordings(self) -> None:
        """Their passages stay unchecked."""
        _store().remove_story(self._story.uuid)
        self._writer.announce(Change("journal"))

    def sweep(self) -> None:
        if done := self._rows.done_since(0):
            with suppress(ColdOpenError):  # it is tried again after the next change
                _store().remove(*set(done.values()).intersection(self.recordings()))
                self._swept = max(done)

    def _sweep_the_latest(self) -> None:
        """It costs the same however much has been said."""
        if done := self._rows.done_since(self._swept):
            with suppress(ColdOpenError):
                _store().remove(*self._own(done.values()))
                self._swept = max(done)

    def _own(self, clips: Iterable[str]) -> list[str]:
        return [clip for clip in clips if _store().belongs_to(self._story.uuid, clip)]

    def _changed(self, change: Change) -> None:
        entries = self._story.entries
        while entries.named and change.kind in ("journal", "forward"):
            text = entries.named.pop()
            if (row := entries.rows.of_text(text)) and (clips := self._of(text)):
                for listener in self.on_named:
                    listener(clips, row.speaker if row.likely is None else None)
        if change.kind == "journal":
            self._sweep_the_latest()
        elif change.kind == "strike":  # which numbers the rows afresh
            self._swept = 0
            self.sweep()


def _store() -> ClipStore:
    """Only a story that has been spoken to loads anything of speech."""
    from coldopen.speech.clips import ClipStore

    return ClipStore()
