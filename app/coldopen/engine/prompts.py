"""What we have written for a game, in resources/ideas/GAME.toml.

Each moment of play is a table there. Its "ideas" are for a player who is stuck, and its "stock"
lines are what bots tell in a demo.
"""

import tomllib
from functools import cached_property
from typing import Any

import coldopen_resources


class Prompts:
    def __init__(self, game_id: str) -> None:
        self._game_id = game_id

    def ideas(self, moment: str) -> tuple[str, ...]:
        return tuple(self.tables.get(moment, {}).get("ideas", ()))

    def stock(self, moment: str) -> tuple[Any, ...]:
        return tuple(self.tables.get(moment, {}).get("stock", ()))

    @cached_property
    def tables(self) -> dict[str, Any]:
        """The whole file, which may hold a game's own tables too."""
        return tomllib.loads(coldopen_resources.read(f"ideas/{self._game_id}.toml"))
