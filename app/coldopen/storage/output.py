"""Write something made from a story: whole or not at all, and never over a story."""

from pathlib import Path

from coldopen.errors import InvalidInput, SaveFailed
from coldopen.storage import reading
from coldopen.storage.filesystem import atomic_write, real_path, saving
from coldopen.storage.schema import SUFFIX


def check_output(path: Path) -> Path:
    """The file that the path leads to, if it may be written."""
    with saving(path, "written"):
        real = real_path(path)
        if real.suffix.lower() == SUFFIX or reading.claims_to_be_story(real):
            raise InvalidInput(f"{path.name} is a story, so it was not written over.")
        if real.exists() and not real.is_file():
            raise InvalidInput(f"{path} is a folder or a device. Give a file’s name.")
        if not real.parent.is_dir():
            raise SaveFailed(f"{path.name} was not written: there is no folder {real.parent}.")
    return real


def write_output(path: Path, contents: bytes) -> None:
    with saving(path, "written"), atomic_write(check_output(path)) as scratch:
        scratch.write_bytes(contents)
