"""“Previously…”: the story so far, from what is public, in the words that the table gave it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from coldopen.engine.model import Frozen
from coldopen.engine.state import Person
from coldopen.errors import SaveFailed
from coldopen.journal.journal import Journal
from coldopen.journal.scenes import Passage, Scene, passages
from coldopen.service.changes import Change, Writer
from coldopen.storage.drafts import Receipts
from coldopen.story.campaigns import story_before
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen.words import EVERYONE, TABLE, name_of, quoted_in
from coldopen.words.sentences import opening

_LAST_TOLD = 3
_OF_THE_PREMISE = 2
_MOST_TWISTS = 5
_LONGEST = 300  # characters
_ARRIVALS = "joins", "takes_over", "comes_back"


class Part(Frozen):
    title: str
    lines: tuple[str, ...]


class Told(Frozen):
    speaker: str
    words: str


class Recap(Frozen):
    title: str
    parts: tuple[Part, ...]
    """The premise, the cast, the twists and where things stand, less any that is empty."""
    told: tuple[Told, ...]
    """The last passages, oldest first."""
    begun: bool
    """There is more to it than who is playing."""
    picture: str = ""
    """A drawing of the story's own place."""


def recap_of(record: Record) -> Recap:
    """Of that story itself. If it is not yet under way, that is what it takes up from others."""
    rules, state, reader = record.rules, record.state, record.reader(None)
    outline = reader.model(rules.outline(state, rules.view(state, None)))
    journal = record.journal(None)
    first = [] if outline.premise else _standing(journal.scenes()[:1])[:_OF_THE_PREMISE]
    premise = outline.premise or tuple(passage.text for passage in first)
    told = [passage for passage in _latest(journal) if passage not in first]
    ending = reader.phrase(rules.upshot(state).ending)
    stage = ending or reader.phrase(rules.stage(state))
    before = tuple(map(reader.phrase, rules.taken_up(state)))
    parts = {
        "Before this": before,
        "The premise": premise,
        "The cast": outline.cast,
        "Twists and events": _twists(record),
        "How it ended" if ending else "Where things stand": (stage, *outline.standing),
    }
    names = _characters(record)

    def speaker(passage: Passage) -> str:
        return "" if passage.doubtful else names.get(passage.person) or passage.speaker or TABLE

    return Recap(
        title=record.title,
        parts=tuple(Part(title=t, lines=tuple(map(_short, ls))) for t, ls in parts.items() if ls),
        told=tuple(Told(speaker=speaker(p), words=_short(p.text)) for p in told),
        begun=bool(premise or told or before),
        picture=record.whos_who().poster[0],
    )


def _twists(record: Record) -> list[str]:
    """The last of those that were read out, in order, and in the words that the table heard."""
    found, keys = list[str](), record.rules.recalled
    for position in reversed(record.steps.mentioning(keys, 0, record.step)):
        for event in reversed((step := record.steps[position]).events):
            texts = quoted_in(event.line) if event.key in keys else ()
            if texts and event.audience == EVERYONE and not any(map(record.texts.withdrawn, texts)):
                found.append(record.reader(None).phrase(event.line, step.seats))
        if len(found) >= _MOST_TWISTS:
            break
    return found[:_MOST_TWISTS][::-1]


def _characters(record: Record) -> dict[int | None, str]:
    """Whom each person plays. After a second character, a passage could be either one's."""
    state, reader = record.state, record.reader(None)
    everyone = record.rules.characters(state)
    played = Counter(one.seat for one in everyone)
    return {
        state.cast.seats[one.seat]: reader.phrase(one.name)
        for one in everyone
        if played[one.seat] == 1 and not any(map(reader.gone, quoted_in(one.name)))
    }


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
    return opening(words, _LONGEST)


class Recaps:
    """Who is offered one, until they read or dismiss it.

    Everyone is after a resume, until the next step, and while a sequel gets under way. A latecomer
    is for as long as it takes, so their answer is kept in the story. The laptop has the offers of
    all latecomers, and its answer leaves their phones as they are.
    """

    def __init__(self, story: Story, writer: Writer) -> None:
        self._story, self._writer, self._receipts = story, writer, Receipts(story.file)
        self._resumed = story.step > 0
        self._occasion = story.steps.head.id
        self._answered: set[Person | None] = set()
        """Since the story was opened. None is the laptop."""
        self._unsaved: set[str] = set()
        self._position = story.step
        self._arrivals = list(self._arrivals_from(1))
        """Each with the position of its step."""

    @cached_property
    def now(self) -> Recap:
        """At a sequel's start it tells of the story before, if that can be found."""
        return (self._opening and self._before) or recap_of(self._story)

    def offer(self, seat: int | None = None) -> int | None:
        """A number that rises with each occasion. Without a seat, it is the laptop's."""
        person = self._story.person(seat)
        all_round = person not in self._answered and (self._resumed or self._opening)
        wanted = (all_round or self._owed(person)) and not self._story.finished
        return self._occasion if wanted and (self._opening or self.now.begun) else None

    @property
    def awaits_an_answer(self) -> bool:
        """The laptop's offer is a latecomer's, which play will not take away."""
        return bool(self._owed(None))

    def answer(self, seat: int | None = None) -> None:
        """It has been read, or is not wanted. That holds for now even if it cannot be saved."""
        if self.offer(seat) is None:
            return
        person = self._story.person(seat)
        owed = self._owed(person)
        self._answered.add(person)
        self._unsaved.update(owed)
        with suppress(SaveFailed), self._writer.saving(), self._story.file.transaction():
            for receipt in owed:
                self._receipts.add(receipt)
        self._writer.announce(Change("journal"))

    def catch_up(self, change: Change) -> None:
        if change.kind in ("forward", "back", "journal", "strike"):
            for name in ("now", "_opening", *["_before"] * (change.kind == "strike")):
                vars(self).pop(name, None)
        if change.kind in ("forward", "back"):
            new = list(self._arrivals_from(self._position + 1))
            self._resumed, self._position = False, self._story.step
            self._arrivals = [one for one in self._arrivals if one[0] <= self._position] + new
            if new:
                self._occasion = self._story.steps.head.id

    @cached_property
    def _opening(self) -> bool:
        """It is a sequel, and is not yet under way."""
        return bool(self._story.rules.taken_up(self._story.state))

    @cached_property
    def _before(self) -> Recap | None:
        """Read from its own file, so that this story keeps none of its words."""
        if not (record := story_before(self._story)):
            return None
        with record:
            return recap_of(record)

    def _owed(self, reader: Person | None) -> list[str]:
        """The receipts that an answer from that person, or from the laptop, would give."""
        state, owed = self._story.state, []
        here = {person for seat, person in enumerate(state.cast.seats) if seat not in state.away}
        for person, position in {person: at for at, person in self._arrivals}.items():
            theirs = f"recap:{self._story.steps[position].id}"
            wanted = theirs if reader else f"{theirs}:laptop"
            given = (one in self._unsaved or one in self._receipts for one in (theirs, wanted))
            if person in here and reader in (None, person) and not any(given):
                owed.append(wanted)
        return owed

    def _arrivals_from(self, first: int) -> Iterator[tuple[int, Person]]:
        steps = self._story.steps
        for position in steps.mentioning(_ARRIVALS, first, self._story.step):
            for event in (step := steps[position]).events:
                if event.key in _ARRIVALS:
                    for seat, person in enumerate(step.seats):
                        new = person not in steps[position - 1].seats
                        if new or event.args["player"] == name_of(seat):
                            yield position, person
