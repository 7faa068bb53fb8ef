"""What is left to check: heard passages with their recordings, and elements without words."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.journal.entries import accept_entry
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.service.changes import Change, Writer
from coldopen.storage.clips import ClipRow, ClipRows, ClipState
from coldopen.story.element_words import Wordless, wordless
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT, EVERYONE, TextId, Who, count
from coldopen.words.search import replaced, whole_words

if TYPE_CHECKING:
    from coldopen.speech.clips import ClipStore


@dataclass(frozen=True)
class Placed:
    passage: Passage
    scene_step: int
    heading: str
    last: Passage | None
    """The passage before it, in its scene or the one before."""
    last_heading: str
    """Empty if that is in the same scene."""

    @property
    def joined(self) -> str:
        assert self.last
        return f"{self.last.text.rstrip()} {self.passage.text.lstrip()}"

    def join_blocked(self, by: Person | None = None) -> str:
        """Why it cannot be joined to the last. `by` may touch only their own."""
        this, last = self.passage, self.last
        if not last:
            return "There is no passage just before it."
        if by and last.person != by:
            return "The passage before it is someone else’s."
        if last.struck:
            return "The passage before it has been struck."
        if last.cancelled or this.cancelled:
            return "A cancelled passage cannot be joined."
        if last.awaited or this.awaited:
            return "Some of the words are still on their way."
        if last.of_a_move and this.of_a_move:
            return "Each was told with a move of its own."
        if len(self.joined) > ENTRY_LIMIT:
            return f"Together they would be over {ENTRY_LIMIT:,} characters long."
        return ""


def placed(scenes: Sequence[Scene]) -> Iterator[Placed]:
    last, last_heading = None, ""
    for scene in scenes:
        told = passages([scene])
        for passage in told:
            yield Placed(passage, scene.step, scene.heading, last, last_heading)
            last, last_heading = passage, ""
        last, last_heading = last if told else None, scene.heading


def to_check(scenes: Sequence[Scene]) -> list[Placed]:
    """One whose words are still coming is not ready for it."""
    return [one for one in placed(scenes) if one.passage.unchecked and not one.passage.awaited]


LooseEnd = Placed | Wordless
_MOST_IGNORED = 2


def loose_ends(record: Record) -> list[LooseEnd]:
    """Scene by scene."""
    any_heard = ClipRows(record.file).that_are("unchecked")
    heard = to_check(record.journal(None).scenes()) if any_heard else []
    ends: list[LooseEnd] = [*heard, *wordless(record)]
    return sorted(ends, key=lambda end: end.scene_step)


def key_of(end: LooseEnd) -> str:
    """That of the box in which its words are typed."""
    if isinstance(end, Placed):
        return f"entry/{end.passage.entry}"
    return f"element/{end.step}.{end.event}"


def summary(ends: Sequence[LooseEnd]) -> str:
    heard = sum(isinstance(end, Placed) for end in ends)
    parts = (heard, "heard passage", "to check"), (len(ends) - heard, "element", "without words")
    return ", and ".join(f"{count(n, noun)} {state}" for n, noun, state in parts if n)


class Breaks:
    """A break is the step that opens a chapter or ends the story. The next step ends it."""

    def __init__(self, record: Record, writer: Writer) -> None:
        self._record = record
        self._at: int | None = None
        self._made = False
        self._offered: set[str] = set()
        self._ignored = 0
        """How many offers in a row the table has done nothing about."""
        writer.listeners.append(self._changed)

    def offer(self) -> list[LooseEnd]:
        """Before the end, it is made only if there is something new, to a table that wants it."""
        if self._at is None:
            return []
        if self._record.finished:
            return loose_ends(self._record)
        if self._ignored >= _MOST_IGNORED:
            return []
        ends = [end for end in loose_ends(self._record) if end.scene_step < self._at]
        keys = set(map(key_of, ends))
        if not self._made and keys - self._offered:
            self._ignored = self._ignored + 1 if self._offered and self._offered <= keys else 0
            self._made, self._offered = self._ignored < _MOST_IGNORED, keys
        if self._made:
            self._offered |= keys
        return ends if self._made else []

    def end(self) -> None:
        """The table has been through what it wanted to."""
        self._at = None

    def put_off(self) -> None:
        """Until the story's end."""
        self._at, self._ignored = None, _MOST_IGNORED

    def _changed(self, change: Change) -> None:
        if change.kind in ("forward", "back"):
            self._at = self._record.step if change.chapter or self._record.finished else None
            self._made = False


class HeardPassages:
    """The story says which recordings are still wanted, and the rest are deleted after it has.

    So one that a crash spares goes when the story is next opened.
    """

    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._writer, self._rows = story, writer, ClipRows(story.file)
        self.on_named: list[Callable[[tuple[str, ...], Person | None], object]] = []
        """Each is told whose some clips have turned out to be. None takes back what it was told."""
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

    def spellings(self) -> list[str]:
        """The names that have been corrected, the latest first."""
        return list(dict.fromkeys(reversed(self._story.texts.spellings().values())))

    def respelt(self, words: str) -> str:
        for heard, meant in self._story.texts.spellings().items():
            words = replaced(words, whole_words(words, heard), meant)
        return words

    def _of(self, text: TextId) -> tuple[str, ...]:
        return tuple(row.id for row in self._rows.of_text(text, *get_args(ClipState)))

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
        entries = self._story.entries
        while entries.named and change.kind in ("journal", "forward"):
            text = entries.named.pop()
            if (row := entries.rows.of_text(text)) and (clips := self._of(text)):
                for listener in self.on_named:
                    listener(clips, row.speaker if row.likely is None else None)
        if change.kind in ("journal", "strike"):
            self.sweep()


def _store() -> ClipStore:
    """Only a story that has been spoken to loads anything of speech."""
    from coldopen.speech.clips import ClipStore

    return ClipStore()
