"""Exports in this process: a story ten times as long, and a passage of nothing but emoji."""

import gc
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from coldopen.demo import BOT_NAMES
from coldopen.export.book import gather_file
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.storage.folders import write_output
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT
from coldopen_ui.exporting import emoji
from coldopen_ui.exporting.render import render
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, interleaved, milliseconds

PAIRS = 3
FACES = "".join(map(chr, range(0x1F600, 0x1F650)))


def time_export(path, kind):
    """From the story's file to the case file's."""

    def export():
        contents = render(gather_file(path, Choices()), kind, PAPERS["a4"])
        write_output(path.with_suffix(kind.suffix), contents)

    emoji._pictures.clear()  # as in the first export of an evening
    gc.collect()  # or it would pay for the last one's rubbish
    return milliseconds(export)


def compare(ours, baseline, kind, pairs):
    time_export(baseline, kind)  # unmeasured, to load the writer
    return interleaved(*(partial(time_export, path, kind) for path in (ours, baseline)), pairs)


def told(path, characters):
    """A story with one passage, as long as a passage may be."""
    with Story.create(path, Setup("agent-down", BOT_NAMES[:3], seed=1)) as story:
        story.narrate(0, "".join(islice(cycle(characters), ENTRY_LIMIT)))
    return path


def run(only=None):
    """`exports:emoji` runs that row alone."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        faces = told(folder / "emoji.coldopen", FACES)
        plain = told(folder / "plain.coldopen", grown.PASSAGE)
        times = compare(faces, plain, FORMATS[".pdf"], 5)
        yield Result("A PDF with 20,000 emoji", *times, "20,000 plain letters", "ms", 5)
        if only != "emoji":
            short, long = map(Path, grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS))
            for kind in FORMATS.values():
                times = compare(long, short, kind, PAIRS)
                yield Result(f"Export 5,000 steps: {kind.title}", *times, "500 steps", "ms", 11)
