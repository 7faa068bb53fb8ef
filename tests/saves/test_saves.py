"""Stories that each release wrote, which every later one must open whole.

A folder holds one format version's stories. Beside each is what it read as when it was written.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from coldopen import Session
from coldopen.demo import play_out
from coldopen.games import GAMES
from coldopen.journal.scenes import Passage
from coldopen.story.record import Record
from coldopen.story.story import Story
from coldopen_ui.cli import main

RELEASED = 1
HERE = Path(__file__).parent
STORIES = sorted(HERE.glob("*/*.coldopen"))
every_story = pytest.mark.parametrize("saved", STORIES, ids=lambda p: f"{p.parent.name}/{p.stem}")


def contents(record):
    journal = record.journal(None, secrets=True)
    return {
        "title": record.title,
        "players": record.players,
        "steps": record.step,
        "finished": record.finished,
        "journal": [
            [
                scene.title,
                *(
                    f"{i.speaker}: {i.text}" if isinstance(i, Passage) else i.text
                    for i in scene.items
                ),
            ]
            for scene in journal.scenes()
        ],
        "set aside": [passage.text for passage in journal.set_aside()],
    }


@pytest.fixture
def copy(saved, tmp_path):
    return Path(shutil.copy(saved, tmp_path))


@pytest.mark.parametrize("version", range(1, RELEASED + 1))
def test_a_released_format_has_a_finished_and_a_half_played_story_of_each_game(version):
    names = {path.stem for path in STORIES if path.parent.name == f"format-{version}"}
    assert names >= {f"{game}-{how}" for game in GAMES for how in ("finished", "half-played")}


@every_story
def test_it_reads_as_it_did_at_every_step(saved, copy):
    with Record.read(copy) as record:
        assert contents(record) == json.loads(saved.with_suffix(".json").read_bytes())
        assert all(record.view(None, step).cue for step in range(record.step + 1))
    assert main(["export", str(copy), "-o", str(copy.with_suffix(".html"))]) == 0


@every_story
def test_it_can_be_played_to_its_end(saved, copy):
    with Story.open(copy) as story:
        assert story.entries.draft("laptop") == "An unfinished sent"
        play_out(story, Random(1))
    with Session.open(copy) as session:
        assert session.finished
