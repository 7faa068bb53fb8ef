"""Find where one voice gives way to another, and make a voice's print."""

from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from coldopen.speech.errors import SpeechError
from coldopen.speech.jobs import Parent
from coldopen.speech.jobs.onnx import Network
from coldopen.speech.sound import RATE

Samples = NDArray[np.float32]
# Who is talking in each of the segmentation model's classes.
_TALKING = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]])
_STEP, _FIRST = 270 / RATE, 495 / RATE  # the times of its frames
_SHORTEST_TURN = 0.4
_TWO_VOICES = 0.2  # each must talk so much more on its own side of a change
_BANDS, _WINDOW, _HOP, _FFT = 80, 400, 160, 512


def run(parent: Parent, changes: str, prints: str) -> None:
    """Either model may be missing. Each message is a sound, with a question about it."""
    finder = ChangeFinder(changes) if changes else None
    printer = Printer(prints) if prints else None
    parent.send({"loaded": True})
    while True:
        fields, sound = parent.receive()
        samples, answer = samples_of(sound), []
        if fields["ask"] == "boundary":
            answer = [boundary(samples, fields["near"], finder)]
        elif fields["ask"] == "crosstalk" and finder:
            answer = [finder.crosstalk(samples)]
        elif model := finder if fields["ask"] == "changes" else printer:
            answer = model(samples)
        parent.send({"answer": answer})


def samples_of(sound: bytes) -> Samples:
    """At one level, however loud it was."""
    samples = np.frombuffer(sound, "<i2").astype(np.float32)
    samples -= samples.mean()
    return samples * np.float32(0.05 / max(float(samples.std()), 1))


