"""Sound as the package passes it around: bytes of 16-bit mono samples, at 16 kHz."""

import math
from array import array
from collections.abc import Sequence
from operator import mul
from typing import Final, NamedTuple

RATE: Final = 16_000
BYTES_A_SECOND: Final = 2 * RATE
FRAME_BYTES: Final = 1024
"""What the voice detector judges at a time: 32 ms."""
LONGEST_CLIP: Final = 28
"""In seconds. The recogniser hears 30 at a time."""


class Frame(NamedTuple):
    sound: bytes
    voice: float
    """How likely it is that this is speech."""


class Voiceprint(NamedTuple):
    """What a voice is like, to the speaker model."""

    vector: Sequence[float]
    """Of length 1."""
    seconds: float
    """Of the speech that it was made from. The more, the surer."""
    crosstalk: float = 0
    """The share of that speech which is not its main voice's."""

    @property
    def blur(self) -> float:
        """What its shortness divides a likeness by. One second's print is half chance."""
        return math.sqrt(1 + 1 / self.seconds)

    def likeness(self, other: "Voiceprint") -> float:
        return float(sum(map(mul, self.vector, other.vector)))

    def match(self, other: "Voiceprint") -> float:
        """Their likeness as it would be with plenty of speech on each side."""
        return self.likeness(other) * self.blur * other.blur


def blend(prints: Sequence[Voiceprint]) -> Voiceprint:
    """One print for all that speech."""
    weights = [each.seconds for each in prints]
    columns = zip(*(each.vector for each in prints), strict=True)
    vector = [sum(map(mul, column, weights)) for column in columns]
    length = math.hypot(*vector) or 1
    crosstalk = sum(each.crosstalk * each.seconds for each in prints) / (sum(weights) or 1)
    return Voiceprint(array("f", (each / length for each in vector)), sum(weights), crosstalk)


class Speech(NamedTuple):
    """A clip's sound."""

    sound: bytes
    voiced: str
    """For each frame, 1 if it is speech and 0 if it is not."""
    voiceprint: Voiceprint | None = None
    """It is never saved with the clip."""
    new_voice: bool | None = None
    """Whether it is another voice than the last clip's. None if nothing can tell."""
    interrupted: bool = False
    """It ended because another voice took over, whose clip begins at once."""

    def voiced_seconds(self, start: float, end: float) -> float:
        frames = self.voiced[max(0, frames_in(start)) : max(0, frames_in(end))]
        return frames.count("1") * FRAME_BYTES / BYTES_A_SECOND


def seconds_of(sound: bytes) -> float:
    return len(sound) / BYTES_A_SECOND


def frames_in(seconds: float) -> int:
    return round(seconds * BYTES_A_SECOND / FRAME_BYTES)
