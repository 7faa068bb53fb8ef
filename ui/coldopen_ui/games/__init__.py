"""Each game's table. `coldopen_ui.games.<package>.layout` is a `Layout`, if the game has one."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from coldopen.games import Game
    from coldopen_ui.table.canvas import Canvas


class Layout(Protocol):
    @property
    def KEYS(self) -> Mapping[str, str]:
        """The digit of each move that has one, by its offer's id or verb, or its group's id.

        A move that is always gold needs none, and a secret one must have none.
        """

    def draw(self, canvas: Canvas, view: Any) -> None:
        """Draw this game's public view in `canvas.area`."""


@cache
def layout_of(game: Game) -> Layout:
    own = f"{__name__}.{game.package}"
    name = f"{own}.layout" if find_spec(own) else f"{__name__}.default_layout"
    return cast("Layout", import_module(name))
