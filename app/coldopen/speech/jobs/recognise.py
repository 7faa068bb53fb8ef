"""Load Whisper, and then answer each clip with its words."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from coldopen.speech.cleaning import repeats, without_ums
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.weights import Floats, Weights
from coldopen.speech.jobs.whisper import Whisper
from coldopen.speech.languages import AUTO, IN_WHISPERS_ORDER
from coldopen.speech.sound import FRAME_BYTES, RATE

MANNER = " Um, so I, I think that, uh, it's, it's sort of a, a long story."
"""Whisper goes on in its prompt's style. After a tidy list alone it edits, and drops real words."""
_MOST_THREADS = 4
_LEVEL, _FAINTEST = 10 ** (-20 / 20), 10 ** (-70 / 20)  # of full scale
_MULTILINGUAL, _TIMES = 51_865, 1501
"""The tokens that such a model has at least, and how many of the last stand for times."""
_PIECE = re.compile(r"'(?:[stmd]|re|ve|ll)| ?[^\W\d_]+| ?\d+| ?(?:[^\s\w]|_)+")
_TOKENS_A_SECOND = 32  # some scripts take three for a letter
_LONGEST_LOOP, _LEAST_LOOPED = 24, 16
_SHORTEST_HALVED = 8 * RATE
_NEW_LANGUAGE = 0.001
"""The chance, before it is heard, that a clip is in a language that no earlier one was."""


def run(parent: Parent, model: str) -> None:
    _give_way()
    transcriber = Transcriber(Weights(Path(model)))
    # A model that cannot work fails here, and no clip gets the blame.
    transcriber.network.decoder(transcriber.network.encode(np.zeros(1, np.float32)))([0])
    parent.send({"loaded": True})
    while True:
        asked, sound = parent.receive()
        text, sureness = transcriber.hear(levelled(sound), **asked)
        parent.send({"text": text, "sureness": sureness})


