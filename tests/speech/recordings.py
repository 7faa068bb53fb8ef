"""Recordings with their words, noises, a simulated room, and a count of the words got wrong.

Sound is an array of floats at 16 kHz. The real recordings are Debian's pocketsphinx-testdata.
"""

import io
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

import coldopen_resources
from tests.systems.needs import need_linux_program

RATE = 16_000
DATA = Path("/usr/share/pocketsphinx/test/data")
_SPELLED = {"mr": "mister", "4": "four", "5": "five", "7": "seven", "8": "eight", "10": "ten"}


@dataclass(frozen=True, eq=False)
class Recording:
    sound: np.ndarray
    words: str


def _transcribed(listing):
    if not listing.exists():
        need_linux_program("pocketsphinx, for its test data")
    lines = re.findall(r"<s>(.*)</s> \((.*)\)", listing.read_text())
    return [
        Recording(soundfile.read(listing.with_name(f"{name}.wav"), dtype="float32")[0], words)
        for words, name in lines
    ]


@cache
def readings():
    """Five sentences of Sense and Sensibility, from LibriVox, of 3 to 7 seconds."""
    return _transcribed(DATA / "librivox" / "transcription")


@cache
def cards():
    """Another voice naming playing cards five times, in 1 to 3.5 seconds."""
    return _transcribed(DATA / "cards" / "cards.transcription")


@cache
def synthetic(words, voice="en-us"):
    need_linux_program("espeak-ng")
    command = ["espeak-ng", "-v", voice, "-s", "150", "--stdout", words]
    spoken = subprocess.run(command, capture_output=True, check=True).stdout
    sound, rate = soundfile.read(io.BytesIO(spoken), dtype="float32")
    return Recording(soxr.resample(sound, rate, RATE) * 0.7, words)


def silence(seconds):
    return np.zeros(int(seconds * RATE), "float32")


def noises(seconds=2):
    time, rng = np.arange(seconds * RATE) / RATE, np.random.default_rng(1)
    hiss = rng.normal(0, 0.1, len(time))
    made = {
        "silence": silence(seconds),
        "hiss": hiss,
        "rumble": np.convolve(hiss, np.ones(80) / 6, "same"),
        "mains hum": sum(np.sin(2 * np.pi * 50 * n * time) / n for n in (1, 2, 3, 5)) * 0.1,
        "dice": hiss * 3 * np.exp(-(time % 0.17) * 90),
        "a ringing phone": np.sin(2 * np.pi * 880 * time) * (time % 0.4 < 0.25) * 0.3,
    }
    return {name: sound.astype("float32") for name, sound in made.items()}


def in_a_room(sound, seed=1):
    """Half a second of echo, as strong as the direct sound, and noise 15 dB down."""
    rng, length = np.random.default_rng(seed), RATE // 2
    echo = rng.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
    echo /= np.linalg.norm(echo)
    echo[0] = 1
    size = len(sound) + length
    heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size), size)
    heard += rng.normal(0, heard.std() * 10 ** (-15 / 20), size)
    return (heard * np.abs(sound).max() / np.abs(heard).max()).astype("float32")


def onsets(sound, apart=0.1, level=0.01):
    """The seconds at which something is heard after that long a quiet."""
    loud = np.flatnonzero(np.abs(sound) > level)
    return loud[np.diff(loud, prepend=-len(sound) - RATE) > apart * RATE] / RATE


def pcm(sound):
    return (np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes()


def words_of(text):
    return [_SPELLED.get(word, word) for word in re.findall(r"[^\W\d]+|\d+", text.lower())]


def words_wrong(said, heard):
    """The words changed, added and left out."""
    heard = words_of(heard)
    row = list(range(len(heard) + 1))
    for count, word in enumerate(words_of(said), 1):
        above, row = row, [count]
        for place, other in enumerate(heard):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[-1] + 1))
    return row[-1]


def at_level(sound, decibels):
    """With its loudest tenth at that many decibels from full scale."""
    frames = sound[: len(sound) // 512 * 512].reshape(-1, 512)
    loud = np.sort((frames**2).mean(axis=1))[-len(frames) // 10 :].mean() ** 0.5
    return (sound * 10 ** (decibels / 20) / loud).astype("float32")


def filtered(sound, gain_at):
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(sound) * gain_at(hertz), len(sound)).astype("float32")


def thin(sound):
    """As from a phone's loudspeaker."""
    return filtered(sound, lambda hertz: (hertz > 400) & (hertz < 3400))


def not_speech(seconds, seed=1):
    """What a room holds besides talk: fans, music without singing, and the app's own sounds."""
    time, rng = np.arange(seconds * RATE) / RATE, np.random.default_rng(seed)
    air = filtered(rng.normal(size=len(time)), lambda hertz: (hertz + 40) ** -0.6)
    air /= air.std()
    blades = rng.uniform(90, 240)
    whine = sum(np.sin(2 * np.pi * blades * n * time) / n for n in range(1, 7))

    def tune(beat, lowest, decay, vibrato=0):
        steps = rng.choice([0, 2, 3, 5, 7, 8, 10, 12], int(seconds / beat) + 1)
        pitch = lowest * 2 ** (steps[(time / beat).astype(int)] / 12)
        phase = 2 * np.pi * np.cumsum(pitch * (1 + vibrato * np.sin(35 * time))) / RATE
        return sum(np.sin(n * phase) / n for n in range(1, 9)) * np.exp(-(time % beat) * decay)

    def own(pattern, gap):
        files = sorted((coldopen_resources.FOLDER / "sounds").glob(pattern))
        takes = [soxr.resample(*soundfile.read(file, dtype="float32"), RATE) for file in files]
        played = [
            np.append(takes[n], silence(rng.uniform(0, gap)))
            for n in rng.permutation(99) % len(takes)
        ]
        return np.resize(np.concatenate(played), len(time))

    drums = rng.normal(size=len(time)) * np.exp(-(time % 0.25) * 40)
    return {
        "a fan": air * (1 + 0.2 * np.sin(2 * np.pi * 0.3 * time)),
        "a laptop's fan": air + whine / 2,
        "a band": tune(0.25, 220, 6) + tune(0.5, 55, 3) + tune(1, 330, 1) / 2 + drums,
        "a slow tune": tune(0.6, 196, 0.5, vibrato=0.01),
        "the theme": own("theme-*", 1),
        "the Widow": own("widow-*", 1),
        "cards, chips and dice": own("[cdf]*", 0.4),
    }
