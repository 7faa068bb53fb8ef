"""“Previously…”: the story so far, from what is public, in the words that the table gave it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from coldopen.engine.model import Frozen
from coldopen.engine.state import Person
from coldopen.journal.journal import Journal
from coldopen.journal.reader import REMOVED
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.service.changes import Change
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import STRUCK, TABLE

_LAST_TOLD = 3
_OF_THE_PREMISE = 2
_LONGEST = 300  # characters


class Part(Frozen):
    title: str
    lines: tuple[str, ...]


class Told(Frozen):
    speaker: str
    words: str


class Recap(Frozen):
    title: str
    parts: tuple[Part, ...]
    """The premise, the cast and where things stand, less any that is empty."""
    told: tuple[Told, ...]
    """The last passages, oldest first."""
    begun: bool
    """There is more to it than who is playing."""


def recap_of(record: Record) -> Recap:
    rules, state, reader = record.rules, record.state, record.reader(None)
    view, journal = rules.view(state, None), record.journal(None)
    outline = reader.model(rules.outline(state, view))
    opening = [] if outline.premise else _standing(journal.scenes()[:1])[:_OF_THE_PREMISE]
    premise = outline.premise or tuple(passage.text for passage in opening)
    told = [passage for passage in _latest(journal) if passage not in opening]
    parts = {
        "The premise": premise,
        "The cast": outline.cast,
        "Where things stand": (reader.phrase(view.stage), *outline.standing),
    }
    names = _characters(record)
    return Recap(
        title=record.title,
        parts=tuple(Part(title=t, lines=tuple(map(_short, ls))) for t, ls in parts.items() if ls),
        told=tuple(
            Told(speaker=names.get(p.person) or p.speaker or TABLE, words=_short(p.text))
            for p in told
        ),
        begun=bool(premise or told),
    )


def _characters(record: Record) -> dict[int | None, str]:
    """Whom each person plays. After a second character, a passage could be either one's."""
    state, reader = record.state, record.reader(None)
    everyone = record.rules.characters(state)
    played = Counter(one.seat for one in everyone)
    names = ((one.seat, reader.phrase(one.name)) for one in everyone if played[one.seat] == 1)
    return {state.cast.seats[seat]: name for seat, name in names if name not in (STRUCK, REMOVED)}


def _latest(journal: Journal) -> list[Passage]:
    """Further back only if it must, so that a long story costs no more than a short one."""
    depth = 2
    while True:
        scenes = journal.scenes(last=depth)
        told = _standing(scenes)
        if len(told) >= _LAST_TOLD or len(scenes) < depth:
            return told[-_LAST_TOLD:]
        depth *= 4


def _standing(scenes: Iterable[Scene]) -> list[Passage]:
    return [p for p in passages(scenes) if p.text and not (p.struck or p.cancelled)]


def _short(words: str) -> str:
    """Its start, since the app never sums up."""
    words = " ".join(words.split())
    if len(words) <= _LONGEST:
        return words
    start, _, _ = words[: _LONGEST + 1].rpartition(" ")
    return (start if len(start) > _LONGEST / 2 else words[:_LONGEST]) + "…"


class Recaps:
    """After a resume, everyone is until the next step.

    A newcomer is until their own first move, or the next chapter.
    """

    def __init__(self, story: Story) -> None:
        self._story = story
        self._present = self._at_the_table()
        self._resumed = story.step > 0
        self._newcomers: set[Person] = set()
        self._occasion = story.steps.head.id
        self._position = story.step

    @cached_property
    def now(self) -> Recap:
        return recap_of(self._story)

    def offer(self, seat: int | None = None) -> int | None:
        """A number that differs with each occasion. Without a seat, anyone's will do."""
        people = self._story.state.cast.seats
        new = bool(self._newcomers) if seat is None else people[seat] in self._newcomers
        wanted = (self._resumed or new) and not self._story.finished
        return self._occasion if wanted and self.now.begun else None

    def catch_up(self, change: Change) -> None:
        if change.kind in ("forward", "back", "journal", "strike"):
            vars(self).pop("now", None)
        if change.kind in ("forward", "back"):
            present, steps = self._at_the_table(), self._story.steps
            made = (steps[n] for n in range(self._position + 1, self._story.step + 1))
            moved = {step.seats[step.seat] for step in made if step.seat is not None}
            waiting = set() if change.chapter else self._newcomers & present - moved
            arrived = present - self._present if change.kind == "forward" else set()
            if arrived:
                self._occasion = steps.head.id
            self._newcomers, self._present = waiting | arrived, present
            self._resumed, self._position = False, self._story.step

    def _at_the_table(self) -> set[Person]:
        state = self._story.state
        return {person for seat, person in enumerate(state.cast.seats) if seat not in state.away}
