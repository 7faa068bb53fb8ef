"""An element's words follow its entry: they can come late, be deleted, or turn out to be noise.

That is no move, so it works after the scene or the story has closed, and undo leaves it be.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import takewhile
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
    person: Person | None
    element: str

    @property
    def key(self) -> str:
        """That of the box in which its words are typed."""
        return f"element/{self.step}.{self.event}"


class _Telling(NamedTuple):
    step: Step
    event: int
    told: Told
    scene: SceneId
    scene_step: int


def wordless(record: Record, since: int = 0) -> list[Wordless]:
    """In play order, from the scene opened at that position. Nobody is asked for a bot's."""
    elements = record.state.standing_elements()
    bare = {name for name, text in elements.items() if text is None}
    found = []
    tellings = _tellings(record, since, record.step if bare else -1)
    for step, event, told, scene, _ in tellings:
        if told.element in bare and told.seat not in record.bots:
            bare.remove(told.element)
            person = None if told.seat is None else step.seats[told.seat]
            found.append(Wordless(step.id, event, scene, person, told.element))
    return found


def catch_up(
    record: Record, state: GameState, position: int, scenes: Collection[SceneId] | None = None
) -> bool:
    """Give the state of that step the words that the journal now has. True if it lacked any.

    It looks at every scene, unless it is told which have changed.
    """
    if not (elements := state.standing_elements()):
        return False
    entries = EntryRows(record.file)
    if scenes is None:
        rows, tellings = entries.of_moves(), list(_tellings(record, 0, position))
    else:
        rows = [row for scene in scenes for row in entries.of_moves(scene)]
        tellings = [one for scene in scenes for one in _told_in(record, scene, position)]
    late = {(row.step, row.event): row.text for row in rows}
    words: dict[str, TextId | None] = {}
    for one in tellings:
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


def _told_in(record: Record, scene: SceneId, until: int) -> Iterator[_Telling]:
    opened = record.steps.position_of(int(scene.partition(".")[0]))
    near = takewhile(lambda one: one.scene_step <= opened, _tellings(record, opened, until))
    return (one for one in near if one.scene == scene)


def _tellings(record: Record, since: int, until: int) -> Iterator[_Telling]:
    scene = "", 0
    for position in range(since, until + 1):
        step = record.steps[position]
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step.id, index), position
            elif isinstance(event, Told) and event.element:
                yield _Telling(step, index, event, *scene)
