"""Writing in the journal: entries, scene names and drafts."""

from coldopen.engine.events import SceneOpened, Told
from coldopen.engine.state import Person
from coldopen.errors import InvalidInput
from coldopen.journal.steps import Step, Steps
from coldopen.storage.file import StoryFile
from coldopen.storage.texts import Texts
from coldopen.words import EVERYONE, NAME_LIMIT, NOBODY, TextId, accept

SceneId = str


def scene_id(step: Step, event: int) -> SceneId:
    return f"{step.id}.{event}"


def _passage(text: object) -> str:
    body = accept(text, "The entry")
    if not body.strip():
        raise InvalidInput("The entry is empty.")
    return body


class Entries:
    def __init__(self, file: StoryFile, texts: Texts, steps: Steps) -> None:
        self._file = file
        self._texts = texts
        self._steps = steps

    def open_scene(self) -> SceneId:
        for position in range(self._steps.position, -1, -1):
            step = self._steps[position]
            for index in reversed(range(len(step.events))):
                if isinstance(step.events[index], SceneOpened):
                    return scene_id(step, index)
        raise AssertionError("A story starts by opening a scene.")

    def add(
        self,
        speaker: Person | None,
        text: object,
        *,
        scene: SceneId | None = None,
        draft: str | None = None,
        receipt: str | None = None,
    ) -> int:
        """Add an entry and clear the draft it came from. One `receipt` never adds two."""
        body = _passage(text)
        if known := self._file.value("SELECT id FROM entries WHERE receipt = ?", receipt):
            return int(known)
        with self._file.transaction():
            if draft:
                self.save_draft(draft, "")
            return self._file.write(
                "INSERT INTO entries (text, speaker, scene, step, receipt) VALUES (?, ?, ?, ?, ?)",
                *(self._texts.add(body, EVERYONE), speaker, scene or self.open_scene()),
                *(self._steps.newest_id, receipt),
            )

    def add_told(self, step: Step) -> None:
        """Make entries of the words that came with a move, so they can be edited like any."""
        scene = None
        for index, event in enumerate(step.events):
            if isinstance(event, SceneOpened):
                scene = scene_id(step, index)
            elif isinstance(event, Told) and event.text is not None:
                speaker = None if event.seat is None else step.seats[event.seat]
                self._file.write(
                    "INSERT INTO entries (text, speaker, scene, step, event)"
                    " VALUES (?, ?, ?, ?, ?)",
                    *(event.text, speaker, scene or self.open_scene(), step.id, index),
                )

    def edit(self, entry: int, text: object, speaker: Person | None) -> None:
        with self._file.transaction():
            self._texts.revise(self._text_of(entry), _passage(text))
            self._file.write("UPDATE entries SET speaker = ? WHERE id = ?", speaker, entry)

    def delete(self, entry: int) -> None:
        self._file.write("UPDATE entries SET deleted = 1 WHERE id = ?", entry)

    def restore(self, entry: int) -> None:
        self._file.write("UPDATE entries SET deleted = 0 WHERE id = ?", entry)

    def set_aside_since(self, step: Step) -> None:
        """An entry shows only while its event stands, and no step has an event -1."""
        self._file.write("UPDATE entries SET event = -1 WHERE event IS NULL AND step >= ?", step.id)

    def bring_back(self, entry: int) -> None:
        """Move an entry whose step was undone into the open scene."""
        self._file.write(
            "UPDATE entries SET deleted = 0, event = NULL, scene = ?, step = ? WHERE id = ?",
            *(self.open_scene(), self._steps.newest_id, entry),
        )

    def name_scene(self, scene: SceneId, name: str) -> None:
        name = accept(" ".join(name.split()), "A scene’s name", NAME_LIMIT)
        text = self._file.value("SELECT text FROM scene_names WHERE scene = ?", scene)
        if text and self._texts.get(text)[0] is not None:
            self._texts.revise(text, name)
            return
        with self._file.transaction():
            text = self._texts.add(name, EVERYONE)
            self._file.write("INSERT OR REPLACE INTO scene_names VALUES (?, ?)", scene, text)

    def draft(self, key: str) -> str:
        text = self._file.value("SELECT text FROM drafts WHERE key = ?", key)
        return self._texts.body(text) if text else ""

    def save_draft(self, key: str, typed: str) -> None:
        """Keep unfinished words. They may be over an entry's limit, so that none are lost."""
        body = accept(typed, "The draft", limit=1_000_000)
        if body == self.draft(key):
            return
        with self._file.transaction():
            if text := self._file.value("SELECT text FROM drafts WHERE key = ?", key):
                self._texts.overwrite(text, body)
            else:
                text = self._texts.add(body, NOBODY)
                self._file.write("INSERT INTO drafts VALUES (?, ?)", key, text)

    def _text_of(self, entry: int) -> TextId:
        text = self._file.value("SELECT text FROM entries WHERE id = ?", entry)
        if text is None:
            raise InvalidInput("That entry is not in this story.")
        return int(text)
