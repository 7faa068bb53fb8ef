"""Play one clip through the default loudspeaker."""

import threading
from collections.abc import Generator

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent, audio
from coldopen.speech.jobs.audio import miniaudio
from coldopen.speech.sound import BYTES_A_SECOND, RATE, seconds_of

_NO_LOUDSPEAKER = "The recording could not be played: no loudspeaker is working."


def run(parent: Parent) -> None:
    sound = parent.receive()[1] + bytes(BYTES_A_SECOND // 2)  # to flush the device's buffer
    ended = threading.Event()

    def supply() -> Generator[bytes, int, None]:
        at, wanted = 0, (yield b"")
        while at < len(sound):
            start, at = at, at + 2 * wanted
            wanted = yield sound[start:at]
        ended.set()

    next(supplier := supply())
    try:
        _playing = audio.loudspeaker(RATE, 60, supplier)  # it stops when it is let go
    except miniaudio.MiniaudioError as error:
        raise SpeechError(_NO_LOUDSPEAKER) from error
    if not ended.wait(seconds_of(sound) + 5):
        raise SpeechError(_NO_LOUDSPEAKER)
