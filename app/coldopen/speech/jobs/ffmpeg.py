"""Decode the sound of any recording or video, with the LGPL build of FFmpeg that Qt publishes.

Qt's own decoder stops at the first bad packet, as if the file had ended. So this uses FFmpeg's C
interface, and of its structures only the first fields, which are the same from version 7 on.
"""

import ctypes
import math
import os
import re
from collections.abc import Iterator
from ctypes import POINTER, Structure, byref, c_int, c_int64, c_uint, c_void_p
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coldopen.speech.errors import SpeechError
from coldopen.speech.sound import RATE

Block = NDArray[np.float32]
"""Sound at our rate, with a column for each channel."""

_END_OF_FILE, _ERROR = -int.from_bytes(b"EOF ", "little"), 16
_READ, _AUDIO, _FLOATS, _DISCARD_ALL = 1, 1, 3, 48
# A playlist would name other files, or addresses, so only these are read.
_CONTAINERS = b"aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg"
_CONTAINERS += b",w64,wav,wv"
_OPTIONS = {
    b"format_whitelist": _CONTAINERS,
    b"protocol_whitelist": b"file",
    b"ignore_length": b"1",  # a recorder that crashed has left a wrong one in its WAV
}
_SLACK = 0.5
"""The seconds that a whole file may seem to lack, such as a tag where two were joined."""
_GIVING_POINTERS = ("avcodec_alloc_context3", "av_packet_alloc", "av_frame_alloc")


_complainers: set[int] = set()
"""The addresses of whatever has logged an error. Some containers skip damage with no other sign."""


@ctypes.CFUNCTYPE(None, c_void_p, c_int, c_void_p, c_void_p)  # type: ignore[untyped-decorator]
def _note_complaint(source: int, level: int, *_: object) -> None:
    if level <= _ERROR:
        _complainers.add(source)


def _fields(**kinds: Any) -> list[tuple[str, Any]]:
    return list(kinds.items())


class _Stream(Structure):
    _fields_ = _fields(
        kind=c_void_p,
        numbers=c_int * 2,
        codec=c_void_p,
        private=c_void_p,
        tick=c_int * 2,
        start=c_int64,
        duration=c_int64,
        frames=c_int64,
        disposition=c_int,
        discard=c_int,
    )

    def seconds(self, ticks: int) -> float:
        return float(max(0, ticks) * self.tick[0] / (self.tick[1] or 1))


class _Container(Structure):
    _fields_ = _fields(
        pointers=c_void_p * 5,
        flags=c_int,
        count=c_uint,
        streams=POINTER(POINTER(_Stream)),
        groups_and_chapters=c_void_p * 4,
        address=c_void_p,
        start=c_int64,
        microseconds=c_int64,
    )


class _Packet(Structure):
    _fields_ = _fields(
        buffer=c_void_p,
        times=c_int64 * 2,
        data=c_void_p,
        size=c_int,
        stream=c_int,
        flags=c_int,
        side_data=c_void_p,
        side_count=c_int,
        duration=c_int64,
    )


class _Frame(Structure):
    _fields_ = _fields(
        data=c_void_p * 8,
        line_sizes=c_int * 8,
        planes=POINTER(c_void_p),
        picture=c_int * 2,
        samples=c_int,
        format=c_int,
    )


class _Layout(Structure):
    _fields_ = _fields(order=c_int, channels=c_int, mask=c_int64, opaque=c_void_p)


