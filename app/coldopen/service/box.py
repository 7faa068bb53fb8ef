"""The journal's box on one device, and the words that wait in it."""

from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.journal.entries import SceneId
from coldopen.journal.scenes import Scene
from coldopen.service.drafts import Drafts
from coldopen.service.writer import Writer
from coldopen.story.story import Story
from coldopen.words import Who


class BoxKey(NamedTuple):
    draft: str
    owner: Person | None = None
    """The only one who speaks through it, if it is not shared."""


LAPTOP = BoxKey("laptop")


def phone_box(person: Person) -> BoxKey:
    return BoxKey(f"phone:{person}", person)


class JournalBox:
    def __init__(self, story: Story, writer: Writer, drafts: Drafts, key: BoxKey) -> None:
        self.key, self.shared = key.draft, key.owner is None
        self._story, self._writer, self._drafts, self._owner = story, writer, drafts, key.owner

    @property
    def text(self) -> str:
        return self._drafts.get(self.key)

    @property
    def waiting(self) -> bool:
        return bool(self.text.strip())

    @property
    def speaker(self) -> Who:
        people = self._story.state.cast.seats
        if self._owner in people:
            return people.index(self._owner)
        seat = self._drafts.get(f"{self.key}/speaker")
        return int(seat) if seat in map(str, range(len(people))) else None

    def type(self, text: str, speaker: Who = None, begun: SceneId | None = None) -> None:
        """`begun` is the typist's scene, where words can arrive long after they were typed."""
        if text.strip() and not self.waiting:
            self.begin(speaker, begun or self._story.entries.open_scene())
        self._choose(speaker)
        self._drafts.set(self.key, text)

    def begin(self, speaker: Who, scene: SceneId) -> None:
        self._drafts.set(f"{self.key}/scene", scene)
        self._choose(speaker)

    def _choose(self, speaker: Who) -> None:
        if self.shared:
            self._drafts.set(f"{self.key}/speaker", str(speaker))

    def earlier_scene(self) -> Scene | None:
        """A typist lags behind the talk, so words belong to the scene in which they were begun."""
        begun = self._drafts.get(f"{self.key}/scene")
        if not (begun and self.waiting) or begun == self._story.entries.open_scene():
            return None
        journal = self._story.journal(None)
        scenes = (scene for last in (3, None) for scene in journal.scenes(last))
        return next((scene for scene in scenes if scene.id == begun), None)

    def add(self, receipt: str | None = None) -> None:
        """Put the words in the journal. One `receipt` never adds them twice."""
        with self._writer.journal():
            self.write_entry(receipt)
            self._drafts.forget([self.key])

    def write_entry(self, receipt: str | None = None) -> None:
        """The writing alone, so that it can be part of a move's transaction."""
        seat, scene = self.speaker, self.earlier_scene()
        person = self._owner if seat is None else self._story.state.cast.seats[seat]
        self._story.entries.add(
            person, self.text, scene=scene.id if scene else None, draft=self.key, receipt=receipt
        )
