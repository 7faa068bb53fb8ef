"""Send what the microphone hears, with the time of each frame and whether it is speech."""

import time
from collections.abc import Generator
from queue import Empty, SimpleQueue
from typing import Any

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent, audio
from coldopen.speech.jobs.audio import miniaudio
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.sound import RATE

_SECONDS_TO_START, _SECONDS_TO_STALL = 10, 2
_REFUSED = "Cold Open may not use the microphone. Allow it in your system’s privacy settings."
_UNPLUGGED = "The microphone has stopped, or was unplugged. What had been said is kept."
_BUSY = (
    "The microphone would not open. Check that it is plugged in, that no other program is "
    "using it, and that your system’s privacy settings allow it."
)


def run(parent: Parent, name: str) -> None:
    arrived: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def collect() -> Generator[None, Any, None]:
        while True:
            samples = yield
            arrived.put((time.monotonic(), samples.tobytes()))

    next(collector := collect())
    device = _open(name, collector)
    detector, patience = Detector(), _SECONDS_TO_START
    while device.running or not arrived.empty():
        try:  # not every system says when a device goes, but its sound always stops
            when, sound = arrived.get(timeout=patience)
        except Empty:
            break
        patience = _SECONDS_TO_STALL
        for frame in detector.frames(sound):
            parent.send({"at": when, "voice": frame.voice}, frame.sound)
    raise SpeechError(_UNPLUGGED)


def _open(name: str, collector: Generator[None, Any, None]) -> Any:
    known = audio.microphones()
    if not known:
        raise SpeechError("No microphone was found. Plug one in, and try again.")
    if name and name not in known:
        raise SpeechError(f"The microphone “{name}” is not plugged in.")
    try:
        device = miniaudio.CaptureDevice(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=32,
            callback_periods=16,
            # Always one device. "The default" moves when it is unplugged, even to a loudspeaker.
            device_id=known[name or next(iter(known))],
            backends=audio.BACKENDS,
            app_name=audio.APP_NAME,
        )
        device.start(collector)
    except miniaudio.MiniaudioError as error:
        refused = miniaudio.lib.MA_ACCESS_DENIED in error.args
        raise SpeechError(_REFUSED if refused else _BUSY) from error
    return device
