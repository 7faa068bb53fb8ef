"""The journal's box on one device, which also stands for that device."""

from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.journal.scenes import Scene
from coldopen.service.drafts import Drafts, Typing
from coldopen.service.writer import Writer
from coldopen.storage.drafts import Draft
from coldopen.storage.receipts import Receipts
from coldopen.story.story import Story


class Device(NamedTuple):
    key: str
    owner: Person | None = None
    """The only one who speaks through it, if it is not shared."""


LAPTOP = Device("laptop")


def phone_of(person: Person) -> Device:
    return Device(f"phone:{person}", person)


class JournalBox:
    def __init__(self, story: Story, writer: Writer, drafts: Drafts, device: Device) -> None:
        self.key, self.owner = device
        self._story, self._writer, self._drafts = story, writer, drafts

    @property
    def draft(self) -> Draft:
        return self._drafts.get(self.key)

    @property
    def text(self) -> str:
        return self.draft.text

    @property
    def waiting(self) -> bool:
        return self.draft.has_words

    def type(self, text: str, speaker: Person | None = None) -> None:
        """For a front end that always has the box as it is."""
        self._drafts.type(Typing(self.draft, text), self.key, self.owner or speaker)

    def earlier_scene(self) -> Scene | None:
        """The one in which its words were begun, if another has opened since."""
        draft = self.draft
        if not draft.has_words or draft.scene == self._story.entries.open_scene():
            return None
        journal = self._story.journal(None)
        scenes = (scene for last in (3, None) for scene in journal.scenes(last))
        return next((scene for scene in scenes if scene.id == draft.scene), None)

    def add(self, *keys: str, receipt: str | None = None) -> None:
        """Put its words in the journal, or those of other boxes whose move has gone."""
        with self._writer.journal(), self._drafts.transaction():
            Receipts(self._story.file).add(receipt)
            for key in keys or [self.key]:
                self._drafts.add_to_journal(self._drafts.get(key))
