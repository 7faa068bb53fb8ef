"""A move that is being put together."""

from dataclasses import dataclass

from coldopen.engine.moves import Move
from coldopen.engine.offers import Preview


@dataclass(frozen=True)
class Draft:
    """Never a secret move, and it holds no typed words, since the display draws it too."""

    move: Move
    preview: Preview
