"""The journal as one viewer reads it, put together from the steps and the entries."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from coldopen.engine import events as happened
from coldopen.engine.state import Person
from coldopen.journal.reader import Reader
from coldopen.journal.scenes import (
    Element,
    Line,
    Passage,
    Place,
    Scene,
    SceneId,
    passages,
    scene_id,
)
from coldopen.journal.steps import Step, Steps
from coldopen.pieces.cards import Card
from coldopen.storage.clips import ClipRows
from coldopen.storage.entries import EntryRow, EntryRows
from coldopen.storage.file import StoryFile
from coldopen.storage.striking import Reach
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, TextId, count, isolated, quoted_in

_AFTER_EVENTS = float("inf")


def _weight(event: happened.Event) -> str:
    if isinstance(event, happened.Ruled):
        return event.weight
    return "story" if isinstance(event, happened.Told) and quoted_in(event.line) else "mechanics"


def _changes_nothing(line: Line) -> bool:
    """It tells of a new name, to which the old one has since been corrected."""
    return "before" in line.args and line.args["before"] == line.args.get("name")


_Items = dict[SceneId, list[Passage | Line]]
Happening = tuple[Step, int, happened.Event]


class Span(NamedTuple):
    """The play that belongs to one scene."""

    scene: SceneId
    opening: happened.SceneOpened
    position: int
    events: Sequence[Happening]
    cancelled: frozenset[str]
    until: float
    """The id of the step that opens the next."""


class Telling(NamedTuple):
    """What was told in one scene."""

    scene: Scene
    items: _Items
    """By the scene in which each is read."""
    texts: frozenset[TextId]
    """All that it was read from."""


def _elements(events: Iterable[Happening]) -> dict[int, Element]:
    """By the id of the step that told each."""
    return {
        step.id: Element(event.element, None if event.seat is None else step.seats[event.seat])
        for step, _, event in events
        if isinstance(event, happened.Told) and event.element
    }


class Journal:
    """The journal up to the step at `position`."""

    def __init__(self, file: StoryFile, steps: Steps, reader: Reader, position: int) -> None:
        self._file = file
        self._entries = EntryRows(file)
        self._clips = ClipRows(file)
        self._spoken_to = self._clips.any()
        self._steps = steps
        self._reader = reader
        self._position = position

    def scenes(self, last: int | None = None) -> list[Scene]:
        """In play order. Reading only the `last` few costs the same however long the story."""
        scenes: list[Scene] = []
        items: _Items = defaultdict(list)
        awaited: set[SceneId] = set()  # those from which a passage has been moved into these
        read: set[SceneId] = set()
        for scene in (self._scene(span, items) for span in self.spans()):
            read.add(scene.id)
            if len(scenes) != last:
                scenes.append(scene)
                awaited |= {r.scene for r in self._entries.moved_to(scene.id) if self._has(r.scene)}
            if len(scenes) == last and awaited <= read:
                break
        for scene in scenes:
            scene.items = sorted(items[scene.id], key=attrgetter("place"))
        return scenes[::-1]

    def telling(self, span: Span) -> Telling:
        alone, items = self.without(()), defaultdict[SceneId, list[Passage | Line]](list)
        return Telling(alone._scene(span, items), items, frozenset(alone._reader.texts_read()))

    def spans(self) -> Iterator[Span]:
        """The latest first."""
        cancelled = frozenset[str]()
        later: list[Happening] = []
        until = _AFTER_EVENTS
        for position in range(self._position, -1, -1):
            step = self._steps[position]
            for index, event in reversed(list(enumerate(step.events))):
                if not self._reader.may_know(event.audience):
                    continue
                later.append((step, index, event))
                if isinstance(event, happened.Cancelled):
                    cancelled = cancelled.union(event.elements)
                elif isinstance(event, happened.SceneOpened):
                    scene = scene_id(step.id, index)
                    yield Span(scene, event, position, later[::-1], cancelled, until)
                    later, until = [], step.id

    def _has(self, scene: SceneId) -> bool:
        step = scene.partition(".")[0]
        return (
            step.isdecimal()
            and int(step) < self._horizon()
            and bool(self._steps.standing(int(step)))
        )

    def without(self, removed: Collection[TextId]) -> "Journal":
        return Journal(self._file, self._steps, self._reader.without(removed), self._position)

    def set_aside(self, scenes: Sequence[Scene] = ()) -> list[Passage]:
        """Entries that were deleted, and those whose step was undone and not told again.

        A caller that has read all the `scenes` can save their being read again.
        """
        shown = [passage.entry for passage in passages(scenes or self.scenes())]
        rows = (row for row in self._entries.all(but=shown) if row.standing != "retold")
        aside = self._read([row for row in rows if self._reader.may_read(row.text)], {})
        return [
            passage for passage in aside if (passage.text or passage.picture) and not passage.struck
        ]

    def retold(self) -> list[Passage]:
        """Entries that format 2 hid behind a later one with words like theirs."""
        rows = self._entries.retold()
        hidden = self._read([row for row in rows if self._reader.may_read(row.text)], {})
        return [passage for passage in hidden if not passage.struck]

    def other_wordings(self, text: TextId) -> list[str]:
        """How else it has been put, oldest first, where this reader may know."""
        texts = Texts(self._file)
        kin = (*texts.sources(passage := texts.passage(text)), passage)
        known = filter(
            self._reader.may_read, sorted(t for one in kin for t in texts.of_passage(one))
        )
        wordings = dict.fromkeys(words for each in known for words in texts.wordings(each))
        return [words for words in wordings if words != texts.body(text)]

    def origin(self, text: TextId) -> str:
        return Texts(self._file).passage(text)

    def typed(self) -> list[tuple[TextId, str]]:
        """Every text that this reader may see, but for names and the title. Latest first."""
        rows = Texts(self._file).typed()
        names = self._reader.names() | self._steps.people()
        return [(i, body) for i, body in rows if i not in names and self._reader.may_read(i)]

    def _scene(self, span: Span, items: _Items) -> Scene:
        """What was told in it goes into `items`, under the scene in which it is read."""
        _, opening, position, events, cancelled, until = span
        first = events[0][0]
        phrases = (opening.heading, opening.subtitle, opening.chapter)
        heading, subtitle, chapter = (self._reader.phrase(p, first.seats) for p in phrases)
        scene = Scene(span.scene, position, heading, subtitle, opening.order, chapter)
        if (name := self._entries.scene_name(scene.id)) and not self._reader.struck(name):
            scene.name = self._reader.words(name)

        cards: dict[Person | None, Card] = {}
        told: dict[tuple[int, int], happened.Told] = {}
        for step, index, event in events:
            if isinstance(event, happened.ScenePlaced):
                scene.subtitle = self._reader.phrase(event.subtitle, step.seats)
                scene.order = event.order
            elif isinstance(event, happened.Tagged):
                cards[step.seats[event.seat]] = event.card
            elif isinstance(event, happened.Told):
                told[step.id, index] = event
        elements = _elements(events)
        worded = self._passages(scene.id, cards, told, cancelled, elements, items)
        for step, index, event in events:
            if event.line and (step.id, index) not in worded:
                line = self._line(step, index, event, cancelled, elements.get(step.id))
                items[scene.id] += [] if _changes_nothing(line) else [line]
        items[scene.id] += self._rewinds(first.id if position else 0, until)
        return scene

    def _line(
        self,
        step: Step,
        index: int,
        event: happened.Event,
        cancelled: frozenset[str],
        element: Element | None,
    ) -> Line:
        pools = event.pools if isinstance(event, happened.DiceRolled) else ()
        return Line(
            text=self._reader.phrase(event.line, step.seats),
            weight=_weight(event),
            cards=event.cards if isinstance(event, happened.CardsMoved) else (),
            dice=tuple(
                pool.model_copy(update={"label": self._reader.phrase(pool.label, step.seats)})
                for pool in pools
            ),
            cancelled=isinstance(event, happened.Told) and event.element in cancelled,
            secret=event.audience != EVERYONE,
            element=element,
            place=Place(step.id, index),
            quotes=quoted_in(event.line),
            key=event.key,
            args=self._reader.args(event.args, step.seats),
            names_its_cards=not isinstance(event, happened.CardsMoved) or event.named,
        )

    def _passages(
        self,
        scene: str,
        cards: dict[Person | None, Card],
        told: dict[tuple[int, int], happened.Told],
        cancelled: frozenset[str],
        elements: dict[int, Element],
        items: _Items,
    ) -> set[tuple[int, int]]:
        """Each keeps its place, whichever move took it. Returns the events that they word."""
        telling = {event.text: at for at, event in told.items()}
        worded, horizon = set(), self._horizon()
        moved = self._entries.moved_to(scene)  # which outlast an undo of the scene that they left
        orphans = (r for r in moved if r.standing in ("free", "fixed") and not self._has(r.scene))
        rows = [*self._entries.in_scene(scene), *orphans]
        for row, passage in zip(rows, self._read(rows, cards), strict=True):
            own = (row.step, row.event or 0) if row.standing == "move" else None
            at = telling.get(row.text, own)  # words that came late have only their place to go by
            if row.deleted or row.step >= horizon or (at and at not in told):
                continue
            place, read_in = passage.place, scene
            if row.moved_to and row.moved_at and self._has(row.moved_to):
                passage = replace(passage, moved=True, place=Place.parse(row.moved_at))
                read_in = row.moved_to
            if at and (passage.text or passage.awaited):
                event, element = told[at], elements.get(at[0])
                label = self._reader.phrase(event.label)
                fallen, secret = event.element in cancelled, event.audience != EVERYONE
                if passage.struck and quoted_in(event.label):  # a name outlasts its passage
                    name = Line(label, "story", cancelled=fallen, secret=secret, element=element)
                    items[scene].append(replace(name, place=place))
                    label = ""
                marked = replace(passage, label=label, cancelled=fallen, secret=secret)
                items[read_in].append(replace(marked, of_a_move=True, element=element))
                worded.add(at)
            elif (passage.text or passage.picture) and self._reader.may_read(row.text):
                items[read_in].append(passage)
        return worded

    def _read(self, rows: Sequence[EntryRow], cards: Mapping[Person | None, Card]) -> list[Passage]:
        self._reader.read_ahead(texts := [row.text for row in rows])
        clips = self._clips.unchecked_of(texts) if self._spoken_to else {}
        return [self._passage(r, cards.get(r.speaker), clips.get(r.text, ())) for r in rows]

    def _passage(self, row: EntryRow, card: Card | None, clips: Sequence[str]) -> Passage:
        person, text = row.speaker, row.text
        return Passage(
            entry=row.id,
            text_id=text,
            text=self._reader.words(text),
            speaker="" if person is None else self._reader.name(person),
            person=person,
            card=card,
            struck=self._reader.struck(text),
            deleted=bool(row.deleted),
            of_a_move=row.standing == "move",
            clips=tuple(clips),
            awaited=self._reader.stored(text).awaited,
            picture=self._reader.picture(text),
            place=Place(row.step, _AFTER_EVENTS if row.event is None else row.event, row.id),
            doubtful=row.doubtful,
            likely=row.likely or () if row.doubtful else (),
        )

    def _rewinds(self, since: int, until: float) -> Iterable[Line]:
        for step, back, fresh in self._entries.rewinds(since, min(until, self._horizon())):
            deal = "asked for a fresh deal" if fresh else "kept the same cards and dice"
            words = f"The table rewound {count(back, 'step')} and {deal}."
            yield Line(words, place=Place(step, _AFTER_EVENTS))

    def _horizon(self) -> float:
        """In a replay, the id of the first step that has not happened yet."""
        replaying = self._position < self._steps.position
        return self._steps[self._position + 1].id if replaying else _AFTER_EVENTS


def wordings(journal: Journal, text: TextId | str, reach: Reach) -> list[str]:
    """What a strike takes, as far as the journal's reader may know. The chosen text is first."""
    own = [body for each, body in journal.typed() if each == text]
    others = () if isinstance(text, str) else journal.other_wordings(text)
    return list(dict.fromkeys((*own, *others, *reach.wordings)))


def strikable(journal: Journal) -> dict[TextId, str]:
    """Every typed text that the journal's reader can see, names aside, the latest first."""
    spoken: dict[TextId, Passage] = {passage.text_id: passage for passage in journal.set_aside()}
    for scene in journal.scenes():
        spoken |= {item.text_id: item for item in scene.items if isinstance(item, Passage)}
    rows: dict[tuple[str, str], TextId] = {}
    for text, body in journal.typed():  # one strike takes a family, so one wording is listed once
        if rows.setdefault((journal.origin(text), body), text) not in spoken and text in spoken:
            rows[journal.origin(text), body] = text
    return {
        text: f"{spoken[text].byline[0]}: {isolated(body)}"
        if text in spoken and not spoken[text].doubtful
        else body
        for (_, body), text in rows.items()
    }
