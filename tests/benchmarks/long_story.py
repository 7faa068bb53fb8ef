"""A story ten times the usual length, beside a short one."""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

from coldopen.bots import random_move
from coldopen.demo import BOT_NAMES
from coldopen.export.formats import FORMATS
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.benchmarks.measure import Result, interleaved, milliseconds

SHORT, USUAL, LONG = 50, 500, 5000
ENTRIES_TO_A_STEP = 0.4
PASSAGE = "The courier takes the night train, and the briefcase takes another. " * 4
# Length is what is measured, so the mission never ends and the table stops growing.
NEVER = {"close", "escalate", "enter", "promote", "brood"}


def next_move(story, rng):
    def allowed(offer):
        crowds = offer.kind == "aside" or offer.id == "recruit"
        return offer.id.split(":")[0] not in NEVER and not (crowds and story.step >= SHORT)

    def offers(who):
        return list(filter(allowed, story.offers(who)))

    table = SimpleNamespace(players=story.players, preview=story.preview, offers=offers)
    return random_move(table, rng)


def grow(folder):
    """One mission of Don’t Turn Your Back, the game with no fixed length, at each size."""
    rng, copies = Random(1), {}
    with Story.create(folder / "growing.coldopen", Setup("dtyb", BOT_NAMES[:3], seed=1)) as story:
        for steps in (SHORT, USUAL, LONG):
            while story.step < steps:
                move = next_move(story, rng)
                story.play(move.seat, move.offer_id, move.values)
                if (
                    story.file.value("SELECT count(*) FROM entries")
                    < story.step * ENTRIES_TO_A_STEP
                ):
                    story.narrate(story.step % 3, f"{story.step}. {PASSAGE}")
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
    """The whole command, as somebody would wait for it."""
    command = [sys.executable, "-m", "coldopen_ui", "export", path, "-o", f"{path}{kind.suffix}"]
    return milliseconds(partial(subprocess.run, command, check=True))


def run():
    with tempfile.TemporaryDirectory() as folder:
        copies = grow(Path(folder))
        size = copies[LONG].stat().st_size / 1e6
        yield Result("A story of 5,000 steps and 2,000 entries", size, 50, "the limit", "MB", 1)
        for kind in FORMATS.values():
            long, usual = (partial(time_export, copies[steps], kind) for steps in (LONG, USUAL))
            times = interleaved(long, usual, 3)
            yield Result(f"Export 5,000 steps: {kind.title}", *times, "500 steps", "ms", 10)
        with Story.open(copies[LONG]) as long, Story.open(copies[SHORT]) as short:
            moves = (partial(time_move, story, Random(2)) for story in (long, short))
            yield Result("A move at step 5,000", *interleaved(*moves, 200), "at step 50", "ms", 1.5)
