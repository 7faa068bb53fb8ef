"""Talk among people whose voices are known, for measuring who is taken to have said what."""

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from tests.speech.recordings import RATE, silence

ENROLMENT, LEAST_ENROLMENT, TABLE = 4, 1.5, 5
TURNS, GAP, WORD = (3, 2, 5, 1, 4, 2.5, 6), 0.4, 0.3


@dataclass
class Talk:
    sound: np.ndarray
    words: list
    """The start, end and speaker of each."""
    voices: dict
    """The sound that each person enrols with. None of it is in the talk."""

    def turns(self, least):
        """Runs of words that last so long, whoever says them and whoever talks over them."""
        for who in sorted({word[2] for word in self.words}):
            runs = []
            for word in (word for word in self.words if word[2] == who):
                if not runs or word[0] - runs[-1][-1][1] > 0.35:
                    runs.append([])
                runs[-1].append(word)
            yield from (run for run in runs if run[-1][1] - run[0][0] >= least - 0.01)

    def has_the_floor(self, run):
        """Nobody talks over at least half of its words."""
        return 2 * sum(alone(word, self.words) for word in run) >= len(run)


def alone(word, words):
    return not any(
        o[2] != word[2] and o[0] < word[1] - 0.01 and word[0] < o[1] - 0.01 for o in words
    )


def read(path):
    sound, rate = soundfile.read(path, dtype="float32")
    assert rate == RATE, path
    return sound


def meeting(path, change):
    """A person's first seconds of talking alone are cut out, to enrol them. Some have too few."""
    sound = change(read(path))
    words = [word[:3] for word in json.loads(Path(path).with_suffix(".json").read_text("utf-8"))]
    kept, voices = np.ones(len(sound), bool), {}

    for who in sorted({word[2] for word in words}):
        taken = np.zeros(len(sound), bool)
        for start, end, _ in (word for word in words if word[2] == who and alone(word, words)):
            if taken.sum() < ENROLMENT * RATE:
                taken[int(start * RATE) : int(end * RATE)] = True
        if taken.sum() >= LEAST_ENROLMENT * RATE:
            voices[who], kept = sound[taken], kept & ~taken
    now = np.append(np.cumsum(kept), kept.sum()) / RATE

    def at(seconds):
        return min(int(seconds * RATE), len(sound) - 1)

    left = [(now[at(a)], now[at(b)], who) for a, b, who in words if kept[at((a + b) / 2)]]
    return Talk(sound[kept], left, voices)


def meetings(paths, change):
    """Each table is filled up to five with people from the other meetings, who say nothing."""
    talks = [meeting(path, lambda sound, n=n: change(sound, n)) for n, path in enumerate(paths)]
    everyone = [item for talk in talks for item in talk.voices.items()]
    for place, talk in enumerate(talks):
        present = {word[2] for word in talk.words}
        for who, sound in everyone[place:] + everyone[:place]:
            if len(present | talk.voices.keys()) < TABLE and who not in present:
                talk.voices.setdefault(who, sound)
    return talks


def by_turns(voices, change, gap=GAP, enrolment=6, seed=0):
    """Turns of 1 to 6 s in a shuffled order. Moments stand in for the untimed words."""
    rng, used = np.random.default_rng(seed), dict.fromkeys(voices, enrolment * RATE)
    parts, words, last = [], [], None
    for seconds in TURNS * 20:
        length, at = int(seconds * RATE), sum(map(len, parts)) / RATE
        able = [who for who in voices if who != last and used[who] + length <= len(voices[who])]
        if able:
            last = able[rng.integers(len(able))]
            parts += [voices[last][used[last] :][:length], silence(gap)]
            used[last] += length
            edges = at + np.linspace(0, seconds, round(seconds / WORD) + 1)
            words += [(a, b, last) for a, b in pairwise(edges)]
    enrolled = {who: change(sound[: enrolment * RATE], seed) for who, sound in voices.items()}
    return Talk(change(np.concatenate(parts), seed), words, enrolled)
