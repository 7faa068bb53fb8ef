"""A game's part of a recap."""

from coldopen.engine.model import Frozen
from coldopen.engine.views import View


class Outline(Frozen):
    """Short public lines, the most important of each kind first."""

    premise: tuple[str, ...] = ()
    """Left empty, it is whatever was told in the first scene."""
    cast: tuple[str, ...]
    standing: tuple[str, ...] = ()
    """Where things stand, beyond the stage."""


def players(view: View) -> tuple[str, ...]:
    return tuple(f"{seat.name}, {seat.role}" if seat.role else seat.name for seat in view.seats)
