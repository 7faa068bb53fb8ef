"""Writing in the journal: giving passages their places, and naming scenes."""

from math import inf
from typing import NamedTuple

from coldopen.engine.events import SceneOpened, Told
from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.scenes import SceneId, scene_id
from coldopen.journal.steps import Step, Steps
from coldopen.storage.entries import BLURB, EntryRow, EntryRows, Rewind
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NAME_LIMIT, TextId, accept

_BLURB_LIMIT = 2000


class Moment(NamedTuple):
    """A place in play. A typist lags behind the talk, so words go where they were begun."""

    scene: SceneId
    step: int


def accept_entry(text: object) -> str:
    body = accept(text, "The entry")
    if not body.strip():
        raise InvalidInput("The entry is empty.")
    return body


class Entries:
    def __init__(self, file: StoryFile, texts: Texts, steps: Steps) -> None:
        self.rows = EntryRows(file)
        self._file, self._texts, self._steps = file, texts, steps
        self.named: set[TextId] = set()
        """Texts whose speaker has just been settled or changed, until the listener is told."""

    def get(self, entry: int) -> EntryRow:
        if row := self.rows.get(entry):
            return row
        raise InvalidInput("That passage is no longer in the journal.")

    def open_scene(self) -> SceneId:
        for step in self._steps.since(0):
            for index in reversed(range(len(step.events))):
                if isinstance(step.events[index], SceneOpened):
                    return scene_id(step.id, index)
        raise AssertionError("A story starts by opening a scene.")

    def now(self) -> Moment:
        return Moment(self.open_scene(), self._steps.newest_id)

    def has_scene(self, scene: SceneId) -> bool:
        """False if it has been undone, or was never opened."""
        number = scene.partition(".")[0]
        step = self._steps.standing(int(number)) if number.isdecimal() else None
        return step is not None and any(
            isinstance(event, SceneOpened) and scene == scene_id(step.id, index)
            for index, event in enumerate(step.events)
        )

    def add(
        self,
        speaker: Person | None,
        text: TextId,
        begun: Moment | None = None,
        likely: tuple[Person, ...] | None = None,
    ) -> int:
        """At the moment given, or now if that moment's scene has gone."""
        known = begun and self.has_scene(begun.scene) and begun.step <= self._steps.newest_id
        scene, step = begun if begun and known else self.now()
        step = max(step, int(scene.partition(".")[0]))
        return self.rows.write(EntryRow(0, text, speaker, scene, step, None, "free", likely=likely))

    def give_to(self, row: EntryRow, speaker: Person | None) -> None:
        self.rows.write(row._replace(speaker=speaker, likely=None))
        self.named.add(row.text)

    def add_to_scene(self, speaker: Person | None, text: TextId, scene: SceneId) -> int:
        """At its end. A scene that has closed keeps it through a rewind of later play."""
        at = Moment(scene, self._steps.newest_id)
        row = self.get(self.add(speaker, text, at, likely=None if speaker else ()))
        closed = row.scene != self.open_scene()
        return self.rows.write(row._replace(standing="fixed")) if closed else row.id

    def add_told(self, step: Step) -> None:
        """Give places to a new step's words. A line that it took keeps its own."""
        scene = None
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step.id, index)
            elif isinstance(event, Told) and event.text is not None:
                scene, row = scene or self.open_scene(), self.rows.of_text(event.text)
                speaker = None if event.seat is None else step.seats[event.seat]
                if row and row.standing in ("free", "fixed") and row.scene == scene:
                    if speaker and row.likely is not None and row.may_be_by(speaker):
                        self.give_to(row, speaker)
                    continue
                placed = EntryRow(0, event.text, speaker, scene, step.id, index, "move")
                self.rows.write(placed._replace(id=row.id, deleted=row.deleted) if row else placed)

    def is_told(self, row: EntryRow) -> bool:
        """Whether a move that stands has taken it."""
        if row.standing == "move":
            return self._steps.standing(row.step) is not None
        events = (event for step in self._steps.since(row.step) for event in step.events)
        return any(isinstance(event, Told) and event.text == row.text for event in events)

    def last_line(self, speaker: Person | None, at: Moment, before: float = inf) -> EntryRow | None:
        """What this speaker had added since the last move, unless another move has taken it."""
        move = next(s.id for s in self._steps.since(0) if s.id <= at.step and not s.lead_in)
        for row in reversed(self.rows.in_scene(at.scene)):
            if (
                row.may_be_by(speaker)
                and row.standing == "free"
                and row.step >= move
                and not (row.moved_to and (row.moved_to != row.scene or row.event is not None))
                and row.id < before
            ):
                text = self._texts.get(row.text)
                if (
                    text.body != "" or text.awaited
                ) and not text.picture:  # nor does a cough come between
                    return None if text.withdrawn or self.is_told(row) else row
        return None

    def write_deleted(self, entry: int, deleted: bool) -> None:
        self.rows.write(self.get(entry)._replace(deleted=deleted))
        self._file.rewordings += 1  # no phrase quotes a deleted passage

    def restore(self, entry: int) -> None:
        """Put it back in its place, or in the open scene if its own was undone."""
        self.write_deleted(entry, False)
        row = self.get(entry)
        if row.standing == "retold":
            self._texts.part(row.text)
        if not self.has_scene(row.scene):
            scene, step = self.now()
            self.rows.write(row._replace(scene=scene, step=step, event=None, standing="free"))
        elif row.standing in ("aside", "retold") or (
            row.standing == "move" and not self.is_told(row)
        ):
            self.rows.write(row._replace(standing="free"))

    def rewind(self, position: int, fresh: bool) -> None:
        steps = self._steps
        self.rows.add_rewind(Rewind(steps.newest_id, steps.position - position, fresh))
        self.rows.set_aside_since(steps[position + 1].id)

    def name_scene(self, scene: SceneId, name: str) -> TextId:
        """Or write the blurb."""
        if scene == BLURB:
            name = accept(name.strip(), "The blurb", _BLURB_LIMIT)
        else:
            name = accept(" ".join(name.split()), "A scene’s title", NAME_LIMIT)
        text = self.rows.scene_name(scene)
        with self._file.transaction():
            if text and self._texts.get(text).body is not None:
                self._texts.revise(text, name)
            else:
                self.rows.write_scene_name(scene, text := self._texts.add(name, EVERYONE))
        return text
