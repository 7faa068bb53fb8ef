"""Run a neural network with ONNX Runtime, through its C interface.

Its own Python package has no wheels for the newest Python or for Intel Macs. sherpa-onnx publishes
the same library for every system, bound to no Python. The C interface is a table that only grows.
"""

import ctypes
import math
import weakref
from collections.abc import Mapping
from ctypes import POINTER, byref, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_void_p
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TYPES = {
    np.dtype(name): number
    for number, name in {1: "f4", 2: "u1", 3: "i1", 6: "i4", 7: "i8", 9: "?", 10: "f2"}.items()
}
"""ONNX's number for each of NumPy's."""
_DTYPES = {number: dtype for dtype, number in TYPES.items()}
_VERSION, _ONLY_FATAL = 17, 4
# Each function's place in the table `OrtApi`, and its arguments: pointer, integer or size.
_FUNCTIONS = {
    "GetErrorMessage": (2, "p"),
    "CreateEnv": (3, "ipp"),
    "DisableTelemetryEvents": (6, "p"),
    "CreateSessionFromArray": (8, "ppspp"),
    "Run": (9, "ppppspsp"),
    "CreateSessionOptions": (10, "p"),
    "DisableMemPattern": (17, "p"),
    "DisableCpuMemArena": (19, "p"),
    "SetIntraOpNumThreads": (24, "pi"),
    "SessionGetInputCount": (30, "pp"),
    "SessionGetOutputCount": (31, "pp"),
    "SessionGetInputName": (36, "pspp"),
    "SessionGetOutputName": (37, "pspp"),
    "CreateTensorWithDataAsOrtValue": (49, "ppspsip"),
    "GetTensorMutableData": (51, "pp"),
    "GetTensorElementType": (60, "pp"),
    "GetDimensionsCount": (61, "pp"),
    "GetDimensions": (62, "pps"),
    "GetTensorTypeAndShape": (65, "pp"),
    "CreateCpuMemoryInfo": (69, "iip"),
    "GetAllocatorWithDefaultOptions": (78, "p"),
    "ReleaseSession": (95, "p"),
    "ReleaseValue": (96, "p"),
    "ReleaseTensorTypeAndShapeInfo": (99, "p"),
    "ReleaseSessionOptions": (100, "p"),
    "AddSessionConfigEntry": (130, "ppp"),
}


class NetworkError(ValueError):
    """The model is damaged, or does not take what it was given."""


class Network:
    def __init__(self, model: Path | bytes, threads: int = 1, pooled: bool = False) -> None:
        """If pooled it keeps the most memory that a run took, and the next need not ask for any."""
        model = model if isinstance(model, bytes) else model.read_bytes()
        environment, options = _environment(), _made("CreateSessionOptions")
        _call("SetIntraOpNumThreads", options, threads)
        _call("DisableMemPattern", options)  # each clip has its own length
        if not pooled:
            _call("DisableCpuMemArena", options)
        # A waiting thread gives its core back.
        _call("AddSessionConfigEntry", options, b"session.intra_op.allow_spinning", b"0")
        try:
            self._session = _made("CreateSessionFromArray", environment, model, len(model), options)
        finally:
            _api()["ReleaseSessionOptions"](options)
        weakref.finalize(self, _api()["ReleaseSession"], self._session)
        self._memory = _made("CreateCpuMemoryInfo", 0, 0)
        self.inputs, self.outputs = self._names("Input"), self._names("Output")

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """Every output, in the order of `outputs`."""
        arrays = [np.asarray(each, order="C") for each in inputs.values()]
        given = (c_void_p * len(arrays))(*map(self._tensor, arrays))
        made = (c_void_p * len(self.outputs))()
        names, wanted = (
            (c_char_p * len(each))(*map(str.encode, each)) for each in (inputs, self.outputs)
        )
        try:
            _call("Run", self._session, None, names, given, len(given), wanted, len(made), made)
        finally:
            for tensor in given:
                _api()["ReleaseValue"](tensor)
        return [_array(tensor or 0) for tensor in made]

    def _names(self, side: str) -> list[str]:
        allocator = _made("GetAllocatorWithDefaultOptions")
        return [
            ctypes.string_at(_made(f"SessionGet{side}Name", self._session, n, allocator)).decode()
            for n in range(_made(f"SessionGet{side}Count", self._session))
        ]

    def _tensor(self, array: NDArray[Any]) -> int:
        shape = (c_int64 * array.ndim)(*array.shape)
        about = array.ctypes.data, array.nbytes, shape, array.ndim, TYPES[array.dtype]
        return _made("CreateTensorWithDataAsOrtValue", self._memory, *about)


def _array(tensor: int) -> NDArray[Any]:
    """It shares the tensor's memory, and releases it when nothing uses it any more."""
    about = _made("GetTensorTypeAndShape", tensor)
    shape = (c_int64 * _made("GetDimensionsCount", about))()
    _call("GetDimensions", about, shape, len(shape))
    dtype = _DTYPES[_made("GetTensorElementType", about)]
    _api()["ReleaseTensorTypeAndShapeInfo"](about)
    # ctypes keeps a type for each size of array, so there is one, and a part of it is used.
    memory = (ctypes.c_char * 2**40).from_address(_made("GetTensorMutableData", tensor) or tensor)
    weakref.finalize(memory, _api()["ReleaseValue"], tensor)
    return np.frombuffer(memoryview(memory), dtype, math.prod(shape)).reshape(shape[:])


def library_path() -> Path:
    package = find_spec("sherpa_onnx")
    for folder in (package and package.submodule_search_locations) or ():
        for path in Path(folder, "lib").glob("*onnxruntime.*"):
            if path.suffix != ".lib":
                return path
    raise ImportError("ONNX Runtime is not installed")


@cache
def _api() -> dict[str, Any]:
    try:
        library = ctypes.CDLL(str(library_path()))
    except OSError as error:
        raise ImportError(error) from error
    library.OrtGetApiBase.restype = POINTER(ctypes.CFUNCTYPE(POINTER(c_void_p), c_uint32))
    table = library.OrtGetApiBase()[0](_VERSION)
    kinds = {"p": c_void_p, "i": c_int, "s": c_size_t}
    return {
        name: ctypes.CFUNCTYPE(c_void_p, *(kinds[each] for each in arguments))(table[place])
        for name, (place, arguments) in _FUNCTIONS.items()
    }


@cache
def _environment() -> int:
    environment = _made("CreateEnv", _ONLY_FATAL, b"coldopen")
    _call("DisableTelemetryEvents", environment)
    return environment


def _call(function: str, *arguments: object) -> None:
    if status := _api()[function](*arguments):
        message = ctypes.string_at(_api()["GetErrorMessage"](status))
        raise NetworkError(message.decode(errors="replace"))


def _made(function: str, *arguments: object) -> int:
    """What a function gives through its last argument: a pointer, or a number."""
    result = c_size_t()
    _call(function, *arguments, byref(result))
    return result.value
