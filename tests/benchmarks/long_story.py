"""A story ten times the usual length, beside a short one."""

import shutil
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from coldopen.bots import random_move
from coldopen.demo import BOT_NAMES
from coldopen.export.document import Choices
from coldopen.export.formats import FORMATS, PAPERS
from coldopen.export.gather import gather
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.exporting.render import render
from tests.benchmarks.measure import Result, interleaved, milliseconds

SHORT, USUAL, LONG = 50, 500, 5000
ENTRIES_TO_A_STEP = 0.4
PASSAGE = "The courier takes the night train, and the briefcase takes another. " * 4


def next_move(story, rng):
    """Any move but closing the objective, and seldom the end of a scene."""
    while True:
        move = random_move(story, rng)
        if move.offer_id != "close" and (move.offer_id != "end_scene" or rng.random() < 0.3):
            return move


def grow(folder):
    """One mission of Don’t Turn Your Back, the game with no fixed length, at each size."""
    rng, copies = Random(1), {}
    with Story.create(folder / "growing.coldopen", Setup("dtyb", BOT_NAMES[:4], seed=1)) as story:
        for steps in (SHORT, USUAL, LONG):
            while story.step < steps:
                move = next_move(story, rng)
                story.play(move.seat, move.offer_id, move.values)
                if (
                    story.file.value("SELECT count(*) FROM entries")
                    < story.step * ENTRIES_TO_A_STEP
                ):
                    story.narrate(story.step % 4, f"{story.step}. {PASSAGE}")
            copies[steps] = shutil.copy(story.path, folder / f"{steps}.coldopen")
    return copies


def time_move(story, rng):
    """With what a window then reads: the table, the offers and the open scene."""
    move = next_move(story, rng)

    def make():
        story.play(move.seat, move.offer_id, move.values)
        story.view(None), story.offers(None), story.journal(None).scenes(last=1)

    return milliseconds(make)


def time_export(path, kind):
    def export():
        with Record.read(path) as record:
            render(gather(record, Choices()), kind, PAPERS["a4"])

    return milliseconds(export)


def run():
    with tempfile.TemporaryDirectory() as folder:
        copies = grow(Path(folder))
        size = copies[LONG].stat().st_size / 1e6
        yield Result("A story of 5,000 steps and 2,000 entries", size, 50, "the limit", "MB", 1)
        for kind in FORMATS.values():
            time_export(copies[SHORT], kind)  # loads the writer
            long, usual = (partial(time_export, copies[steps], kind) for steps in (LONG, USUAL))
            times = interleaved(long, usual, 3)
            yield Result(f"Export 5,000 steps: {kind.title}", *times, "500 steps", "ms", 10)
        with Story.open(copies[LONG]) as long, Story.open(copies[SHORT]) as short:
            moves = (partial(time_move, story, Random(2)) for story in (long, short))
            yield Result("A move at step 5,000", *interleaved(*moves, 200), "at step 50", "ms", 1.5)
