"""The real window's sound at a virtual loudspeaker, beside a plain player of the same sounds."""

import os
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from random import Random
from time import monotonic
from unittest.mock import patch

import numpy as np
import soundfile

import coldopen_resources
from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.speech.mixer import RATE
from coldopen.storage.folders import stories_folder
from coldopen_ui.shell.sounds import Sounds
from coldopen_ui.table.motion import FLIP
from tests.benchmarks.ear import listening
from tests.benchmarks.measure import Result, interleaved
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import start_app, wait
from tests.service.stories import play_until
from tests.speech.recordings import pcm
from tests.speech.room import virtual_room

MOVES, CARDS, PAUSES = 25, 10, 5
INTO_THE_THEME = 1500  # milliseconds
PLAYER = ["pacat", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
PLAIN = "a plain player"


def samples(*names):
    """These sounds, played together."""
    files = (coldopen_resources.FOLDER / "sounds" / f"{name}-0.flac" for name in names)
    sounds, rates = zip(*map(soundfile.read, files), strict=True)
    assert set(rates) == {RATE}
    together = np.zeros(max(map(len, sounds)))
    for sound in sounds:
        together[: len(sound)] += sound
    return pcm(together)


@contextmanager
def plain_player():
    """Already running and connected, as ours is."""
    with subprocess.Popen(PLAYER, stdin=subprocess.PIPE, bufsize=0, pipesize=2**20) as player:
        wait(300)
        yield player
        player.kill()


def until_sound(ear, start):
    """`start` makes a sound, and gives the moment at which that is due."""
    asked = monotonic()
    assert not ear.heard_since(asked - 0.1), "Something else is sounding."
    due = start()
    wait(FLIP + 300)
    late = ear.heard_since(asked)[0] - due
    assert late > 0, "It was heard too soon."
    while ear.heard_since(monotonic() - 0.3):
        wait(100)
    return late * 1000


def until_silence(ear, stop):
    wait(INTO_THE_THEME)
    asked = monotonic()
    stop()
    wait(600)
    heard = ear.heard_since(asked - 0.1)
    assert heard[0] < asked, "Nothing was playing."
    silent = next(when for when, _ in ear.blocks() if when > max(asked, heard[-1]))
    return (silent - asked) * 1000


def move(app, rng):
    chosen = sensible_move(app.story, [*app.story.state.seats, None], rng)
    app.window.controller.service.play(chosen.seat, chosen.offer_id, chosen.values)


def widow(app, ear):
    def turnings():
        while True:
            story = new_story(stories_folder(), "agent-down")
            play_until(story, "turn")
            app.open(story)
            app.screen.table.presented.connect(lambda *_: begun.append(monotonic()))
            wait(1500)
            yield from (until_sound(ear, turn) for _ in range(5))

    def turn():
        begun.clear()
        move(app, Random(1))
        return begun[0] + FLIP / 2000  # when the card is edge on

    def plainly():
        def write():
            due = monotonic()
            player.stdin.write(sound)
            return due

        with plain_player() as player:
            return until_sound(ear, write)

    begun, sound = [], samples("flip", "widow")
    figures = interleaved(partial(next, turnings()), plainly, CARDS)
    return Result("From a Widow card’s turning to its sound", *figures, PLAIN, "ms", 2)


def start_the_theme(app):
    app.open(new_story(stories_folder(), "agent-down"))
    wait(1000)
    app.window.projector().switch(True)


def pause(app, ear):
    def ours():
        start_the_theme(app)
        taken = until_silence(ear, app.window.controller.service.pause)
        app.window.projector().switch(False)
        return taken

    def plainly():
        with plain_player() as player:
            player.stdin.write(samples("theme"))
            return until_silence(ear, player.kill)

    figures = interleaved(ours, plainly, PAUSES)
    return Result("From a pause to silence", *figures, f"{PLAIN}, cut off", "ms", 2)


def peak(what, ear, since):
    highest = ear.peak_since(since) * 100
    assert highest > 10, "Nothing was heard."
    return Result(f"The peak of {what}, at full volume", highest, 100, "full scale", "%", 0.9)


def loudest(app, ear, game):
    app.open(new_story(stories_folder(), game.id, players=game.players[-1]))
    since, rng = monotonic(), Random(1)
    for _ in range(MOVES):
        if not app.story.finished:
            move(app, rng)
        while app.window.controller.moving:
            wait(10)
    return peak(game.title, ear, since)


def theme(app, ear):
    since = monotonic()
    start_the_theme(app)
    wait(13_000)
    return peak("the theme", ear, since)


def run(*parts):
    """`sound:timing` and `sound:peaks` run one half."""
    with virtual_room() as room, patch.dict(os.environ, room.variables), listening() as ear:
        app = start_app()
        app.settings.set(volume=100)
        with closing(Sounds(app.window)):
            if "peaks" not in parts:
                yield widow(app, ear)
                yield pause(app, ear)
            if "timing" not in parts:
                yield from (loudest(app, ear, game) for game in GAMES.values())
                yield theme(app, ear)
        app.quit()
