"""A move in a story that has grown tenfold, beside the same in an ordinary evening's."""

import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from coldopen.engine.inputs import MoveRequest
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT
from tests.benchmarks import grown
from tests.benchmarks.measure import Result, interleaved, milliseconds

RUNS, MOVES = 3, 100
CLOCKS = ("", ", in processor time")
"""The second leaves out the wait for the disk, which is the same for both and hides growth."""


@contextmanager
def a_copy_of(path):
    with tempfile.TemporaryDirectory() as folder, Story.open(Path(shutil.copy(path, folder))) as it:
        yield it


def make(story, move):
    """With what a window then reads: the table, everyone's offers and the open scene."""
    story.play(move.seat, move.offer_id, move.values)
    story.view(None)
    for who in (*story.state.seats, None):
        story.offers(who)
    story.journal(None).scenes(last=1)


def time_move(story, rng):
    """By each clock."""
    move, started = grown.next_move(story, rng), time.process_time()
    return milliseconds(partial(make, story, move)), (time.process_time() - started) * 1000


def time_moves(long, short):
    """The next moves of two stories that have just been opened, made in turns."""
    with a_copy_of(long) as ours, a_copy_of(short) as baseline:
        tables = (ours, Random(2)), (baseline, Random(2))
        return [[time_move(*table) for table in tables] for _ in range(MOVES)]


def tenfold(what, usual, short, long):
    """The mean over the moves, since a median would hide the few kinds that grow most."""
    runs = [time_moves(long, short) for _ in range(RUNS)]

    def mean(story, clock):
        repeats = zip(*runs, strict=True)
        return statistics.mean(statistics.median(m[story][clock] for m in one) for one in repeats)

    for clock, name in enumerate(CLOCKS):
        label = f"A move with {10 * usual:,} {what}{name}"
        most = 1.3 if clock and what == "elements" else 1.5
        yield Result(label, mean(0, clock), mean(1, clock), f"with {usual}", "ms", most)


def time_long_element(path, words):
    """The move that tells it, and the next, which passes the turn."""
    with a_copy_of(path) as story:
        rng = Random(2)
        while story.state.step != "telling":
            make(story, grown.next_move(story, rng))
        seat, told = story.state.stage.narrator, (words * ENTRY_LIMIT)[:ENTRY_LIMIT]
        moves = MoveRequest(seat, "buy:event", {"words": told}), MoveRequest(seat, "done")
        return statistics.mean(milliseconds(partial(make, story, move)) for move in moves)


def mixed_letters(path):
    mixed, plain = (partial(time_long_element, path, said) for said in ("ab سلام ", "ab salam "))
    label = "A move after an element of 20,000 mixed Latin and Arabic letters, before it is drawn"
    return Result(label, *interleaved(mixed, plain, 7), "in plain letters", "ms", 5)


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        usual, long = (grown.with_elements(folder, n * grown.ELEMENTS) for n in (1, 10))
        yield from tenfold("elements", grown.ELEMENTS, usual, long)
        yield mixed_letters(usual)
        usual, long = (grown.with_assets(folder, n * grown.ASSETS) for n in (1, 10))
        yield from tenfold("assets", grown.ASSETS, usual, long)
        usual, long = grown.with_steps(folder, grown.STEPS, 10 * grown.STEPS)
        yield from tenfold("steps", grown.STEPS, usual, long)
        size = long.stat().st_size / 1e6
        yield Result("A story of 5,000 steps and 2,000 entries", size, 50, "the limit", "MB", 1)