class ChangeFinder:
    """pyannote's segmentation, which tells up to three voices apart within ten seconds."""

    def __init__(self, path: str) -> None:
        self._network = Network(Path(path))

    def __call__(self, samples: Samples) -> list[float]:
        """The seconds at which the floor changes hands. Talking over someone does not take it."""
        floor: list[int | None] = []
        holder = None
        for talking in _TALKING[self._classes(samples).argmax(axis=1)]:
            if talking.any() and (holder is None or not talking[holder]):
                holder = int(talking.argmax())
            floor.append(holder if talking.any() else None)
        spoken = (at for at, who in enumerate(floor) if who is not None)
        turns = [list(frames) for _, frames in groupby(spoken, floor.__getitem__)]
        turns = [turn for turn in turns if len(turn) * _STEP >= _SHORTEST_TURN]
        return [
            _FIRST + _STEP * (one[-1] + other[0]) / 2
            for one, other in pairwise(turns)
            if floor[one[0]] != floor[other[0]]
        ]

    def crosstalk(self, samples: Samples) -> float:
        """The share of the talk that is not the main voice's, whether over it or beside it."""
        windows = np.array_split(samples, len(samples) // (10 * RATE) + 1)
        talk = np.array([(np.exp(self._classes(each)) @ _TALKING).sum(axis=0) for each in windows])
        return float(1 - talk.max(axis=1).sum() / talk.sum())

    def lead(self, samples: Samples, near: float) -> tuple[NDArray[np.floating], Samples]:
        """Each frame's time, and how much likelier the voice before `near` is than the next."""
        talking = np.exp(self._classes(samples)) @ _TALKING
        times = _FIRST + _STEP * np.arange(len(talking))
        more = talking[times < near].mean(axis=0) - talking[times >= near].mean(axis=0)
        lead = talking[:, more.argmax()] - talking[:, more.argmin()]
        return times, lead * (min(more.max(), -more.min()) > _TWO_VOICES)

    def _classes(self, samples: Samples) -> Samples:
        """The logarithm of each one's chance, for each frame."""
        chances: Samples = self._network.run({"input_values": samples[None, None]})[0][0]
        return chances


def _mel_filters() -> Samples:
    def mel(hertz: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.log1p(hertz / 700)

    lowest, highest = mel(np.array([20.0, 7600]))
    peaks, apart = np.linspace(lowest, highest, _BANDS + 2, retstep=True)
    bins = mel(np.arange(_FFT // 2 + 1.0) * RATE / _FFT)
    filters: Samples = (1 - abs(bins[:, None] - peaks[1:-1]) / apart).clip(min=0).astype(np.float32)
    return filters


_FILTERS, _TAPER = _mel_filters(), (np.hanning(_WINDOW) ** 0.85).astype(np.float32)
_COSINES = np.cos(np.pi / _BANDS * (np.arange(_BANDS)[:, None] + 0.5) * np.arange(1, 70))
_SEARCH = 45  # hops either way


def filter_banks(samples: Samples) -> Samples:
    """Kaldi's, which the speaker model was trained on."""
    frames = sliding_window_view(samples, _WINDOW)[::_HOP]
    frames = frames - frames.mean(axis=1, keepdims=True)
    frames = frames - 0.97 * np.hstack([frames[:, :1], frames[:, :-1]])
    power = abs(np.fft.rfft(frames * _TAPER, _FFT)) ** 2
    banks: Samples = np.log((power @ _FILTERS).clip(min=np.finfo(np.float32).eps))
    return banks.astype(np.float32)


def boundary(samples: Samples, near: float, finder: ChangeFinder | None = None) -> float:
    """The second at which the first of two voices gives way, which is known roughly.

    A linear discriminant is fitted to their cepstra, away from there, and shares out the rest.
    Where the segmentation model hears both voices, it has twice the say.
    """
    cepstra, guess = filter_banks(samples) @ _COSINES, round(near * RATE / _HOP)
    before, after = (min(_SEARCH, room // 2) for room in (guess, len(cepstra) - guess))
    first, between, second = np.split(cepstra, [guess - before, guess + after])
    spread = (np.cov(first.T) + np.cov(second.T)) / 2
    spread = 0.7 * spread + 0.3 * np.diag(spread.diagonal() + 1)
    one, other = first.mean(axis=0), second.mean(axis=0)
    way = np.linalg.solve(spread, one - other)
    most = way @ (one - other) / 2  # an ordinary frame's lead, which no odd one may outweigh
    lead = ((between - (one + other) / 2) @ way).clip(-most, most) / (most or 1)
    times = (guess - before + 2 + np.arange(len(between))) * _HOP / RATE
    if finder:
        lead += 2 * np.interp(times, *finder.lead(samples, near))
    return float(times[lead.cumsum().argmax()])


SIGNS = np.unpackbits(
    np.frombuffer(bytes.fromhex("247b0dbe87dcea8f7b8fbf151ae8ff576d5b31cb2b0d2124"), np.uint8)
)
"""Which of CAM++'s numbers are positive for white noise: nine in ten agree, and by chance half."""


class Printer:
    """3D-Speaker's CAM++. What a likeness means has been measured for those weights alone."""

    def __init__(self, path: str) -> None:
        try:
            self._network = Network(Path(path))
            self._noise = self._vector(np.random.default_rng(0).normal(0, 0.05, 3 * RATE))
            if np.mean((self._noise > self._noise.min()) == SIGNS) < 0.75:
                raise ValueError("other weights")
        except OSError as error:
            raise SpeechError(f"{Path(path).name} cannot be read: {error.strerror}.") from error
        except (ValueError, TypeError, IndexError) as error:
            raise SpeechError(
                f"{Path(path).name} is not a speaker model that Cold Open can use. "
                "It takes 3D-Speaker’s CAM++ for Chinese and English, as an ONNX file."
            ) from error

    def __call__(self, samples: Samples) -> list[float]:
        """Less what it shares with noise, or any two faint voices in one room would seem alike."""
        vector = self._vector(samples)
        return [float(each) for each in _unit(vector - self._noise * (self._noise @ vector))]

    def _vector(self, samples: NDArray[np.floating]) -> Samples:
        banks = filter_banks(samples.astype(np.float32))
        ((vector,),) = self._network.run({self._network.inputs[0]: (banks - banks.mean(0))[None]})
        # The publisher's ends in a batch norm. The thresholds were measured with a ReLU after that.
        vector = vector.clip(min=0)
        return _unit(vector - vector.mean())


def _unit(vector: Samples) -> Samples:
    return vector / np.float32(np.linalg.norm(vector) or 1)
