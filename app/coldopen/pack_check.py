"""Say what a pack holds, for `coldopen check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coldopen.engine.packs import open_pack
from coldopen.games import GAMES


def describe_pack(path: Path) -> list[str]:
    """Every value as it was read, or InvalidInput with the file, the place and the cause."""
    read = open_pack(path, [model for game in GAMES.values() if (model := game.rules.pack_type)])
    game, warning = GAMES[read.pack.GAME], read.warning(secrets=True)
    values = _lines(read.pack.model_dump(mode="json"), "")
    # The warning comes last, where a long pack cannot scroll it away.
    return [f"A {game.pack_noun} for {game.title}", *values, *([warning] if warning else [])]


def _lines(values: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, list):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict):
            yield f"{indent}{key}:" + ("" if value else " none")
            yield from _lines(value, indent + "  ")
        elif value not in (None, ""):
            yield f"{indent}{key}: " + str(value).replace("\n", f"\n{indent}    ")
