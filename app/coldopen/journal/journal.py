"""The journal as one viewer reads it, put together from the steps and the entries."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from coldopen.engine import events as happened
from coldopen.engine.state import Person
from coldopen.journal.entries import SceneId, scene_id
from coldopen.journal.reader import Reader
from coldopen.journal.scenes import Element, Line, Passage, Scene, passages
from coldopen.journal.steps import Step, Steps
from coldopen.pieces.cards import Card
from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.entry_rows import EntryRow, EntryRows
from coldopen.storage.families import Families
from coldopen.storage.file import StoryFile
from coldopen.storage.rewinds import Rewinds
from coldopen.storage.scene_names import SceneNames
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, TextId, count, quoted_in

Place = tuple[int, float, int]
"""Where an item falls: a step's id, an event's index in it, then the order of writing."""
_AFTER_EVENTS = float("inf")


def _weight(event: happened.Event) -> str:
    if isinstance(event, happened.Ruled):
        return event.weight
    return "story" if isinstance(event, happened.Told) and quoted_in(event.line) else "mechanics"


Happening = tuple[Step, int, happened.Event]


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
        self._families = Families(file)
        self._clips = ClipRows(file)
        self._spoken_to = self._clips.any()
        self._steps = steps
        self._reader = reader
        self._position = position

    def scenes(self, last: int | None = None) -> list[Scene]:
        """In play order. Reading only the `last` few costs the same however long the story."""
        scenes: list[Scene] = []
        cancelled: set[str] = set()
        later: list[Happening] = []
        until = _AFTER_EVENTS
        for position in range(self._position, -1, -1):
            step = self._steps[position]
            for index, event in reversed(list(enumerate(step.events))):
                if not self._reader.may_know(event.audience):
                    continue
                later.append((step, index, event))
                if isinstance(event, happened.Cancelled):
                    cancelled.update(event.elements)
                elif isinstance(event, happened.SceneOpened):
                    scenes.append(self._scene(event, position, later[::-1], cancelled, until))
                    later, until = [], step.id
                    if len(scenes) == last:
                        return scenes[::-1]
        return scenes[::-1]

    def without(self, removed: Collection[TextId]) -> "Journal":
        return Journal(self._file, self._steps, self._reader.without(removed), self._position)

    def set_aside(self, scenes: Sequence[Scene] = ()) -> list[Passage]:
        """Entries that were deleted, and those whose step was undone and not told again.

        A caller that has read all the `scenes` can save their being read again.
        """
        shown = passages(scenes or self.scenes())
        entries, texts = {p.entry for p in shown}, {p.text_id for p in shown}

        def superseded(row: EntryRow) -> bool:
            return bool(
                texts.intersection(self._families.of(row.text))
                or self._families.retellings(row)
                or self._families.deleted(row.text)
            )

        aside = (
            self._passage(row)
            for row in self._entries.all()
            if row.id not in entries
            and (row.deleted or not superseded(row))
            and self._reader.may_read(row.text)
            and not self._reader.struck(row.text)
        )
        return [passage for passage in aside if not passage.wordless]

    def other_wordings(self, text: TextId) -> list[str]:
        """How else it has been put, oldest first, where this reader may know."""
        texts = Texts(self._file)
        family = filter(self._reader.may_read, self._families.of(text))
        wordings = dict.fromkeys(words for member in family for words in texts.wordings(member))
        return [words for words in wordings if words != texts.body(text)]

    def origin(self, text: TextId) -> TextId:
        """The first text of its family."""
        return self._families.of(text)[0]

    def typed(self) -> list[tuple[TextId, str]]:
        """Every text that this reader may see, but for names and the title. Latest first."""
        rows = Texts(self._file).typed()
        names = self._reader.names() | self._steps.people()
        return [(i, body) for i, body in rows if i not in names and self._reader.may_read(i)]

    def _scene(
        self,
        opening: happened.SceneOpened,
        position: int,
        events: Sequence[Happening],
        cancelled: set[str],
        until: float,
    ) -> Scene:
        first, index, _ = events[0]
        phrases = (opening.heading, opening.subtitle, opening.chapter)
        heading, subtitle, chapter = (self._reader.phrase(p, first.seats) for p in phrases)
        scene = Scene(scene_id(first, index), position, heading, subtitle, opening.order, chapter)
        scene.name_id = SceneNames(self._file).get(scene.id)
        if scene.name_id and not self._reader.struck(scene.name_id):
            scene.name = self._reader.text(scene.name_id)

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
        placed = list(self._passages(scene.id, cards, told, cancelled))
        worded = {place[:2] for place, _ in placed}
        for step, index, event in events:
            if event.line and (step.id, index) not in worded:
                placed.append(((step.id, index, 0), self._line(step, event, cancelled)))
        placed += self._rewinds(first.id if position else 0, until)
        elements = _elements(events)
        for (step_id, at, _), item in sorted(placed, key=lambda pair: pair[0]):
            element = elements.get(step_id) if at != _AFTER_EVENTS else None
            scene.items.append(replace(item, element=element) if element else item)
        return scene

    def _line(self, step: Step, event: happened.Event, cancelled: set[str]) -> Line:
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
            key=event.key,
            args=self._reader.args(event.args, step.seats),
            names_its_cards=not isinstance(event, happened.CardsMoved) or event.named,
        )

    def _passages(
        self,
        scene: SceneId,
        cards: dict[Person | None, Card],
        told: dict[tuple[int, int], happened.Told],
        cancelled: set[str],
    ) -> Iterable[tuple[Place, Passage | Line]]:
        for row in self._entries.in_scene(scene, self._horizon()):
            passage = self._passage(row, cards.get(row.speaker))
            if row.event is None:
                if not passage.wordless and not self._taken_into_a_move(row):
                    yield (row.step, _AFTER_EVENTS, row.id), passage
            elif passage.text and (event := told.get((row.step, row.event))):
                place, label = (row.step, row.event, row.id), self._reader.phrase(event.label)
                fallen, secret = event.element in cancelled, event.audience != EVERYONE
                if passage.struck and quoted_in(event.label):  # a name outlasts its passage
                    yield place, Line(label, "story", cancelled=fallen, secret=secret)
                    label = ""
                yield place, replace(passage, label=label, cancelled=fallen, secret=secret)

    def _taken_into_a_move(self, row: EntryRow) -> bool:
        """Undoing that move gives the entry back, unless its words were deleted there."""
        return any(
            later.deleted or later.event is None or self._steps.stands(later.step, self._position)
            for later in self._families.retellings(row)
        )

    def _passage(self, row: EntryRow, card: Card | None = None) -> Passage:
        person, text = row.speaker, row.text
        clips = self._clips.of_text(text, "unchecked") if self._spoken_to else ()
        return Passage(
            entry=row.id,
            text_id=text,
            text=self._reader.text(text),
            speaker="" if person is None else self._reader.name(person),
            person=person,
            card=card,
            struck=self._reader.struck(text),
            deleted=bool(row.deleted),
            of_a_move=not row.free,
            clips=tuple(clip.id for clip in clips),
            awaited=self._spoken_to and bool(self._clips.of_text(text, "awaited")),
        )

    def _rewinds(self, since: int, until: float) -> Iterable[tuple[Place, Line]]:
        for step, back, fresh in Rewinds(self._file).between(since, min(until, self._horizon())):
            deal = "asked for a fresh deal" if fresh else "kept the same cards and dice"
            line = Line(f"The table rewound {count(back, 'step')} and {deal}.")
            yield (step, _AFTER_EVENTS, 0), line

    def _horizon(self) -> float:
        """In a replay, the id of the first step that has not happened yet."""
        replaying = self._position < self._steps.position
        return self._steps[self._position + 1].id if replaying else _AFTER_EVENTS