class Recording:
    """It frees nothing, since its process reads one file and ends."""

    def __init__(self, path: Path) -> None:
        self._name, self._container = path.name, self._open(path)
        # Only a length that the file itself states can show that some is missing.
        stated = [stream.seconds(stream.duration) for stream in self._streams()]
        _call("avformat_find_stream_info", self._container, None)
        codec = POINTER(ctypes.c_char_p)()
        self._index = _call("av_find_best_stream", self._container, _AUDIO, -1, -1, None, 0)
        if self._index < 0:
            raise SpeechError(f"{self._name} has no sound in it.")
        for number, stream in enumerate(self._streams()):
            stream.discard = 0 if number == self._index else _DISCARD_ALL
        self._stream = self._streams()[self._index]
        self._stated = sum(stated[self._index : self._index + 1])
        self.seconds: float = max(0, self._container[0].microseconds) / 1e6
        """An estimate, or 0."""
        _call("av_find_best_stream", self._container, _AUDIO, self._index, -1, byref(codec), 0)
        self._decoder = _call("avcodec_alloc_context3", codec)
        _call("avcodec_parameters_to_context", self._decoder, c_void_p(self._stream.codec))
        if not codec or _call("avcodec_open2", self._decoder, codec, None) < 0:
            raise SpeechError(f"The sound in {self._name} is locked, or of an unknown kind.")
        self._skips_silence = (codec[0] or b"").startswith(b"amr")
        self._frame = ctypes.cast(_call("av_frame_alloc"), POINTER(_Frame))
        self._resampler, self._form, self._channels = c_void_p(), (0, 0, 0), 1

    def blocks(self) -> Iterator[Block]:
        """All that can be read. If some could not, it then raises."""
        pointer = ctypes.cast(_call("av_packet_alloc"), POINTER(_Packet))
        packet, read, lost, gaps, due = pointer.contents, 0.0, 0.0, 0.0, math.inf
        while (status := _call("av_read_frame", self._container, pointer)) >= 0:
            if packet.stream == self._index:
                at, seconds = map(self._stream.seconds, (packet.times[0], packet.duration))
                blocks, failed = self._fed(pointer)
                yield from blocks
                if failed:
                    yield np.zeros((int(min(seconds, 1) * RATE), self._channels), np.float32)
                    lost += 0 if self._skips_silence else seconds or 0.02
                seconds = max(seconds, sum(map(len, blocks)) / RATE)
                read, gaps, due = read + seconds, gaps + max(0, at - due), at + seconds
            _call("av_packet_unref", pointer)
        yield from self._fed(None)[0]
        yield self._resampled(None, 0)
        if status != _END_OF_FILE:
            why = "It is damaged, or joins recordings of different kinds."
            raise SpeechError(f"{self._name} could not be read to its end. {why}")
        if ctypes.addressof(self._container.contents) in _complainers:
            self._stated, lost = max(self._stated, self.seconds), lost + gaps
        if self._stated - read > _SLACK:
            raise SpeechError(f"{self._name} is damaged, and could not be read to its end.")
        if lost > _SLACK:
            raise SpeechError(f"{self._name} is damaged: {lost:.0f} s of it could not be read.")

    def _open(self, path: Path) -> Any:
        try:
            with path.open("rb") as file:
                if not file.read(1):
                    raise SpeechError(f"{path.name} is empty.")
        except OSError as error:
            raise SpeechError(f"{path.name} cannot be read: {error.strerror}.") from error
        address, source, kind = b"file:" + os.fsencode(path), c_void_p(), POINTER(ctypes.c_char_p)()
        container, options = POINTER(_Container)(), c_void_p()
        _call("av_log_set_callback", _note_complaint)
        _complainers.clear()
        if _call("avio_open", byref(source), address, _READ) >= 0:
            # With no name, so that its contents decide what it is.
            _call("av_probe_input_buffer2", source, byref(kind), b"", None, 0, 0)
        if not kind or (kind[0] or b"").split(b",")[0] not in _CONTAINERS.split(b","):
            raise SpeechError(f"{path.name} is not a recording or a video that can be read.")
        for option in _OPTIONS.items():
            _call("av_dict_set", byref(options), *option, 0)
        if _call("avformat_open_input", byref(container), address, kind, byref(options)) < 0:
            raise SpeechError(f"{path.name} is damaged, or its recorder did not finish it.")
        return container

    def _streams(self) -> list[_Stream]:
        return [each.contents for each in self._container[0].streams[: self._container[0].count]]

    def _fed(self, packet: object) -> tuple[list[Block], bool]:
        """What the decoder makes of a packet, or of none at the end, and whether it failed."""
        blocks, failed = [], _call("avcodec_send_packet", self._decoder, packet) < 0
        while _call("avcodec_receive_frame", self._decoder, self._frame) >= 0:
            frame, rate, layout = self._frame.contents, c_int64(), _Layout()
            _call("av_opt_get_int", self._decoder, b"ar", 0, byref(rate))
            _call("av_opt_get_chlayout", self._decoder, b"ch_layout", 0, byref(layout))
            if (form := (frame.format, rate.value, layout.channels)) != self._form:
                blocks.append(self._resampled(None, 0))  # joined files can differ
                self._form, self._channels = form, layout.channels
                forms = byref(layout), _FLOATS, RATE, byref(layout), frame.format, rate.value
                _call("swr_alloc_set_opts2", byref(self._resampler), *forms, 0, None)
                if _call("swr_init", self._resampler) < 0:
                    raise SpeechError(f"The sound in {self._name} is of an unknown kind.")
            blocks.append(self._resampled(frame.planes, frame.samples))
        return blocks, failed

    def _resampled(self, planes: object, count: int) -> Block:
        room = _call("swr_get_out_samples", self._resampler, count) if self._resampler else 0
        block = np.empty((max(0, room), self._channels), np.float32)
        if room > 0:
            out = c_void_p(block.ctypes.data)
            room = _call("swr_convert", self._resampler, byref(out), room, planes, count)
        return block[: max(0, room)]


def library_paths() -> list[Path]:
    """The first brings in all that the others need."""
    package, paths = find_spec("PySide6"), []
    top = Path(*(package and package.submodule_search_locations) or ())
    files = [*top.glob("*.dll"), *top.glob("Qt/lib/lib*")]
    for name in ("avformat", "avcodec", "swresample", "avutil"):
        named = re.compile(rf"(lib)?{name}(-\d+\.dll|\.\d+\.dylib|\.so\.\d+)")
        if not (found := [file for file in files if named.fullmatch(file.name)]):
            raise ImportError("FFmpeg, which comes with PySide6-Addons, is not installed")
        paths.append(found[0])
    return paths


@cache
def _libraries() -> list[ctypes.CDLL]:
    try:
        return [ctypes.CDLL(str(path)) for path in library_paths()]
    except OSError as error:
        raise ImportError(error) from error


@cache
def _function(name: str) -> Any:
    function = next(getattr(each, name) for each in _libraries() if hasattr(each, name))
    function.restype = POINTER(ctypes.c_char) if name in _GIVING_POINTERS else c_int
    return function


def _call(name: str, *arguments: object) -> Any:
    return _function(name)(*arguments)
