"""Play the table's sounds through the default loudspeaker, each at the moment that it is given."""

import time
from collections.abc import Generator, Iterator, Sequence
from itertools import cycle

import coldopen_resources
from coldopen.speech.jobs import Parent, audio
from coldopen.speech.jobs.audio import miniaudio
from coldopen.speech.mixer import RATE, Mixer

_BUFFER = 20  # milliseconds
_SECONDS_TO_STALL = 3


def run(parent: Parent) -> None:
    mixer, takes, asked = Mixer(), _takes(), time.monotonic()

    def supply() -> Generator[bytes, int, None]:
        nonlocal asked
        wanted = yield b""
        while True:
            asked = time.monotonic()
            wanted = yield mixer.block(wanted)

    next(supplier := supply())
    device = audio.loudspeaker(RATE, _BUFFER, supplier)
    asked = time.monotonic()
    # Not every system says when a device goes. Ending lets the app start afresh with another.
    while (order := parent.receive()[0]) and time.monotonic() - asked < _SECONDS_TO_STALL:
        mixer.gain = order.get("gain", mixer.gain)
        for name, at, latest in order.get("play", ()):
            if (now := time.monotonic()) < latest:
                mixer.play(name, next(takes[name]), at - now)
        if "cancel" in order:
            mixer.cancel()
        if "fade" in order:
            mixer.fade(*order["fade"])
    device.close()


def _takes() -> dict[str, Iterator[Sequence[int]]]:
    """Each sound's recordings, which take turns."""
    found: dict[str, list[Sequence[int]]] = {}
    for file in sorted((coldopen_resources.FOLDER / "sounds").glob("*.flac")):
        sound = miniaudio.decode(file.read_bytes(), nchannels=1, sample_rate=RATE)
        found.setdefault(file.stem.partition("-")[0], []).append(sound.samples)
    return {name: cycle(takes) for name, takes in found.items()}
