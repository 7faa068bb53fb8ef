"""Pictures, and the strings that name them in a state, a pack or a view.

"portrait:SEED" and "backdrop:KIND:SEED:HOUR" are drawn. "photo:ID" is one of the group's own.
"""

import hashlib
import os
import re
from typing import Literal, NamedTuple

Use = Literal["handout", "portrait", "backdrop"]
JPEG, SVG = "image/jpeg", "image/svg+xml"
PHOTO = re.compile(r"photo:[0-9a-f]{32}")
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".heic", ".heif")
LARGEST_FILE = 100_000_000
LONGEST_SIDE = 2048
LARGEST_STORED = 16_000_000
"""Bytes. It is more than a JPEG of that side can take."""


class Picture(NamedTuple):
    data: bytes
    width: int
    height: int
    mime: str = JPEG

    def __repr__(self) -> str:
        return f"Picture({self.width}×{self.height}, {self.mime})"


def name_photo(data: bytes, salt: str = "") -> str:
    """Half is random, so that a struck photo can be added again. Half is its checksum."""
    salt = salt or os.urandom(8).hex()
    return f"photo:{salt}{hashlib.sha256(salt.encode() + data).hexdigest()[:16]}"


def is_named(data: bytes, photo: str) -> bool:
    return name_photo(data, photo[6:22]) == photo


def file_name(photo: str) -> str:
    return f"{photo.removeprefix('photo:')}.jpg"
