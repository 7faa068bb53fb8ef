"""Messages between the app and its child processes: some JSON, and perhaps some sound."""

import json
import struct
from typing import IO, Any

Fields = dict[str, Any]
Message = tuple[Fields, bytes]
_LENGTHS = struct.Struct("<II")


def write(pipe: IO[bytes], fields: Fields, sound: bytes = b"") -> None:
    text = json.dumps(fields).encode()
    pipe.write(_LENGTHS.pack(len(text), len(sound)) + text + sound)
    pipe.flush()


def read(pipe: IO[bytes]) -> Message:
    """Raises EOFError once the other end has gone."""

    def exactly(count: int) -> bytes:
        if len(data := pipe.read(count)) < count:
            raise EOFError
        return data

    text, sound = map(exactly, _LENGTHS.unpack(exactly(_LENGTHS.size)))
    return json.loads(text), sound
