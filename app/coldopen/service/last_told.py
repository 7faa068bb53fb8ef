"""Passages that are in the story already, and that their teller's next move may take up."""

from typing import NamedTuple

from coldopen.engine.events import Told
from coldopen.story.story import Story
from coldopen.words import TextId, Who
from coldopen.words.awaited import AWAITED


class LastTold(NamedTuple):
    text: TextId
    words: str


def just_added(story: Story, who: Who) -> LastTold | None:
    """The line, typed or spoken, that this seat last added, if no step has been made since."""
    if who is None:
        return None
    return _readable(story, story.entries.just_added(story.state.cast.seats[who]))


def just_undone(story: Story, who: Who) -> LastTold | None:
    """What this seat told in the step that was undone, since it may have meant another move."""
    step = story.steps.ahead
    events = step.events if step and step.seat == who else ()
    told = {event.text for event in events if isinstance(event, Told) and event.seat == who}
    aside = story.journal(None).set_aside() if told else ()
    texts = (passage.text_id for passage in aside if not passage.deleted)
    return _readable(story, next((text for text in texts if text in told), None))


def caught_up(shown: object, line: LastTold) -> object:
    """The line, if a form was still showing it with dots where its last words now are."""
    behind = isinstance(shown, str) and shown.endswith(AWAITED)
    return line.words if behind and line.words.startswith(str(shown)[:-1]) else shown


def _readable(story: Story, text: TextId | None) -> LastTold | None:
    reader = story.reader(None)
    return None if text is None or reader.struck(text) else LastTold(text, reader.text(text))
