"""What the bots of a practice story say, and when the table has something to read."""

from random import Random

from coldopen.engine.events import Told
from coldopen.journal.scenes import passages
from coldopen.service.service import StoryService


def tell_stock_lines(service: StoryService, rng: Random) -> bool:
    """Let the bots tell what they have for this step. False if they have told it all before."""
    story = service.story
    told = {passage.text for passage in passages(story.journal(None).scenes())}
    lines = story.rules.stock_lines(service.view, rng)
    fresh = [(seat, line) for seat, line in lines if seat in story.bots and line not in told]
    for seat, line in fresh:
        service.narrate(seat, line)
    return bool(fresh)


def last_step_told(service: StoryService) -> bool:
    return any(isinstance(event, Told) and event.text for event in service.story.steps.head.events)
