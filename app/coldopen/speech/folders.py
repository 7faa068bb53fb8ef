"""Where clips and models are kept: on this computer, and never in a folder that roams."""

import os
from pathlib import Path

from coldopen.storage.filesystem import data_folder


def clips_folder() -> Path:
    return data_folder() / "clips"


def models_folder() -> Path:
    return Path(os.environ.get("COLDOPEN_MODELS") or data_folder() / "models")
