"""The model that tells voices apart, the one that finds crosstalk, and getting them."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coldopen.speech import models
from coldopen.speech.errors import SpeechError
from coldopen.speech.folders import models_folder
from coldopen.speech.speakers import SpeakerModels


class Published(NamedTuple):
    repository: str
    revision: str
    name: str
    size: int
    sha256: str

    @property
    def path(self) -> Path:
        return models_folder() / f"speakers-{self.sha256[:12]}.onnx"

    def installed(self) -> Path | None:
        with suppress(OSError):
            return self.path if self.path.stat().st_size == self.size else None
        return None

    def fetch(
        self, progress: models.Progress = lambda *_: None, cancel: threading.Event | None = None
    ) -> Path:
        if not self.installed():
            models.fetch(*self, self.path, progress, cancel)
        return self.path


CHANGES = Published(
    "onnx-community/pyannote-segmentation-3.0",
    "733a93b6473d019a773298e08cefa686894b1854",
    "onnx/model.onnx",
    5_986_908,
    "057ee564753071c0b09b5b611648b50ac188d50846bff5f01e9f7bbf1591ea25",
)
PRINTS = Published(
    "csukuangfj/speaker-embedding-models",
    "0743f301363dec56491a490f6d6cbc9d67f9a3bf",
    "3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx",
    28_281_164,
    "aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2",
)


def installed(own: str | Path = "") -> SpeakerModels:
    """`own` is the user's file, in place of the published speaker model."""
    return SpeakerModels(CHANGES.installed(), _file(own) or PRINTS.installed())


def missing(own: str | Path = "") -> list[Published]:
    wanted = (CHANGES,) if _file(own) else (PRINTS, CHANGES)
    return [each for each in wanted if not each.installed()]


def install(
    progress: models.Progress, cancel: threading.Event | None = None, own: str | Path = ""
) -> None:
    """Each is of use without the other, so only the speaker model's failure is raised."""
    failures = {}
    for each in missing(own):
        try:
            each.fetch(progress, cancel)
        except SpeechError as error:
            failures[each] = error
    if PRINTS in failures:
        raise failures[PRINTS]


def _file(own: str | Path) -> Path | None:
    path = Path(own).expanduser()
    return path.absolute() if own and path.is_file() else None
