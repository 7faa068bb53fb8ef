"""Stories that were opened from outside the library's folder."""

import json
import os
from contextlib import suppress
from pathlib import Path

from coldopen.storage.filesystem import real_path
from coldopen.storage.folders import note, stories_folder
from coldopen_ui.system import settings

_KEPT = 100


def is_elsewhere(path: Path) -> bool:
    return real_path(path.absolute().parent) != real_path(stories_folder())


def remember(path: Path) -> None:
    note(path)
    if is_elsewhere(path) and is_elsewhere(real := real_path(path)):
        _write([real, *(other for other in _read() if other != real)][:_KEPT])


def forget(path: Path) -> None:
    if (real := real_path(path)) in (known := _read()):
        _write([other for other in known if other != real])


def remembered() -> list[Path]:
    """One on a drive that is unplugged is left out, and comes back with the drive."""
    return [path for path in _read() if os.access(path, os.R_OK) and is_elsewhere(path)]


def _file() -> Path:
    return settings.folder() / "recent.json"


def _read() -> list[Path]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(stored := json.loads(_file().read_bytes()), list):
            names = (name for name in stored if _is_a_path(name))
            return list(dict.fromkeys(map(Path, names)))
    return []


def _is_a_path(name: object) -> bool:
    """Whether this system could have a file of that name."""
    try:
        return isinstance(name, str) and b"\0" not in os.fsencode(name)
    except UnicodeError:
        return False


def _write(paths: list[Path]) -> None:
    settings.save(_file(), list(map(str, paths)))