class Transcriber:
    def __init__(self, weights: Weights) -> None:
        self.network, self._sizes = Whisper(weights, threads()), weights.sizes
        self._multilingual = self._sizes.vocabulary >= _MULTILINGUAL
        self._end = 50_256 + self._multilingual
        self._untimed = self._sizes.vocabulary - _TIMES - 1
        self.vocabulary = Vocabulary(weights.tokens[: self._end])
        self._seconds_in = np.zeros(len(IN_WHISPERS_ORDER))
        """How much of each language it has guessed."""

    def hear(
        self, samples: Floats, names: Sequence[str], language: str, prompted: bool = True
    ) -> tuple[str, float]:
        """Its text, and the chance that it gave to a typical token of that."""
        heard, start = self.network.encode(samples), [self._end + 1]
        if self._multilingual:
            if language == AUTO:
                language = self._guess(self.network.decoder(heard)(start), len(samples) / RATE)
            start += [self._end + 2 + IN_WHISPERS_ORDER.index(language), self._untimed - 4]
        english = language == "en" or not self._multilingual
        manner = self.vocabulary.encode(MANNER * english)
        room = self._sizes.text_places // 2 - 1 - len(manner)
        if prompted and (prompt := self.vocabulary.prompt(names, room) + manner):
            start = [self._untimed - 2, *prompt, *start]
        start.append(self._untimed)
        room = self._sizes.text_places - len(start)
        most = min(room, _TOKENS_A_SECOND * (len(samples) // RATE + 1))
        tokens, sureness = self._tokens(heard, start, most)
        if repeats(self.vocabulary.text(tokens)):  # which is how the thin padding fails
            del heard  # up to 100 MB
            heard = self.network.encode(samples, all_padding=True)
            tokens, sureness = self._tokens(heard, start, most)
        if len(tokens) == room and len(samples) >= _SHORTEST_HALVED:  # or its end would be lost
            one, other = (self.hear(half, names, language, prompted) for half in _halves(samples))
            return f"{one[0]} {other[0]}", min(one[1], other[1])
        text = self.vocabulary.text(tokens)
        return without_ums(text) if english else text, sureness

    def _tokens(self, heard: list[Floats], start: list[int], most: int) -> tuple[list[int], float]:
        after, tokens, doubts = self.network.decoder(heard), list[int](), dict[int, float]()
        while len(tokens) < most:
            scores = after(tokens[-1:] or start)[: self._end + 1]
            scores[looping(tokens) if tokens else [self._end, self.vocabulary.space]] = -1e9
            token = int(scores.argmax())
            # Each counts once, since it is sure of whatever it says again.
            doubts.setdefault(token, np.log(np.exp(scores - scores[token]).sum()))
            if token == self._end:
                break
            tokens.append(token)
        return tokens, float(np.exp(-np.mean([*doubts.values()])))

    def _guess(self, scores: Floats, seconds: float) -> str:
        """A few words could be in many languages, so those that came before count too."""
        shares = self._seconds_in / max(self._seconds_in.sum(), 5)
        odds = scores[self._end + 2 :][: len(shares)] + np.log(shares + _NEW_LANGUAGE)
        self._seconds_in[best := int(odds.argmax())] += seconds
        return IN_WHISPERS_ORDER[best]


class Vocabulary:
    def __init__(self, tokens: Sequence[bytes]) -> None:
        self._tokens, self._numbers = tokens, {token: n for n, token in enumerate(tokens)}
        self.space = self._numbers[b" "]

    def text(self, tokens: Sequence[int]) -> str:
        return b"".join(self._tokens[token] for token in tokens).decode(errors="ignore")

    def encode(self, text: str) -> list[int]:
        """By byte pairs: the pair that makes the earliest token is joined first."""
        numbers, tokens = self._numbers, list[int]()
        for piece in _PIECE.findall(text):
            parts = [bytes([byte]) for byte in piece.encode()]
            while pairs := [
                (numbers[pair], at)
                for at, pair in enumerate(map(bytes.__add__, parts, parts[1:]))
                if pair in numbers
            ]:
                number, at = min(pairs)
                parts[at : at + 2] = [self._tokens[number]]
            tokens += (numbers[part] for part in parts)
        return tokens

    def prompt(self, names: Sequence[str], room: int) -> list[int]:
        """Text that it takes to have come just before, and whose spellings it then follows."""
        plain = ("".join(c if c.isprintable() else " " for c in name).split() for name in names)
        tokens, comma = list[int](), self.encode(",")
        for name in filter(None, dict.fromkeys(map(" ".join, plain))):
            if len(tokens) + len(more := self.encode(f" {name}") + comma) <= room:
                tokens += more
        return tokens and tokens[:-1] + self.encode(".")


def looping(tokens: Sequence[int]) -> list[int]:
    """The tokens that would go round again, where it has said the same three times or more."""
    return [
        tokens[-size]
        for size in range(1, _LONGEST_LOOP + 1)
        if len(tokens) >= (run := max(3 * size, _LEAST_LOOPED))
        and tokens[-run:-size] == tokens[size - run :]
    ]


def levelled(sound: bytes) -> Floats:
    """It gets more of a quiet voice wrong, so a clip is raised, by its loudest tenth."""
    samples = np.frombuffer(sound, "<i2").astype(np.float32)
    samples /= 32768
    if count := len(powers := np.sort(_powers(samples))):
        loudness = max(float(powers[-count // 10 :].mean()) ** 0.5, _FAINTEST)
        if loudness < _LEVEL:
            samples[:] = (samples - samples.mean()) * (_LEVEL / loudness)
    return samples


def _powers(samples: Floats, size: int = FRAME_BYTES // 2) -> Floats:
    powers: Floats = samples[: len(samples) // size * size].reshape(-1, size).var(axis=1)
    return powers


def _halves(samples: Floats) -> tuple[Floats, Floats]:
    """Cut at the quietest moment of its middle third."""
    third, size = len(samples) // 3, RATE // 8
    cut = third + size * int(_powers(samples[third:-third], size).argmin()) + size // 2
    return samples[:cut], samples[cut:]


def _give_way() -> None:
    """It keeps its share of the processor, since at a low priority any busy program starves it.

    As a batch job it does not interrupt the window. Other systems favour that by themselves.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def threads() -> int:
    """One core is left for the window and the microphone."""
    with suppress(KeyError, ValueError):
        return max(1, int(os.environ["COLDOPEN_SPEECH_THREADS"]))
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return max(1, min(_MOST_THREADS, (cores or 1) - 1))
