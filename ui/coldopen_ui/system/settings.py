"""What the app remembers between runs."""

import json
import logging
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QStandardPaths, Signal

from coldopen.storage.filesystem import atomic_write, cause_of
from coldopen.words import clean, listed

TEXT_SIZES = range(100, 151, 10)
MARGINS = range(11)
VOLUMES = range(0, 101, 10)


def folder() -> Path:
    """Where settings and the log are kept. It may not exist yet."""
    if chosen := os.environ.get("COLDOPEN_SETTINGS"):
        return Path(chosen)
    place = QStandardPaths.StandardLocation.GenericConfigLocation
    return Path(QStandardPaths.writableLocation(place)) / "coldopen"


def save(path: Path, value: object) -> None:
    """As JSON. A failure is only logged, since the app works without any of these files."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as scratch:
            scratch.write_text(json.dumps(value, indent=2), encoding="ascii")
    except (OSError, RecursionError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        logging.getLogger(__name__).warning("%s was not saved: %s", path.name, cause)


@dataclass(frozen=True)
class SettingValues:
    text_size: int = 100
    """A percentage."""
    reduced_motion: bool = False
    four_colours: bool = False
    volume: int = 70
    """A percentage."""
    muted: bool = False
    mirrored: bool = False
    high_contrast: bool = False
    margin: int = 0
    """The percentage of the display left empty at each edge."""
    titles: bool = True
    display_screen: str = ""
    """The screen that was chosen for the display, if one was."""
    room_screen: str = ""
    """The screen that the display last filled, which everyone can see."""
    display_open: bool = False
    window_place: str = ""
    display_place: str = ""
    last_players: str = ""
    """One name on each line."""
    microphone: str = ""
    """Empty for the system's choice."""
    language: str = "en"
    speech_model: str = ""
    """A name, or the path of the user's own. Empty for the default."""
    speaker_model: str = ""
    """The path of the user's own. Empty for the published one."""


class Settings(QObject):
    """A value that cannot be used falls back alone, and names from other versions are kept."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._path = folder() / "settings.json"
        self.problem = ""
        """What in the file was not used. It may have said which screens the room can see."""
        self._stored = self._read()
        ranges = {"text_size": TEXT_SIZES, "margin": MARGINS, "volume": VOLUMES}
        usable: dict[str, Any] = {
            name: clean(value) if isinstance(value, str) else value
            for name, default in asdict(SettingValues()).items()
            if type(value := self._stored.get(name)) is type(default)
            and (name not in ranges or value in ranges[name])
        }
        self.now = SettingValues(**usable)
        if odd := [f"“{n}”" for n in asdict(self.now) if n in self._stored and n not in usable]:
            self.problem = (
                f"{self._path} has been read, but Cold Open cannot use its {listed(odd)}."
            )

    def set(self, **values: Any) -> None:
        before, self.now = self.now, replace(self.now, **values)
        if self.now == before:
            return
        save(self._path, self._stored | asdict(self.now))
        self.changed.emit()

    def _read(self) -> dict[str, object]:
        where = 1
        try:
            stored = json.loads(self._path.read_bytes())
        except OSError:
            return {}
        except (ValueError, RecursionError) as error:
            stored, where = None, getattr(error, "lineno", 1)
        if isinstance(stored, dict):
            return stored
        self.problem = (
            f"{self._path} cannot be read at line {where}, and is now settings.unreadable."
        )
        with suppress(OSError):
            self._path.replace(self._path.with_suffix(".unreadable"))
        return {}
