"""Sound as the package passes it around: bytes of 16-bit mono samples, at 16 kHz."""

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


class Speech(NamedTuple):
    """A clip's sound."""

    sound: bytes
    voiced: str
    """For each frame, 1 if it is speech and 0 if it is not."""

    def voiced_seconds(self, start: float, end: float) -> float:
        frames = self.voiced[max(0, frames_in(start)) : max(0, frames_in(end))]
        return frames.count("1") * FRAME_BYTES / BYTES_A_SECOND


def seconds_of(sound: bytes) -> float:
    return len(sound) / BYTES_A_SECOND


def frames_in(seconds: float) -> int:
    return round(seconds * BYTES_A_SECOND / FRAME_BYTES)
