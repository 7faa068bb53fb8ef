"""The files behind a pack that is being written."""

import json
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from coldopen.engine.packs import Pack
from coldopen.storage.library import free_path
from coldopen.storage.output import write_output
from coldopen.storage.packs import pack_bytes
from coldopen.storage.write_errors import saving


class Unfinished(NamedTuple):
    """Words that the pack's format would refuse."""

    section: str
    place: int
    first: str
    """What its card's first cell says, since the file may be rearranged by hand."""
    cell: str
    """With none, they are the answer to the section's question."""
    text: str


class PackFiles:
    """The pack itself is always fit to play. What it cannot hold is kept beside it."""

    def __init__(self, path: Path, pack: Pack | None = None) -> None:
        """`pack` is what the file was read as, if there is one."""
        self.path, self._pack = path, pack
        self.original: Path | None = None
        """The last copy made of a file that someone wrote by hand."""
        self._beside = path.with_name(f"{path.name}.unfinished")

    def unfinished(self) -> list[Unfinished]:
        try:
            return TypeAdapter(list[Unfinished]).validate_json(self._beside.read_bytes())
        except (OSError, ValueError):
            return []

    def write(self, pack: Pack, unfinished: list[Unfinished]) -> None:
        with saving(self.path, "written"):
            if unfinished:
                write_output(self._beside, json.dumps(unfinished).encode())
            if pack != self._pack or not self.path.exists():
                self._keep_handwriting()
                write_output(self.path, pack_bytes(pack, self.path))
                self._pack = pack
            if not unfinished:
                self._beside.unlink(missing_ok=True)

    def _keep_handwriting(self) -> None:
        """Comments, layout and encoding are not ours to lose, nor changes made meanwhile."""
        if not self.path.exists():
            return
        there = self.path.read_bytes()
        if self._pack and there == pack_bytes(self._pack, self.path):
            return
        if not (self.original and self.original.exists() and self.original.read_bytes() == there):
            copy = free_path(self.path.parent, self.path.name, ".original")
            write_output(copy, there)
            self.original = copy
