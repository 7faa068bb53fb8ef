"""Time this computer on a passage, before any model has been downloaded."""

import time

import numpy as np

from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.recognise import threads
from coldopen.speech.jobs.weights import Floats, Sizes
from coldopen.speech.jobs.whisper import Whisper
from coldopen.speech.sound import RATE

_SECONDS, _PROMPT, _TOKENS, _TURNS = 5, 24, 16, 3


class _StandIn:
    """The shape of `base`, whose work is the same whatever its numbers are."""

    sizes = Sizes(51_865, 1500, 512, 8, 6, 448, 512, 8, 6, 80)
    filters = np.ones((80, 201), np.float32)

    def rows(self, name: str) -> int:
        return self._shape(name)[0]

    def read(self, name: str, first: int = 0, most: int = 2**31) -> Floats:
        rows, *rest = self._shape(name)
        return np.full((min(most, rows - first), *rest), 0.01, np.float32)

    def _shape(self, name: str) -> tuple[int, ...]:
        width, (*_, part, kind) = self.sizes.audio_width, name.split(".")
        shape = {
            "conv1": (width, self.sizes.bands, 3),
            "conv2": (width, width, 3),
            "encoder": (self.sizes.audio_places, width),
            "decoder": (self.sizes.text_places, width),
            "token_embedding": (self.sizes.vocabulary, width),
            "0": (4 * width, width),
            "2": (width, 4 * width),
        }.get(part, (width, width))
        return shape[:1] if kind == "bias" or "ln" in part else shape


def run(parent: Parent) -> None:
    network = Whisper(_StandIn(), threads())
    parent.send({"seconds": min(_seconds_for_a_passage(network) for _ in range(_TURNS))})


def _seconds_for_a_passage(network: Whisper) -> float:
    """The processor's time is the less where another program has had a turn meanwhile."""
    started, used = time.perf_counter(), time.process_time()
    after = network.decoder(network.encode(np.zeros(_SECONDS * RATE, np.float32)))
    for count in (_PROMPT, *[1] * _TOKENS):
        after([0] * count)
    return min(time.perf_counter() - started, time.process_time() - used)
