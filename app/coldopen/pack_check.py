"""Say what a pack holds, for `coldopen check`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from coldopen.engine.packs import game_of, read_pack
from coldopen.errors import InvalidInput
from coldopen.games import GAMES
from coldopen.words import listed


def describe_pack(path: Path) -> list[str]:
    """Every value as it was read, or InvalidInput with the file, the place and the cause."""
    game_id = game_of(path)
    game = GAMES.get(game_id)
    model = game.rules.pack_type if game else None
    if not game or not model:
        known = listed((f"“{game.id}”" for game in GAMES.values() if game.pack_noun), "or")
        raise InvalidInput(f"{path.name}, “game”: it must be {known}, not “{game_id}”.")
    values = read_pack(path, model).model_dump(mode="json")
    return [f"A {game.pack_noun} for {game.title}", *_lines(values, "")]


def _lines(values: dict[str, Any], indent: str) -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, list):
            value = {str(number): item for number, item in enumerate(value, 1)}
        if isinstance(value, dict):
            yield f"{indent}{key}:" + ("" if value else " none")
            yield from _lines(value, indent + "  ")
        elif value not in (None, ""):
            yield f"{indent}{key}: " + str(value).replace("\n", f"\n{indent}    ")
