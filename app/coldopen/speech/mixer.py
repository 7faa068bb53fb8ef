"""Add the table's sounds together, a block at a time. It needs no library and no device."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from math import copysign, tanh
from operator import add
from threading import Lock

RATE = 32_000
_FULL = 32_767
_KNEE, _CEILING = 0.6 * _FULL, 0.9 * _FULL


@dataclass
class _Playing:
    name: str
    samples: Sequence[int]
    at: int
    """The next of its samples. Below zero, it has not begun."""
    left: int
    """Until it ends, counted from `at`."""
    fading: float = 0
    """How many samples its fade would take from full strength."""


class Mixer:
    """The device's thread calls `block`, and another the rest."""

    def __init__(self) -> None:
        self.gain = 1.0
        self._playing: list[_Playing] = []
        self._lock = Lock()

    def play(self, name: str, samples: Sequence[int], after: float) -> None:
        wait = max(0, round(after * RATE))
        with self._lock:
            self._playing.append(_Playing(name, samples, -wait, wait + len(samples)))

    def cancel(self) -> None:
        """What has begun is heard out."""
        with self._lock:
            self._playing = [one for one in self._playing if one.at >= 0]

    def fade(self, seconds: float, name: str = "") -> None:
        """Without a name, everything."""
        over = max(1, round(seconds * RATE))
        with self._lock:
            for one in self._playing:
                if name in ("", one.name) and (one.at <= 0 or one.left > over):
                    strength = one.left / one.fading if one.fading and one.left else 1
                    one.left, one.fading = over * (one.at > 0), over / strength

    def block(self, size: int) -> bytes:
        """The next samples, in 16 bits."""
        with self._lock:
            parts = [part for one in self._playing if (part := _advance(one, size))]
            self._playing = [one for one in self._playing if one.left > 0]
        if not parts:
            return bytes(2 * size)
        total = [0.0] * size
        for start, samples in parts:
            end = start + len(samples)
            total[start:end] = map(add, total[start:end], samples)
        return array("h", [round(_limited(sample * self.gain)) for sample in total]).tobytes()


def _advance(one: _Playing, size: int) -> tuple[int, Sequence[float]] | None:
    """Its part of the next block, and where in the block that starts."""
    at, left = one.at, one.left
    one.at, one.left = at + size, left - size
    samples: Sequence[float] = one.samples[max(at, 0) : max(at + min(size, left), 0)]
    if one.fading:
        samples = [sample * (left - n) / one.fading for n, sample in enumerate(samples)]
    return (max(-at, 0), samples) if samples else None


def _limited(sample: float) -> float:
    """However many dice land together, the sum bends towards the ceiling and never clips."""
    if -_KNEE <= sample <= _KNEE:
        return sample
    room = _CEILING - _KNEE
    return copysign(_KNEE + room * tanh((abs(sample) - _KNEE) / room), sample)
