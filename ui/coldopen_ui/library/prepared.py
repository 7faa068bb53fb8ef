"""The pack that has been prepared to follow a story. Only its file's name is kept here."""

import json
from contextlib import suppress
from pathlib import Path

from coldopen_ui.system import settings


def after(origin: str) -> Path | None:
    with suppress(OSError, ValueError):
        if (name := _read().get(origin)) and Path(name).is_file():
            return Path(name)
    return None


def note(origin: str, pack: Path) -> None:
    settings.save(_file(), _read() | {origin: str(pack)})


def _file() -> Path:
    return settings.folder() / "prepared.json"


def _read() -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        return {origin: str(name) for origin, name in json.loads(_file().read_bytes()).items()}
    return {}
