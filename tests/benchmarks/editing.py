"""Edits to a journal of 3,000 entries, beside the same among 300."""

import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

from PySide6.QtWidgets import QApplication

from coldopen.journal.entries import Moment
from coldopen.journal.scenes import passages
from coldopen.story.story import Story
from coldopen.words import EVERYONE
from coldopen_ui.journal.manuscript import Manuscript
from coldopen_ui.story.controller import Controller
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, interleaved
from tests.benchmarks.window import start_app, wait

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
    QApplication.processEvents()
    return (time.process_time() - started) * 1000


def deleting(service, elements):
    told = [p for p in passages(service.story.journal(None).scenes()) if p.of_a_move == elements]
    entries = iter(told[:: len(told) // RUNS])
    return lambda: processor_time(lambda: service.editing.delete(next(entries).entry))


def rows(both, how):
    for what, elements in (("an entry", False), ("an element’s entry", True)):
        times = interleaved(*(deleting(each.service, elements) for each in both), RUNS)
        label = f"Deleting {what} among {ENTRIES * 10:,}{how}, in processor time"
        yield Result(label, *times, f"among {ENTRIES}", "ms", 3)


def run():
    app = start_app()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        both = [Controller(stack.enter_context(grow(Path(folder), n))) for n in (10, 1)]
        yield from rows(both, "")
        manuscripts = [Manuscript(None, each, None, app.settings.now, None) for each in both]
        for manuscript in manuscripts:
            manuscript.begin()
        wait(2000)  # for Qt to lay out the rest of the page
        yield from rows(both, " with the manuscript open")
    app.quit()
