"""An element's words follow its entry: they can come late, be deleted, or turn out to be noise.

That is no move, so it works after the scene or the story has closed, and undo leaves it be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coldopen.engine.events import SceneOpened, Told
from coldopen.engine.state import GameState, Person
from coldopen.journal.scenes import SceneId, scene_id
from coldopen.journal.steps import Step
from coldopen.storage.entries import EntryRows
from coldopen.storage.texts import Text
from coldopen.story.record import Record
from coldopen.words import TextId


@dataclass(frozen=True)
class Wordless:
    """An element that stands, and has no words."""

    step: int
    event: int
    """Its index among the events of the step with that id."""
    scene: SceneId
    scene_step: int
    heading: str
    speaker: str
    person: Person | None
    label: str


class _Telling(NamedTuple):
    step: Step
    event: int
    told: Told
    scene: SceneId
    scene_step: int
    heading: str


def wordless(record: Record) -> list[Wordless]:
    """In play order. Nobody is asked for a bot's."""
    elements = record.state.standing_elements()
    bare = {name for name, text in elements.items() if text is None}
    reader, found = record.reader(None), []
    for step, event, told, scene, opened, heading in _tellings(record, record.step if bare else -1):
        if told.element in bare and told.seat not in record.bots:
            bare.remove(told.element)
            person = None if told.seat is None else step.seats[told.seat]
            heading, label = reader.phrase(heading), reader.phrase(told.label)
            speaker = reader.name(person) if person else ""
            found.append(Wordless(step.id, event, scene, opened, heading, speaker, person, label))
    return found


def catch_up(record: Record, state: GameState, position: int) -> bool:
    """Give the state of that step the words that the journal now has. True if it lacked any."""
    if not (elements := state.standing_elements()):
        return False
    rows = EntryRows(record.file).all()
    late = {
        (row.step, row.event): row.text
        for row in rows
        if row.standing == "move" and not row.deleted
    }
    words: dict[str, TextId | None] = {}
    for one in _tellings(record, position):
        texts = filter(None, (late.get((one.step.id, one.event)), one.told.text))
        text = next((text for text in texts if not _gone(record.reader(None).stored(text))), None)
        words[one.told.element] = text or words.get(one.told.element)
    changes = {name: text for name, text in words.items() if elements.get(name, text) != text}
    for name, text in changes.items():
        state.reword_element(name, text)
    return bool(changes)


def _gone(text: Text) -> bool:
    """An element that was struck goes on saying so, and nobody is asked for its words again."""
    return text.withdrawn and text.body is not None


def _tellings(record: Record, until: int) -> Iterator[_Telling]:
    scene = "", 0, ""
    for position in range(until + 1):
        step = record.steps[position]
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step.id, index), position, event.heading
            elif isinstance(event, Told) and event.element:
                yield _Telling(step, index, event, *scene)
