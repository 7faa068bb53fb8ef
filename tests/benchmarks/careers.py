"""Setup among 500 stories beside 50, and a campaign of 30 missions beside one of 3."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtGui import QPixmapCache

from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.storage import library as storage_library
from coldopen.storage.compression import packed, unpacked
from coldopen.storage.folders import stories_in
from coldopen.story import campaigns
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from coldopen_ui.screens.campaign import CampaignChooser
from coldopen_ui.screens.setup import Group
from tests.benchmarks.measure import Result, interleaved, milliseconds
from tests.benchmarks.window import drain, start_app, wait
from tests.games.dtyb.mission import campaign_in

PLAYERS = ("Tom", "Mara", "Ivo")
WHEN = {"unread": "none read yet", "listed": "from the start screen", "": "again"}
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
            serials = str(json.loads(state)["serial"]), str(number + 1)
            state = state.decode().replace(*serials)
            file.execute("UPDATE story SET summary = replace(summary, ?, ?)", serials)
            file.execute(f"UPDATE steps SET state = ? WHERE {head}", [packed(state)])
            file.execute("UPDATE texts SET passage = passage || ?", [number])
            begun = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)
            file.execute("UPDATE story SET created = ?", [begun.isoformat()])
    return folder, stories


def forget():
    storage_library._described.clear()
    campaigns._known.clear()
    QPixmapCache.clear()


def set_up(app, folder, stories, afresh):
    """The milliseconds until each of the stages."""
    os.environ["COLDOPEN_STORIES"] = str(folder)
    if afresh:
        forget()
    if afresh == "listed":
        app.window.start.story_list.catalogue._listings.clear()
        app.window.go_home()
        while app.window.start.story_list.catalogue.reading:
            wait(2)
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


def read_for_setup(folder):
    """Every career listed, and all that they leave made ready for the next mission."""
    forget()

    def read():
        past = campaigns.Reading(GAMES["dtyb"], stories_in(folder)).finish()
        assert len(past.stories) == len(stories_in(folder))
        chooser._take(past, 0)
        chooser.set_players(dict(enumerate(PLAYERS)))
        assert len(chooser.chosen()[0].record) == len(past.stories)

    chooser = CampaignChooser(GAMES["dtyb"], None)
    return milliseconds(read)


def open_the_page(app, folder):
    os.environ["COLDOPEN_STORIES"] = str(folder)
    stories = app.window.start.story_list
    app.window.go_home()
    while stories.catalogue.reading:
        wait(2)
    forget()

    def until_painted():
        app.window.open_campaign(stories.chosen)
        while app.window.campaign.reading:
            wait(0)
        drain()
        assert len(app.window.campaign.tiles) == len(stories_in(folder))

    return milliseconds(until_painted)


def one_campaign(app, scratch):
    long, short = (campaign_in(scratch / f"{n} missions", n, PLAYERS)[0].parent for n in (30, 3))
    for what, job in (
        ("Reading 30 missions for setup", read_for_setup),
        ("The page of a campaign of 30 missions", partial(open_the_page, app)),
    ):
        job(short)  # imports
        yield Result(
            what, *interleaved(partial(job, long), partial(job, short), 5), "3 missions", "ms", 10
        )


def run():
    app, scratch = start_app(), Path(os.environ["COLDOPEN_STORIES"]).parent
    setup = Setup("dtyb", PLAYERS, seed=3, pack=GAMES["dtyb"].packs[0])
    with Story.create(scratch / "original.coldopen", setup) as story:
        play_out(story, Random(3))
    libraries = [library(scratch / str(size), story.path, size) for size in (500, 50)]
    set_up(app, *libraries[1], afresh="unread")  # imports
    taken = {}
    for _ in range(3):
        for folder, stories in libraries:
            for afresh in WHEN:
                taken.setdefault((afresh, stories), []).append(set_up(app, folder, stories, afresh))
    yield from one_campaign(app, scratch)
    app.quit()
    for afresh, when in WHEN.items():
        for place, stage in enumerate(STAGES):
            many, few = (sorted(run[place] for run in taken[afresh, n])[1] for n in (500, 50))
            yield Result(
                f"Setup with 500 stories, {when}: {stage}", many, few, "50 stories", "ms", 2
            )
