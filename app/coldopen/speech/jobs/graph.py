"""Write a network in ONNX's format, which is a few protocol buffers."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coldopen.speech.jobs.onnx import TYPES

_IR_VERSION, _OPERATOR_SETS = 9, {"": 20, "com.microsoft": 1}
_FLOAT, _INTEGER, _INTEGERS = 1, 2, 7
Value = str | NDArray[Any]
"""The name of something that the network has, or a constant. "" leaves an input out."""


class Graph:
    def __init__(self) -> None:
        self._parts: list[bytes] = [_field(2, "graph")]

    def input(self, name: str, dtype: str = "f4") -> str:
        self._parts.append(_field(11, _field(1, name) + _tensor_type(dtype)))
        return name

    def output(self, *names: str) -> None:
        self._parts += [_field(12, _field(1, name) + _tensor_type("f4")) for name in names]

    def __call__(self, operator: str, *inputs: Value, **attributes: float | list[int]) -> str:
        """Add a node, and give the name of its result."""
        domain, _, kind = operator.rpartition(":")
        node = [_field(1, each if isinstance(each, str) else self._keep(each)) for each in inputs]
        name = f"v{len(self._parts)}"
        node += [_field(2, name), _field(4, kind), _field(7, domain)]
        node += [_field(5, _attribute(*each)) for each in attributes.items()]
        self._parts.append(_field(1, b"".join(node)))
        return name

    def finish(self) -> bytes:
        """The graph is left empty, so that its weights are in memory only once."""
        parts, self._parts = self._parts, []
        sets = [_field(8, _field(1, name) + _field(2, n)) for name, n in _OPERATOR_SETS.items()]
        graph = _varint(7 << 3 | 2) + _varint(sum(map(len, parts)))
        return b"".join([_field(1, _IR_VERSION), *sets, graph, *parts])

    def _keep(self, constant: NDArray[Any]) -> str:
        name = f"c{len(self._parts)}"
        about = [_field(1, size) for size in constant.shape]
        about += [_field(2, TYPES[constant.dtype]), _field(8, name), _field(9, constant.tobytes())]
        self._parts.append(_field(5, b"".join(about)))
        return name


def integers(*numbers: int) -> NDArray[np.int64]:
    return np.array(numbers, np.int64)


def _attribute(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        kind, body = _INTEGERS, b"".join(_field(8, each) for each in value)
    elif isinstance(value, int):
        kind, body = _INTEGER, _field(3, value)
    else:
        kind, body = _FLOAT, _varint(2 << 3 | 5) + struct.pack("<f", value)
    return _field(1, name) + body + _field(20, kind)


def _tensor_type(dtype: str) -> bytes:
    return _field(2, _field(1, _field(1, TYPES[np.dtype(dtype)])))


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    body = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(body)) + body


def _varint(number: int) -> bytes:
    number %= 2**64
    low, rest = number & 127, number >> 7
    return bytes([low | 128]) + _varint(rest) if rest else bytes([low])
