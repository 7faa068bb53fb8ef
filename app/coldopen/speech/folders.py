"""Where clips and models are kept: on this computer, and never in a folder that roams."""

import os
from pathlib import Path

from platformdirs import user_data_path


def _data_folder() -> Path:
    return Path(os.environ.get("COLDOPEN_DATA") or user_data_path("coldopen", appauthor=False))


def clips_folder() -> Path:
    return _data_folder() / "clips"


def models_folder() -> Path:
    return Path(os.environ.get("COLDOPEN_MODELS") or _data_folder() / "models")
