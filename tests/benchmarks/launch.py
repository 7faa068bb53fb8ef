"""From starting a program until its first frame is in the X server's own pixels."""

import sys
import time
from functools import partial

from coldopen.demo import play_demo
from coldopen.games import GAMES
from coldopen_ui.widgets.theme import GOLD
from tests.benchmarks.measure import Result, interleaved
from tests.benchmarks.programs import KPAT, OURS, desktop
from tests.packaging.xserver import until

PAIRS = 15
BARE = """
from PySide6.QtWidgets import QApplication, QLabel

app = QApplication([])
window = QLabel("Hello")
window.resize(1600, 920)
window.show()
app.exec()
"""
BARE_WINDOW = [sys.executable, "-c", BARE]
RIVALS = {"a bare PySide6 window": (BARE_WINDOW, 1.5), "KPat": ([KPAT], 0.8)}


def first_frame(desk, command):
    with desk.start(*command):
        started = time.perf_counter()
        until(desk.screen.painted, f"{command[0]} to paint", every=0.002)
        return (time.perf_counter() - started) * 1000


def check_the_first_frame_is_the_start_screen(desk, command):
    with desk.start(*command):
        until(desk.screen.painted, "Cold Open to paint", every=0.002)
        time.sleep(0.01)  # for the server to copy the rest of that frame
        assert desk.screen.count(GOLD) > 3 * 3000, "Its three Play buttons are not there."


def run():
    with desktop() as desk:
        for game in GAMES:
            play_demo(desk.stories / f"{game}.coldopen", game, None, 1)
        for command in (*OURS.values(), *(command for command, _ in RIVALS.values())):
            first_frame(desk, command)  # the first start fills caches
        for how, command in OURS.items():
            check_the_first_frame_is_the_start_screen(desk, command)
            for name, (rival, most) in RIVALS.items():
                times = (partial(first_frame, desk, each) for each in (command, rival))
                yield Result(f"Launch, {how}", *interleaved(*times, PAIRS), name, "ms", most)
