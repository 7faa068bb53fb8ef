"""Setup of a mission with 500 stories in the library, beside the same with 50."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.storage.compression import packed, unpacked
from coldopen.story import campaigns
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.screens.setup import Group
from tests.benchmarks.measure import Result
from tests.benchmarks.window import drain, start_app, wait

PLAYERS = ("Tom", "Mara", "Ivo")
STAGES = (
    "on the screen",
    "each player’s agent chosen",
    "every career listed",
)


def library(folder, original, stories):
    """Copies of one whole mission, each made a story of its own with its own agents."""
    folder.mkdir()
    for number in range(stories):
        copy = shutil.copy(original, folder / f"{number}.coldopen")
        with closing(sqlite3.connect(copy)) as file, file:
            file.execute("PRAGMA synchronous = OFF")
            head = "id = (SELECT head FROM story)"
            state = unpacked(file.execute(f"SELECT state FROM steps WHERE {head}").fetchone()[0])
            state = state.decode().replace(str(json.loads(state)["serial"]), str(number + 1))
            file.execute(f"UPDATE steps SET state = ? WHERE {head}", [packed(state)])
            file.execute("UPDATE texts SET passage = passage || ?", [number])
            begun = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)
            file.execute("UPDATE story SET created = ?", [begun.isoformat()])
    return folder, stories


def set_up(app, folder, stories, afresh):
    """The milliseconds until each of the stages."""
    os.environ["COLDOPEN_STORIES"] = str(folder)
    if afresh:
        campaigns._known.clear()
        campaigns._merged.clear()
    (folder / f"{stories - 1}.coldopen").touch()  # as though it had just been played
    started = time.perf_counter()
    app.window.set_up("dtyb", Group(PLAYERS))
    drain()
    chooser, times = app.window.setup.campaign, [time.perf_counter()]
    for reached in (lambda: chooser.seats[2].box.currentIndex() > 0, lambda: not chooser.reading):
        while not reached():
            wait(2)
        times.append(time.perf_counter())
    assert chooser.seats[1].box.count() > stories
    return [(moment - started) * 1000 for moment in times]


def run():
    app, scratch = start_app(), Path(os.environ["COLDOPEN_STORIES"]).parent
    setup = Setup("dtyb", PLAYERS, seed=3, pack=GAMES["dtyb"].packs[0])
    with Story.create(scratch / "original.coldopen", setup) as story:
        play_out(story, Random(3))
    libraries = [library(scratch / str(size), story.path, size) for size in (500, 50)]
    set_up(app, *libraries[1], afresh=True)  # imports
    taken = {}
    for _ in range(3):
        for folder, stories in libraries:
            for afresh in (True, False):
                taken.setdefault((afresh, stories), []).append(set_up(app, folder, stories, afresh))
    app.quit()
    for afresh, when in ((True, "first since launch"), (False, "again")):
        for place, stage in enumerate(STAGES):
            many, few = (sorted(run[place] for run in taken[afresh, n])[1] for n in (500, 50))
            yield Result(
                f"Setup with 500 stories, {when}: {stage}", many, few, "50 stories", "ms", 2
            )
