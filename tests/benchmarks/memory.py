"""Resident memory at a table, in one window of 1920x1080."""

import time
from functools import partial

from coldopen.games import GAMES
from tests.benchmarks.measure import Result, interleaved
from tests.benchmarks.programs import KPAT, OURS, desktop, resident_megabytes
from tests.benchmarks.tables import half_played
from tests.speech.processes import jobs_of

PAIRS = 3
SECONDS_TO_SETTLE = 4


def at_a_table(desk, title, *command):
    with desk.start(*command) as program:
        window = desk.screen.window(program, title)
        desk.screen.xdotool("windowmove", window, 0, 0, "windowsize", window, 1920, 1080)
        time.sleep(SECONDS_TO_SETTLE)
        assert "1920x1080" in desk.screen.xdotool("getwindowgeometry", window)
        return sum(map(resident_megabytes, [program.pid, *jobs_of(program.pid)]))


def run():
    with desktop() as desk:
        stories = [half_played(desk.stories, game) for game in GAMES]
        kpat = partial(at_a_table, desk, "Klondike", KPAT, "--gametype", "klondike")

        def heaviest(command):
            return max(at_a_table(desk, story.stem, *command, story) for story in stories)

        for how, command in OURS.items():
            figures = interleaved(partial(heaviest, command), kpat, PAIRS)
            yield Result(f"Memory at the heaviest table, {how}", *figures, "KPat", "MB", 0.53)
