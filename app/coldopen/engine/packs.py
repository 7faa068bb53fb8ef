"""Read a pack: a TOML file that a group may have edited."""

import tomllib
from pathlib import Path
from typing import TypeVar

from coldopen.engine.model import Frozen

Pack = TypeVar("Pack", bound=Frozen)


def read_pack(path: Path, model: type[Pack]) -> Pack:
    return model.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
