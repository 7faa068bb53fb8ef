"""Edits to a journal of 3,000 entries, beside the same among 300."""

import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from coldopen.journal.entries import Moment
from coldopen.journal.scenes import passages
from coldopen.service import StoryService
from coldopen.story.story import Story
from coldopen.words import EVERYONE
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, interleaved

ENTRIES, RUNS = 300, 9


def grow(folder, times):
    """The Hangover, where the table follows the journal. Most of its entries were heard."""
    story = Story.open(grown.with_elements(folder, grown.ELEMENTS * times))
    scenes = story.journal(None).scenes()
    places = cycle(Moment(scene.id, story.steps[scene.step].id) for scene in scenes)
    with story.file.transaction():
        for number in range(ENTRIES * times - len(passages(scenes))):
            text = story.texts.add(f"{number}. {grown.PASSAGE}", EVERYONE)
            story.entries.add(story.person(number % 3), text, next(places))
            story.file.write("INSERT INTO clips VALUES (?, 'done', ?, NULL)", f"clip {text}", text)
    return story


def processor_time(job):
    """The wait for the disk is the same for both, and would hide growth."""
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def deleting(service, elements):
    told = [p for p in passages(service.story.journal(None).scenes()) if p.of_a_move == elements]
    entries = iter(told[:: len(told) // RUNS])
    return lambda: processor_time(lambda: service.editing.delete(next(entries).entry))


def run():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        both = [StoryService(stack.enter_context(grow(Path(folder), n))) for n in (10, 1)]
        for what, elements in (("an entry", False), ("an element’s entry", True)):
            times = interleaved(*(deleting(service, elements) for service in both), RUNS)
            label = f"Deleting {what} among {ENTRIES * 10:,}, in processor time"
            yield Result(label, *times, f"among {ENTRIES}", "ms", 3)
