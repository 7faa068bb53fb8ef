"""Make a release's fixtures: `python -m tests.saves.make [FOLDER]`."""

import json
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from coldopen.demo import BOT_NAMES, play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.storage import schema
from coldopen.story.record import Record
from coldopen.story.setup import Setup
from coldopen.story.story import Story
from tests.saves.records import contents, views_text

DRAFT = "An unfinished sent"
_HALF = {"agent-down": 12, "hangover": 45, "dtyb": 19}


def make(folder, games=GAMES):
    """It refuses a folder that exists, since fixtures are never rewritten."""
    folder.mkdir()
    for game in games:
        for how in ("half-played", "finished"):
            with TemporaryDirectory() as scratch:  # so that its backups are left behind
                path = Path(scratch, f"{game}-{how}.coldopen")
                _play(path, GAMES[game], how)
                saved = Path(shutil.copy(path, folder))
            with Record.read(saved) as record:
                told = json.dumps(contents(record), ensure_ascii=False, indent=1) + "\n"
                saved.with_suffix(".json").write_text(told, "utf-8", newline="\n")
                saved.with_suffix(".views").write_text(views_text(record), "utf-8", newline="\n")


def _play(path, game, how):
    """A story with something in every table."""
    setup = Setup(game.id, BOT_NAMES[:3], seed=1, title=f"{game.title}, {how}", keep_out="Spiders")
    rng, half = Random(1), _HALF.get(game.id, 3)
    with Story.create(path, setup) as story:
        play_out(story, rng, half)
        story.rewind(half - 2, fresh=True)
        play_out(story, rng, half)
        story.play(None, "rename", {"seat": "2", "name": "Zoë"})
        story.entries.edit(story.narrate(2, "A typo"), "<b>Q</b> & *東京* שלום 🕵\nA line", None)
        story.entries.delete(story.narrate(1, "A deleted line"))
        story.entries.name_scene(story.entries.open_scene(), "A named scene")
        regret = story.narrate(0, "A regret")
        told = passages(story.journal(None).scenes())
        story.strike(next(passage.text_id for passage in told if passage.entry == regret))
        story.play(None, "rename", {"seat": "0", "name": "Undone"})
        story.undo()
        if how == "finished":
            play_out(story, rng)
        story.entries.save_draft("laptop", DRAFT)


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else f"format-{schema.version()}"
    try:
        make(Path(__file__).parent / name)
    except FileExistsError:
        sys.exit(f"{name} exists already. If it was never released, delete it first.")
