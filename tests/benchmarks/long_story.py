"""A move in a story that has grown tenfold, beside the same in an ordinary evening's."""

import shutil
import statistics
import tempfile
from pathlib import Path
from random import Random

from coldopen.story.story import Story
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, milliseconds

RUNS = 5
MOVES = 100


def time_move(story, move):
    """With what a window then reads: the table, everyone's offers and the open scene."""

    def make():
        story.play(move.seat, move.offer_id, move.values)
        story.view(None)
        for who in (*story.state.seats, None):
            story.offers(who)
        story.journal(None).scenes(last=1)

    return milliseconds(make)


def time_moves(*paths):
    """For each story, the times of its next moves. They take turns, to meet the same noise."""
    with tempfile.TemporaryDirectory() as folder:
        tables = [(Story.open(Path(shutil.copy(path, folder))), Random(2)) for path in paths]
        taken = [
            [time_move(story, grown.next_move(story, rng)) for story, rng in tables]
            for _ in range(MOVES)
        ]
        for story, _ in tables:
            story.close()
    return list(zip(*taken, strict=True))


def mean_moves(*paths):
    """The mean, since a median would hide the few kinds of move that grow most."""
    runs = zip(*(time_moves(*paths) for _ in range(RUNS)), strict=True)
    return [statistics.mean(map(statistics.median, zip(*same, strict=True))) for same in runs]


def tenfold(what, usual, short, long):
    times = mean_moves(long, short)
    return Result(f"A move with {10 * usual:,} {what}", *times, f"with {usual}", "ms", 1.5)


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for what, usual, grow in (
            ("elements", grown.ELEMENTS, grown.with_elements),
            ("assets", grown.ASSETS, grown.with_assets),
        ):
            yield tenfold(what, usual, grow(folder, usual), grow(folder, 10 * usual))
        short, long = grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS)
        yield tenfold("steps", grown.STEPS, short, long)
        size = long.stat().st_size / 1e6
        yield Result("A story of 5,000 steps and 2,000 entries", size, 50, "the limit", "MB", 1)
