"""Instruments made of sines and noise, for make_sounds.py."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from coldopen.speech.mixer import RATE

Wave = NDArray[np.float64]
Modes = Sequence[tuple[float, float, float]]
"""Each has a pitch, a strength and the seconds in which it dies away."""


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    """Of a MIDI note, where 69 is the A above middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def noise(seconds: float, low: float, high: float, seed: int) -> Wave:
    """With a peak of 1, and little outside that band."""
    white = np.random.RandomState(seed).standard_normal(len(times(seconds)))
    pitch = np.maximum(np.fft.rfftfreq(len(white), 1 / RATE), 1)
    band = 1 / (1 + (low / pitch) ** 4) / (1 + (pitch / high) ** 4)
    return peaking(np.fft.irfft(np.fft.rfft(white) * band, len(white)), 1)


def peaking(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))


def shaped(wave: Wave, attack: float, release: float) -> Wave:
    """From silence and back to it, since a sudden edge clicks."""
    at = np.arange(len(wave)) / RATE
    return np.asarray(wave * np.minimum(at / attack, 1) * np.minimum(at[::-1] / release, 1))


def mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each with the second at which it starts."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    whole = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        whole[start : start + len(wave)] += wave
    return whole


def ringing(seconds: float, modes: Modes) -> Wave:
    """A struck thing."""
    at, wave = times(seconds), np.zeros(len(times(seconds)))
    for pitch, strength, life in modes:
        if pitch < RATE * 0.45:
            wave += strength * np.sin(2 * np.pi * pitch * at) * np.exp(-at / life)
    return wave


def knock(seconds: float, modes: Modes, grit: float, seed: int) -> Wave:
    """The same, with the noise of the blow."""
    blow = noise(seconds, modes[0][0], 9000, seed) * np.exp(-times(seconds) / 0.004)
    return shaped(ringing(seconds, modes) + grit * blow, 0.0004, seconds / 4)


def plucked(note: float, seconds: float, where: float, life: float, partials: int) -> Wave:
    """A string. Plucking it nearer its end, at a smaller `where`, makes it brighter."""
    modes = [
        (hertz(note) * n, np.sin(np.pi * n * where) / n**1.3, life / (1 + 0.22 * n))
        for n in range(1, partials + 1)
    ]
    return shaped(peaking(ringing(seconds, modes), 1), 0.003, 0.05)


def guitar(note: float, seconds: float) -> Wave:
    """Through an amplifier that is slightly overdriven, with its tremolo on."""
    wave = np.tanh(1.8 * plucked(note, seconds + 0.08, 0.09, 1.1, 18))
    return np.asarray(wave * (0.82 + 0.18 * np.cos(2 * np.pi * 6.5 * times(seconds + 0.08))))


def bass(note: float, seconds: float) -> Wave:
    return plucked(note, seconds, 0.22, 0.7, 9)


def vibraphone(note: float, seconds: float) -> Wave:
    pitch = hertz(note)
    wave = ringing(seconds, [(pitch, 1, 1.1), (pitch * 4, 0.3, 0.25), (pitch * 10, 0.05, 0.06)])
    return shaped(wave * (0.8 + 0.2 * np.cos(2 * np.pi * 5 * times(seconds))), 0.002, seconds / 3)


def brass(note: float, seconds: float) -> Wave:
    """It scoops up to its pitch, and is brightest when it is loudest."""
    at = times(seconds)
    force = np.minimum(at / 0.025, 1) * (0.6 + 0.4 * np.exp(-at / 0.12))
    phase = 2 * np.pi * np.cumsum(hertz(note) * (1 - 0.03 * np.exp(-at / 0.03))) / RATE
    partials = range(1, min(16, int(RATE * 0.45 / hertz(note))))
    wave = np.sum([np.sin(n * phase) * force ** (1 + n / 3) / n**0.8 for n in partials], axis=0)
    return shaped(peaking(wave, 1), 0.004, min(seconds / 2, 0.9))


def cymbal(seconds: float, seed: int) -> Wave:
    wash = noise(seconds, 5000, 11000, seed) * np.exp(-times(seconds) / (seconds / 4))
    return shaped(wash, 0.001, seconds / 4)


def drum(pitch: float, seconds: float, seed: int) -> Wave:
    """A tuned skin: a bongo if high, a kettledrum if low."""
    skin = [(1, 1.0, 4), (1.5, 0.5, 6), (1.98, 0.35, 7), (2.44, 0.2, 9)]
    return knock(seconds, [(pitch * n, much, seconds / part) for n, much, part in skin], 0.3, seed)


def in_a_hall(wave: Wave, share: float) -> Wave:
    echo = noise(1.1, 250, 4500, 0) * np.exp(-times(1.1) / 0.2)
    size = len(wave) + len(echo)
    wet = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(echo, size), size)
    wet /= np.linalg.norm(echo)
    return shaped(mixed((0, wave), (0.02, share * wet)), 0.001, 0.6)
