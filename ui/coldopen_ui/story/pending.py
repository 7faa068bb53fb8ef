"""A move that is being put together."""

from dataclasses import dataclass

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Preview


@dataclass(frozen=True)
class PendingMove:
    """Never a secret move, and it holds no typed words, since the display draws it too."""

    move: MoveRequest
    preview: Preview
