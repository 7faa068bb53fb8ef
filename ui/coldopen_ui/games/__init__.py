"""Each game's table. `coldopen_ui.games.<package>.layout` must be a `Layout`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from coldopen.games import Game
    from coldopen_ui.table.canvas import Canvas


class Layout(Protocol):
    def draw(self, canvas: Canvas, view: Any) -> None:
        """Draw this game's public view in `canvas.area`."""


def layout_of(game: Game) -> Layout:
    return cast("Layout", import_module(f"{__name__}.{game.package}.layout"))
