"""What is unchecked or has no words, and the breaks at which the table is offered it."""

from collections.abc import Sequence

from coldopen.journal.heard import Placed, to_check
from coldopen.service.writer import Change, Writer
from coldopen.storage.clips import ClipRows
from coldopen.story.element_words import Wordless, wordless
from coldopen.story.record import Record
from coldopen.words import count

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
