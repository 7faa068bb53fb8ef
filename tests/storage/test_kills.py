"""`pytest tests/storage/test_kills.py --thorough -s` kills the process 200 times."""

import json
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from coldopen.games import GAMES
from coldopen.journal.scenes import passages
from coldopen.storage import backups
from coldopen.storage.filesystem import journal_of
from coldopen.story.record import Record
from coldopen.story.story import Story

KILLS_TO_A_STORY = 2


def play_until_killed(path, rng):
    command = [
        sys.executable,
        Path(__file__).with_name("victim.py"),
        path,
        str(rng.getrandbits(32)),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as victim:
        lines = [victim.stdout.readline() for _ in range(rng.randint(1, 8))]
        with suppress(subprocess.TimeoutExpired):
            victim.wait(rng.uniform(0, 0.06))  # to a moment that has no tie to any write
        assert victim.poll() is None
        victim.kill()
        lines += victim.stdout.readlines()
    assert victim.returncode == (1 if sys.platform == "win32" else -signal.SIGKILL)
    return list(map(json.loads, lines))


def check(path, acknowledged):
    with Story.open(path) as story:  # so the lock died with its process
        told = {p.text.split(" and")[0] for p in passages(story.journal(None).scenes())}
        assert told >= {change["entry"] for change in acknowledged if "entry" in change}
        for change in acknowledged:
            if "step" in change:
                assert story.view(None, change["step"]).cue == change["stage"]
    for backup in backups.backups_of(path):
        Record.read(backup).close()


def test_no_acknowledged_move_or_entry_is_lost_to_a_kill(new_story, thorough):
    rng, kills, in_mid_write, changes = Random(5), 200 if thorough else 5, 0, 0
    for kill in range(kills):
        if kill % KILLS_TO_A_STORY == 0:
            game = list(GAMES)[kill // KILLS_TO_A_STORY % len(GAMES)]
            with new_story(game, seed=kill) as story:
                acknowledged = []
        acknowledged += (latest := play_until_killed(story.path, rng))
        changes += len(latest)
        in_mid_write += journal_of(story.path).exists()
        check(story.path, acknowledged)
    print(f"\n{kills} kills, {in_mid_write} in mid-write: all {changes} acknowledged changes kept")


def test_a_commit_waits_for_its_journal_to_be_gone_from_the_disk(new_story):
    """Or a power cut brings the journal back, which takes the last move with it."""
    ((level,),) = new_story("agent-down").file._disk.rows("PRAGMA synchronous")
    assert level == 3  # EXTRA
