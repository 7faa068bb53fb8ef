"""Whisper's two networks, built from its weights with 8-bit products.

It was trained on windows of 30 s. Padding a clip to that would be most of the work, and with no
padding it repeats itself. So the encoder is given the clip, and a thin sample of the padding,
each place of which draws as much attention as all those that it stands for.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from coldopen.speech.jobs.graph import Graph, integers
from coldopen.speech.jobs.onnx import Network
from coldopen.speech.jobs.weights import Floats, Sizes

_HOP, _FOURIER = 160, 400
_SAMPLES_A_PLACE = 2 * _HOP
_MARGIN, _STRIDE = 50, 12
"""The places of padding that follow the clip whole, and how far apart the rest are."""
_HEAD, _SCALE, _PARTS = 64, 64**-0.5, ("query", "key", "value")
_ROWS_AT_ONCE, _TINY = 4096, 1e-9
_EMBEDDING = "decoder.token_embedding"


class Source(Protocol):
    sizes: Sizes
    filters: Floats

    def read(self, name: str, first: int = ..., most: int = ...) -> Floats: ...

    def rows(self, name: str) -> int: ...


class Whisper:
    def __init__(self, weights: Source, threads: int) -> None:
        self._weights = weights
        # In three parts, since loading one takes three times its size.
        self._scorer = Network(_Builder(weights).scorer(), threads)
        self._decoder = Network(_Builder(weights).decoder(), threads)
        # Fresh memory for each of its steps would be two fifths of its time.
        self._encoder = Network(_Builder(weights).encoder(), threads, pooled=True)
        self._places = weights.read("decoder.positional_embedding")

    def encode(self, samples: Floats, all_padding: bool = False) -> list[Floats]:
        """What the decoder attends to: each place's weight, and each layer's keys and values."""
        whole = self._weights.sizes.audio_places
        kept = whole if all_padding else min(whole, len(samples) // _SAMPLES_A_PLACE + _MARGIN)
        padding = np.arange(kept + _STRIDE // 2, whole, _STRIDE)
        places = np.concatenate([np.arange(kept), padding])
        frames = np.where(places < kept, places, kept - 2)  # one that is all silence
        mel = log_mel(samples, self._weights.filters, 2 * kept)
        bias = np.where(places < kept, 0, np.log(_STRIDE)).astype(np.float32)
        inputs = {"mel": mel[None], "frames": frames, "places": places, "bias": bias}
        return [bias, *self._encoder.run(inputs)]

    def decoder(self, heard: list[Floats]) -> Callable[[list[int]], Floats]:
        """Give it tokens, and it scores those that might follow all that it has had so far."""
        sizes = self._weights.sizes
        past = [np.empty((sizes.text_heads, 0, _HEAD), np.float32)] * 2 * sizes.text_layers

        def after(tokens: list[int]) -> Floats:
            done, count = past[0].shape[1], len(tokens)
            x = np.vstack([self._weights.read(f"{_EMBEDDING}.weight", n, 1) for n in tokens])
            x += self._places[done : done + count]
            mask = np.triu(np.full((count, done + count), -np.inf, np.float32), done + 1)
            inputs = zip(self._decoder.inputs, [x, mask, *heard, *past], strict=True)
            last, *past[:] = self._decoder.run(dict(inputs))
            return np.concatenate(self._scorer.run({"last": last}), axis=None)

        return after


def log_mel(samples: Floats, filters: Floats, frames: int) -> Floats:
    padded = np.zeros(frames * _HOP, np.float32)
    padded[: len(samples)] = samples[: len(padded)]
    padded = np.pad(padded, _FOURIER // 2, "reflect")
    windows = np.lib.stride_tricks.sliding_window_view(padded, _FOURIER)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_FOURIER + 1)[:-1].astype(np.float32))) ** 2
    levels = np.log10(np.maximum(filters @ power.T, 1e-10))
    scaled: Floats = ((np.maximum(levels, levels.max() - 8) + 4) / 4).astype(np.float32)
    return scaled


class _Builder:
    def __init__(self, weights: Source) -> None:
        self._weights, self._read, self._sizes = weights, weights.read, weights.sizes
        self._graph = Graph()
        self._scaled: dict[str, tuple[str, str]] = {}

    def encoder(self) -> bytes:
        g, read, heads = self._graph, self._read, self._sizes.audio_heads
        x, frames, places = g.input("mel"), g.input("frames", "i8"), g.input("places", "i8")
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            kernel, offsets = read(f"{name}.weight"), read(f"{name}.bias").ravel()
            x = g("Gelu", g("Conv", x, kernel, offsets, pads=[1, 1], strides=[stride]))
        x = g("Gather", g("Transpose", x, perm=[0, 2, 1]), frames, axis=1)
        x = g("Add", x, g("Gather", read("encoder.positional_embedding"), places))
        # The quick operator takes no bias, so it goes in as one more number of each head.
        bias = g("Reshape", g.input("bias"), integers(1, -1, 1, 1))
        bias = g("Expand", bias, integers(1, 1, heads, 1))
        unit = g("Expand", np.array(1 / _SCALE, np.float32), g("Shape", bias))
        for layer in range(self._sizes.audio_layers):
            block = f"encoder.blocks.{layer}"
            normal = self._norm(x, f"{block}.attn_ln")
            query, key, value = (self._linear(normal, f"{block}.attn.{n}") for n in _PARTS)
            parts = self._widened(query, unit), self._widened(key, bias), value
            mixed = g("com.microsoft:MultiHeadAttention", *parts, num_heads=heads, scale=_SCALE)
            x = g("Add", x, self._linear(mixed, f"{block}.attn.out"))
            x = g("Add", x, self._feed_forward(x, block))
        x = g("Squeeze", self._norm(x, "encoder.ln_post"), integers(0))
        for layer in range(self._sizes.text_layers):
            g.output(*self._keys_and_values(x, f"decoder.blocks.{layer}.cross_attn"))
        return g.finish()

    def decoder(self) -> bytes:
        g, layers = self._graph, range(self._sizes.text_layers)
        x, mask, bias = g.input("tokens"), g.input("mask"), g.input("bias")
        heard, past = (
            [(g.input(f"{what} keys {n}"), g.input(f"{what} values {n}")) for n in layers]
            for what in ("heard", "past")
        )
        present: list[str] = []
        for layer in layers:
            block = f"decoder.blocks.{layer}"
            normal = self._norm(x, f"{block}.attn_ln")
            pairs = zip(past[layer], self._keys_and_values(normal, f"{block}.attn"), strict=True)
            keys, values = (g("Concat", *pair, axis=1) for pair in pairs)
            present += keys, values
            x = g("Add", x, self._attend(normal, f"{block}.attn", keys, values, mask))
            normal = self._norm(x, f"{block}.cross_attn_ln")
            x = g("Add", x, self._attend(normal, f"{block}.cross_attn", *heard[layer], bias))
            x = g("Add", x, self._feed_forward(x, block))
        g.output(self._norm(g("Gather", x, integers(-1)), "decoder.ln"), *present)
        return g.finish()

    def scorer(self) -> bytes:
        last, name = self._graph.input("last"), f"{_EMBEDDING}.weight"
        for first in range(0, self._weights.rows(name), _ROWS_AT_ONCE):
            self._graph.output(self._product(last, self._read(name, first, _ROWS_AT_ONCE)))
        return self._graph.finish()

    def _norm(self, x: str, name: str) -> str:
        gains, offsets = self._read(f"{name}.weight"), self._read(f"{name}.bias")
        return self._graph("LayerNormalization", x, gains, offsets)

    def _widened(self, x: str, more: str) -> str:
        g = self._graph
        heads = g("Concat", g("Reshape", x, integers(0, 0, -1, _HEAD)), more, axis=3)
        return g("Reshape", heads, integers(0, 0, -1))

    def _heads(self, x: str, name: str) -> str:
        g = self._graph
        split = g("Reshape", self._linear(x, name), integers(0, -1, _HEAD))
        return g("Transpose", split, perm=[1, 0, 2])

    def _keys_and_values(self, x: str, name: str) -> Iterator[str]:
        return (self._heads(x, f"{name}.{part}") for part in _PARTS[1:])

    def _attend(self, x: str, name: str, keys: str, values: str, bias: str) -> str:
        g, queries = self._graph, self._heads(x, f"{name}.query")
        scores = g("com.microsoft:FusedMatMul", queries, keys, transB=1, alpha=_SCALE)
        mixed = g("MatMul", g("Softmax", g("Add", scores, bias)), values)
        joined = g("Reshape", g("Transpose", mixed, perm=[1, 0, 2]), integers(0, -1))
        return self._linear(joined, f"{name}.out")

    def _feed_forward(self, x: str, block: str) -> str:
        wide = self._linear(self._norm(x, f"{block}.mlp_ln"), f"{block}.mlp.0")
        return self._linear(self._graph("Gelu", wide), f"{block}.mlp.2")

    def _linear(self, x: str, name: str) -> str:
        """Each row of `x` is scaled by itself, or a few huge ones would leave the rest no bits."""
        g = self._graph
        if x not in self._scaled:
            peaks = g("Max", g("ReduceMax", g("Abs", x), integers(-1)), np.array(_TINY, np.float32))
            self._scaled[x] = g("Div", x, peaks), peaks
        rows, peaks = self._scaled[x]
        y = g("Mul", self._product(rows, self._read(f"{name}.weight")), peaks)
        return y if name.endswith(".key") else g("Add", y, self._read(f"{name}.bias"))

    def _product(self, x: str, rows: Floats) -> str:
        scales = np.abs(rows).max(axis=1).clip(_TINY) / most_steps()
        return _product(self._graph, x, np.rint(rows / scales[:, None]), scales)


def _product(g: Graph, x: str, steps: NDArray[np.floating], scales: Floats) -> str:
    return g("com.microsoft:DynamicQuantizeMatMul", x, steps.astype(np.int8).T, scales)


@cache
def most_steps() -> int:
    """An x86 processor without VNNI adds pairs of products in 16 bits, so it has room for fewer."""
    g, ones = Graph(), np.ones((64, 64), np.float32)
    g.output(_product(g, g.input("x"), 127 * ones, ones[0]))
    return 127 if np.allclose(Network(g.finish()).run({"x": ones})[0], 127 * 64) else 63
