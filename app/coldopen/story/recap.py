"""“Previously…”: the story so far, from what is public, in the words that the table gave it."""

from collections import Counter
from collections.abc import Iterable

from coldopen.engine.model import Frozen
from coldopen.journal.journal import Journal
from coldopen.journal.reader import REMOVED
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.story.record import Record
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
