"""The pack that has been prepared to follow a story. Only its file's name is kept here."""

import json
import logging
from contextlib import suppress
from pathlib import Path

from coldopen.storage.filesystem import atomic_write, cause_of
from coldopen_ui.system import settings


def after(origin: str) -> Path | None:
    with suppress(OSError, ValueError):
        if (name := _read().get(origin)) and Path(name).is_file():
            return Path(name)
    return None


def note(origin: str, pack: Path) -> None:
    try:
        _file().parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(_file()) as scratch:
            scratch.write_text(json.dumps(_read() | {origin: str(pack)}), encoding="ascii")
    except OSError as error:  # it is still on setup's list
        logging.getLogger(__name__).warning("A prepared pack was not noted: %s", cause_of(error))


def _file() -> Path:
    return settings.folder() / "prepared.json"


def _read() -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        return {origin: str(name) for origin, name in json.loads(_file().read_bytes()).items()}
    return {}
