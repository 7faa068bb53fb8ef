"""A state as it is stored: JSON, compressed."""

import zlib

_LARGEST = 16_000_000


def packed(state: str) -> bytes:
    return zlib.compress(state.encode(), 1)


def unpacked(stored: bytes) -> bytes:
    """Raises zlib.error unless it is whole, matches its checksum and is of a sane size."""
    stream = zlib.decompressobj()
    state = stream.decompress(stored, _LARGEST)
    if not stream.eof:
        raise zlib.error("cut short or too large")
    return state
