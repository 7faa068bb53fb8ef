"""Send an audio file's sound as a microphone would, as fast as the parent takes it."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.detector import Detector
from coldopen.speech.sound import FRAME_BYTES, RATE

_UNKNOWN_LENGTH = 2**62


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Otherwise it seeks after every read, which makes an MP3 click."""
        return False


def run(parent: Parent, path: str) -> None:
    name = Path(path).name
    try:
        # With no name, so that its contents decide its format.
        file = _Stream(os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb"))
    except OSError as error:
        raise SpeechError(f"{name} cannot be read: {error.strerror}.") from error
    except soundfile.SoundFileError as error:
        raise SpeechError(
            f"{name} is not a WAV, FLAC, MP3 or Ogg file that can be read."
        ) from error
    parent.send({"seconds": file.frames / file.samplerate if file.frames < _UNKNOWN_LENGTH else 0})
    detector = Detector()
    try:
        for sound in _sound_of(file):
            for frame in detector.frames(sound):
                parent.send({"voice": frame.voice}, frame.sound)
    except soundfile.SoundFileError as error:
        raise SpeechError(f"{name} is damaged, and could not be read to its end.") from error


def _sound_of(file: _Stream) -> Iterator[bytes]:
    resampler = soxr.ResampleStream(file.samplerate, RATE, 1)
    at_once, ended = max(1, min(file.samplerate, 2**18 // file.channels)), False
    while not ended:
        block = file.read(at_once, "float32", always_2d=True)
        ended = not len(block)
        mono = resampler.resample_chunk(np.nan_to_num(block).clip(-1, 1).mean(axis=1), last=ended)
        yield (mono.clip(-1, 1) * 32767).round().astype("<i2").tobytes()
    yield bytes(FRAME_BYTES - 2)  # completes the last frame
