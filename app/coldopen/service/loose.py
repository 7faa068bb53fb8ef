"""Passages that are in the story already, and that their teller's next move may take up."""

from difflib import SequenceMatcher
from typing import NamedTuple

from coldopen.engine.events import Told
from coldopen.storage.entry_rows import EntryRows
from coldopen.story.story import Story
from coldopen.words import TextId, Who


class Loose(NamedTuple):
    text: TextId
    words: str

    def reworded_by(self, typed: str) -> bool:
        """Words that were typed over it are another passage, and must not take its place."""
        likeness = SequenceMatcher(None, self.words[:1000], typed[:1000], autojunk=False)
        return self.words.strip() in typed or likeness.ratio() > 0.6


def just_added(story: Story, who: Who) -> Loose | None:
    """The line, typed or spoken, that this seat last added, if no step has been made since."""
    if who is None:
        return None
    rows = EntryRows(story.file).in_scene(story.entries.open_scene(), float("inf"))
    free = [row for row in rows if row.event is None and row.step >= story.steps.head.id]
    theirs = [row.text for row in free if row.speaker == story.state.cast.seats[who]]
    return _readable(story, theirs[-1] if theirs else None)


def just_undone(story: Story, who: Who) -> Loose | None:
    """What this seat told in the step that was undone, since it may have meant another move."""
    step = story.steps.ahead
    events = step.events if step and step.seat == who else ()
    told = {event.text for event in events if isinstance(event, Told) and event.seat == who}
    aside = story.journal(None).set_aside() if told else ()
    texts = (passage.text_id for passage in aside if not passage.deleted)
    return _readable(story, next((text for text in texts if text in told), None))


def _readable(story: Story, text: TextId | None) -> Loose | None:
    reader = story.reader(None)
    return None if text is None or reader.struck(text) else Loose(text, reader.text(text))
