"""How soon the settled table reaches a television, beside how soon it reaches a cabled display.

Two windows play the same story, move for move. One has a 1080p display window. The other has a
television, which is the real page in Chromium on loopback.
"""

import statistics
import time
from random import Random

from PySide6.QtCore import QEventLoop

from coldopen.bots import sensible_move
from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from coldopen_ui.shell.window import MainWindow
from coldopen_ui.system.settings import Settings
from tests.benchmarks.measure import Result
from tests.benchmarks.tables import new_story
from tests.benchmarks.window import HD, drain, show, start_qt, wait
from tests.remote.browser import Chromium
from tests.remote.television import Television

MOVES = 40
# When each picture was on the canvas, by the clock that Python reads too. The page names it in its
# next message. Chromium puts off decoding and drawing until a pixel is wanted, so one is read.
ARRIVALS = """{
    window.arrivals = {};
    const write = JSON.stringify;
    JSON.stringify = (message, ...more) => {
        if (message?.type === "watch") {
            document.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
            arrivals[message.seen] ??= Date.now();
        }
        return write(message, ...more);
    };
}"""
ARRIVAL = """async (id) => {
    while (!arrivals[id]) await new Promise((resolve) => setTimeout(resolve, 20));
    return arrivals[id];
}"""


def laptop(place):
    window = MainWindow(Settings())
    window.settings.set(titles=False)
    show(window, (1600, 900))
    window.move(*place)
    return window


def play_until_still(window, display, move):
    started = time.time()
    window.controller.service.play(move.seat, move.offer_id, move.values)
    moved = display.table.pieces.moving
    if moved:
        loop = QEventLoop()
        display.table.pieces.rested.connect(loop.quit)
        loop.exec()
        display.table.pieces.rested.disconnect(loop.quit)
    return started, moved


class Rooms:
    def __init__(self):
        self.cabled, self.wireless = laptop((0, 0)), laptop((0, 1100))
        self.cabled.projector().switch(True)
        show(self.cabled.display.window, HD)
        self.cabled.display.window.move(1900, 0)
        self.chromium, phones = Chromium(), self.wireless.phones()
        phones.start("127.0.0.1:0")
        self.televisions = phones.room.televisions
        self.chromium.run(lambda: self._join(phones.address.port, phones.room.code.text))
        self.televisions.approve(self.televisions.requests[0])

    def _join(self, port, code):
        self.television = Television(self.chromium.browser, HD)
        self.television.page.add_init_script(ARRIVALS)
        self.television.open(port)
        self.television.type(code)
        self.television.page.get_by_role("heading", name="Television").wait_for()

    def by_cable(self, move):
        started, moved = play_until_still(self.cabled, self.cabled.display.window, move)
        drain()
        taken = time.time() - started
        wait(100)
        return taken * 1000, moved

    def to_the_television(self, move):
        """None if the move changed no pixel."""
        before = self.televisions._picture.id
        started, _ = play_until_still(self.wireless, self.wireless.display.unseen, move)
        wait(300)
        settled = self.televisions._picture.id
        arrived = self.chromium.run(lambda: self.television.page.evaluate(ARRIVAL, settled))
        return None if settled == before else arrived - started * 1000

    def timings(self, game, seed, motion):
        for window in (self.cabled, self.wireless):
            window.settings.set(reduced_motion=not motion)
            with new_story(stories_folder(), game, seed=seed) as story:
                path = story.path
            window.open_story(path)
        self.wireless.phones().invite(False)
        wait(500)
        story, rng = self.cabled.controller.story, Random(seed)
        while move := sensible_move(story, [*story.state.seats, None], rng):
            (baseline, moved), ours = self.by_cable(move), self.to_the_television(move)
            if ours and moved == motion:
                yield ours, baseline

    def close(self):
        self.chromium.close()
        self.cabled.close()
        self.wireless.close()


def run(only=None):
    """`television:still` runs the rows with motion off alone."""
    start_qt()
    rooms = Rooms()
    for motion in (False,) if only == "still" else (True, False):
        which = "pieces move" if motion else "motion off"
        for game in GAMES.values():
            stories = (rooms.timings(game.id, seed, motion) for seed in range(1, MOVES))
            each = (pair for story in stories for pair in story)
            pairs = [pair for _, pair in zip(range(MOVES // (1 + motion)), each, strict=False)]
            medians = map(statistics.median, zip(*pairs, strict=True))
            what = f"The settled table reaches a television: {game.title}, {which}"
            yield Result(what, *medians, "a cabled display", "ms", 2)
    rooms.close()
