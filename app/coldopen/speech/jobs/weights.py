"""Read a Whisper model from whisper.cpp's kind of file, a tensor at a time."""

import math
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coldopen.speech.errors import SpeechError
from coldopen.speech.models import MAGIC

Floats = NDArray[np.float32]
FLOAT32, FLOAT16, Q8_0 = 0, 1, 8
_SCALE, _LEAST, _FIFTH, _HALVES = ("scale", "<f2"), ("least", "<f2"), ("fifth", "u1", 4), 16
BLOCKS: dict[int, np.dtype[Any]] = {
    2: np.dtype([_SCALE, ("halves", "u1", _HALVES)]),
    3: np.dtype([_SCALE, _LEAST, ("halves", "u1", _HALVES)]),
    6: np.dtype([_SCALE, _FIFTH, ("halves", "u1", _HALVES)]),
    7: np.dtype([_SCALE, _LEAST, _FIFTH, ("halves", "u1", _HALVES)]),
    Q8_0: np.dtype([_SCALE, ("steps", "i1", 32)]),
}
"""How 32 numbers are kept in 4, 5 or 8 bits each."""
_PLAIN: dict[int, np.dtype[Any]] = {FLOAT32: np.dtype("<f4"), FLOAT16: np.dtype("<f2")}


class Sizes(NamedTuple):
    vocabulary: int
    audio_places: int
    audio_width: int
    audio_heads: int
    audio_layers: int
    text_places: int
    text_width: int
    text_heads: int
    text_layers: int
    bands: int


class _Tensor(NamedTuple):
    start: int
    kind: int
    shape: tuple[int, ...]

    @property
    def dtype(self) -> np.dtype[Any]:
        return (_PLAIN | BLOCKS)[self.kind]

    def count(self, rows: int) -> int:
        """How many of `dtype` hold that many rows."""
        return rows * math.prod(self.shape[1:]) // (32 if self.kind in BLOCKS else 1)


class Weights:
    """A damaged file raises ValueError, LookupError or struct.error."""

    def __init__(self, path: Path) -> None:
        self._file, size = path.open("rb"), path.stat().st_size
        if self._file.read(len(MAGIC)) != MAGIC:
            raise ValueError("not a model")
        self.sizes = Sizes(*self._integers(11)[:-1])
        bands, bins = self._integers(2)
        self.filters = np.fromfile(self._file, "<f4", bands * bins).reshape(bands, bins)
        self.tokens = [self._file.read(*self._integers(1)) for _ in range(*self._integers(1))]
        self._tensors: dict[str, _Tensor] = {}
        while self._file.tell() < size:
            dimensions, letters, kind = self._integers(3)
            shape, name = self._integers(dimensions)[::-1], self._file.read(letters).decode()
            if kind not in _PLAIN | BLOCKS:
                raise SpeechError(
                    f"{path.name} is compressed in a way that cannot be read. "
                    "Choose a model whose name has q4_0, q4_1, q5_0, q5_1, q8_0 or none of these."
                )
            tensor = self._tensors[name] = _Tensor(self._file.tell(), kind, shape)
            self._file.seek(tensor.start + tensor.count(shape[0]) * tensor.dtype.itemsize)

    def __contains__(self, name: str) -> bool:
        return name in self._tensors

    def rows(self, name: str) -> int:
        return self._tensors[name].shape[0]

    def read(self, name: str, first: int = 0, most: int = 2**31) -> Floats:
        """The tensor, or some rows of it."""
        tensor = self._tensors[name]
        rows = min(most, tensor.shape[0] - first)
        self._file.seek(tensor.start + tensor.count(first) * tensor.dtype.itemsize)
        kept = self._file.read(tensor.count(rows) * tensor.dtype.itemsize)
        numbers = np.frombuffer(kept, tensor.dtype)
        numbers = _unpacked(numbers) if tensor.kind in BLOCKS else numbers.astype(np.float32)
        return numbers.reshape(rows, *tensor.shape[1:])

    def close(self) -> None:
        self._file.close()

    def _integers(self, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}i", self._file.read(4 * count))


def _unpacked(blocks: NDArray[Any]) -> Floats:
    parts = blocks.dtype.names or ()
    if "steps" in parts:
        steps = blocks["steps"].astype(np.float32)
    else:
        steps = np.hstack([blocks["halves"] & 15, blocks["halves"] >> 4]).astype(np.float32)
        if "fifth" in parts:
            steps += 16 * np.unpackbits(blocks["fifth"], axis=1, bitorder="little")
        if "least" not in parts:
            steps -= 16 if "fifth" in parts else 8
    numbers: Floats = steps
    numbers *= blocks["scale"].astype(np.float32)[:, None]
    if "least" in parts:
        numbers += blocks["least"].astype(np.float32)[:, None]
    return numbers
