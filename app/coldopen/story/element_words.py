"""An element's words follow its entry: they can come late, and heard ones can be dropped.

That is no move, so it works after the scene or the story has closed, and undo leaves it be.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from coldopen.engine.events import SceneOpened, Told
from coldopen.engine.state import GameState, Person
from coldopen.journal.entries import SceneId, scene_id
from coldopen.journal.steps import Step
from coldopen.storage.clip_rows import ClipRows
from coldopen.storage.entry_rows import EntryRow, EntryRows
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
            heading, label = reader.phrase(heading), f"{reader.phrase(told.label)} {told.element}"
            speaker = reader.name(person) if person else ""
            found.append(Wordless(step.id, event, scene, opened, heading, speaker, person, label))
    return found


def catch_up(record: Record, state: GameState, position: int) -> bool:
    """Give the state of that step the words that the journal now has. True if it lacked any."""
    elements, changed = state.standing_elements(), False
    if not elements:
        return False
    entries: dict[tuple[int, int | None], list[EntryRow]] = {}
    for row in EntryRows(record.file).all():
        entries.setdefault((row.step, row.event), []).append(row)
    tellings: dict[str, list[_Telling]] = {}
    for telling in _tellings(record, position):
        tellings.setdefault(telling.told.element, []).append(telling)
    for name in elements.keys() & tellings.keys():
        rows = [row for one in tellings[name] for row in entries.get((one.step.id, one.event), ())]
        had = elements[name]
        came_with_a_move = any(one.told.text == had for one in tellings[name])
        if (words := _words(record, had, rows, came_with_a_move)) != had:
            state.reword_element(name, words)
            changed = True
    return changed


def _words(
    record: Record, had: TextId | None, rows: list[EntryRow], came_with_a_move: bool
) -> TextId | None:
    for row in sorted(rows, reverse=True):
        if not row.deleted and (row.text == had or record.texts.get(row.text)[0] != ""):
            return row.text
    dropped = had and rows and ClipRows(record.file).of_text(had, "done")
    return had if came_with_a_move and not dropped else None


def _tellings(record: Record, until: int) -> Iterator[_Telling]:
    scene = "", 0, ""
    for position in range(until + 1):
        step = record.steps[position]
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step, index), position, event.heading
            elif isinstance(event, Told) and event.element:
                yield _Telling(step, index, event, *scene)
