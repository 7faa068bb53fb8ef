"""The part of a game that a group may rewrite. `coldopen.packs` reads and writes its files."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

from pydantic import Field

from coldopen.engine.boards import Board, BoardCard
from coldopen.engine.model import Frozen
from coldopen.words import NAME_LIMIT


class Pack(Frozen):
    """What every pack has. Field names are lower case, since a file's keys are made so."""

    GAME: ClassVar[str]
    """The id that the file's `game` key must give."""

    title: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
    about: Annotated[str, Field(max_length=2000)] = ""

    @property
    def blank(self) -> bool:
        """It leaves everything to the table, so no two stories of it are alike."""
        return False

    @classmethod
    def board(cls, cards: Mapping[str, Sequence[BoardCard]]) -> Board:
        """How the workshop lays it out, given each section's cards.

        A section is named for its key, such as "tables.task". The one named "top" has the keys
        that come before any heading.
        """
        raise NotImplementedError

    @classmethod
    def fresh(cls) -> Self | None:
        """What a new one starts as. With none, a new one is a copy of another."""
        return None
