"""Plays on in a story until it is killed, printing each change once it has been acknowledged."""

import json
import os
import sys
from pathlib import Path
from random import Random

from coldopen import Session
from coldopen.bots import random_move
from coldopen.storage import file


def acknowledge(**what):
    os.write(1, json.dumps(what).encode() + b"\n")  # one write, so never half a line


def main(path, seed):
    file._SECONDS_BETWEEN_BACKUPS = 0.02  # so that kills land in backups too
    rng, session = Random(seed), Session.open(path)
    while True:
        if session.finished or rng.random() < 0.5:
            words = f"Entry {rng.random()}"
            session.narrate(0, words + " and so on" * rng.choice((0, 5, 900)))
            acknowledge(entry=words)
        else:
            move = random_move(session, rng)
            session.play(move.seat, move.offer_id, move.values)
            acknowledge(step=session.step, stage=session.view(None).cue)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
