"""The room that mechanics take in a PDF, beside the room that the story takes."""

import tempfile
from pathlib import Path

from coldopen.demo import play_demo
from coldopen.games import GAMES
from coldopen.story.record import Record
from tests.benchmarks.measure import Result
from tests.export.room import room

PLAYERS, SEEDS = 4, range(1, 6)


def run():
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES.values():
            rooms = []
            for seed in SEEDS:
                path = Path(folder, f"{game.id} {seed}.coldopen")
                play_demo(path, game.id, PLAYERS, seed)
                with Record.read(path) as story:
                    rooms.append(room(story))
            mechanics, told = (sum(each) / len(SEEDS) for each in zip(*rooms, strict=True))
            yield Result(f"Mechanics in a PDF: {game.title}", mechanics, told, "story", "pages", 1)
