"""The real window's sound, recorded from a virtual loudspeaker."""

import os
import statistics
import subprocess
from contextlib import closing
from random import Random
from unittest.mock import patch

import numpy as np

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.storage.library import stories_folder
from coldopen_ui.shell.sounds import Sounds
from coldopen_ui.table.motion import FLIP
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import start_app, wait
from tests.service.stories import play_until
from tests.speech.recordings import RATE, onsets, pcm
from tests.speech.room import virtual_room

MOVES = 25
PLAIN = "a stream that is already open"


def lag(tape, job):
    """Milliseconds, by the recording's own clock."""
    start = len(tape())
    job()
    wait(2500)
    return onsets(tape()[start:])[0] * 1000


def plain_lag(tape):
    form = ["--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
    with subprocess.Popen(["pacat", *form], stdin=subprocess.PIPE, bufsize=0) as player:
        wait(500)
        beep = pcm(0.3 * np.sin(np.arange(RATE // 4) / 3))
        return statistics.median(lag(tape, lambda: player.stdin.write(beep)) for _ in range(5))


def move(app, rng):
    chosen = sensible_move(app.story, [*app.story.state.seats, None], rng)
    app.window.controller.service.play(chosen.seat, chosen.offer_id, chosen.values)


def widow(app, tape, plain):
    story = new_story(stories_folder(), "agent-down")
    play_until(story, "turn")
    app.open(story)
    wait(1500)
    late = []
    for _ in range(5):
        move(app, Random(1))
        late.append(lag(tape, lambda: None) - FLIP / 2)
    assert min(late) > 0, "It was heard before the card had turned."
    what = "From a Widow card’s turning to its sound, at worst"
    return Result(what, max(late), plain, PLAIN, "ms", 2)


def loudest(app, tape, game):
    app.open(new_story(stories_folder(), game.id, players=game.players[-1]))
    start, rng = len(tape()), Random(1)
    for _ in range(MOVES):
        if not app.story.finished:
            move(app, rng)
        while app.window.controller.moving:
            wait(10)
    peak = np.abs(tape()[start:]).max() * 100
    assert peak > 10, "Nothing was heard."
    return Result(f"The peak of {game.title}, at full volume", peak, 100, "full scale", "%", 0.9)


def theme(app, tape, plain):
    app.open(new_story(stories_folder(), "agent-down"))
    start = len(tape())
    app.window.projector().switch(True)
    wait(13_000)
    peak = np.abs(tape()[start:]).max() * 100
    yield Result("The peak of the theme, at full volume", peak, 100, "full scale", "%", 0.9)
    app.window.projector().switch(True)
    wait(3000)
    start = len(tape())
    app.window.controller.service.pause()
    wait(1500)
    last = np.flatnonzero(np.abs(tape()[start:]) > 0.001)[-1] * 1000 / RATE
    yield Result("From a pause to silence", last, plain, PLAIN, "ms", 2)


def run():
    with virtual_room() as room, patch.dict(os.environ, room.variables), room.taping() as tape:
        app = start_app()
        app.settings.set(volume=100)
        with closing(Sounds(app.window)):
            plain = plain_lag(tape)
            yield widow(app, tape, plain)
            yield from (loudest(app, tape, game) for game in GAMES.values())
            yield from theme(app, tape, plain)
        app.quit()
