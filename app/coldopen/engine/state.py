"""What every game's state and house rules have."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeVar

from pydantic import Field

from coldopen.engine.figures import Blocking, Note
from coldopen.engine.model import Frozen, Mutable
from coldopen.words import TextId

Person = TextId
"""A person is known by the id of the first name they gave, which outlasts a renaming."""


class Cast(Mutable):
    seats: list[Person]
    renamed: dict[Person, TextId] = Field(default_factory=dict)

    def name(self, person: Person) -> TextId:
        return self.renamed.get(person, person)

    def add_seat(self, name: TextId) -> int:
        self.seats.append(name)
        return len(self.seats) - 1


class Stage(Mutable):
    """Where play stands, with whatever has to be remembered there. The last is "closed"."""

    name: str


StageT = TypeVar("StageT", bound=Stage)


def changed(pile: tuple[Any, ...], index: int, **fields: object) -> tuple[Any, ...]:
    """A tuple of frozen dataclasses, with new values in one of them."""
    items = list(pile)
    items[index] = replace(items[index], **fields)
    return tuple(items)


class GameState(Mutable):
    """Stored whole at every step, so keep it small. It holds ids, never typed text.

    What piles up as a story goes on belongs in a tuple, which starts as `()`. A move may replace
    the tuple but never changes anything in it, so it need not be copied.
    """

    ASIDE_FIELDS: ClassVar[tuple[str, ...]] = ("notes", "blocking")
    """The fields that asides change, and no move does. Undo leaves them alone."""

    cast: Cast
    stage: Stage
    away: list[int] = Field(default_factory=list)
    """The seats that are sitting out."""
    disclosed: list[TextId] = Field(default_factory=list)
    """Text that was written in secret and has since been shown to the table."""
    ended_early: bool = False
    pictures: dict[str, str] = Field(default_factory=dict)
    """The portrait that each person came with, by their key. The story adds any that is missing."""
    notes: tuple[Note, ...] = ()
    blocking: tuple[Blocking, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.cast.seats))

    @property
    def step(self) -> str:
        """The name that a move's `at` is matched against."""
        return self.stage.name

    def standing_elements(self) -> Mapping[str, TextId | None]:
        """What keeps its words on the table, named as in `Told`, and the words of each."""
        return {}

    def reword_element(self, name: str, text: TextId | None) -> None:
        """The journal has other words for one of those."""
        raise NotImplementedError

    def draft(self) -> Self:
        """A copy for a move to change."""
        shared = {name: value for name, value in vars(self).items() if isinstance(value, tuple)}
        copied = self.model_validate_json(self.model_dump_json(exclude=set(shared)))
        return copied.model_copy(update=shared)

    def at(self, kind: type[StageT]) -> StageT:
        """The stage, for a move that is only open at this kind."""
        assert isinstance(self.stage, kind)
        return self.stage


class HouseRules(Frozen):
    """A game's options. Setup and exports show each field's title and description.

    A field may be a bool, a bounded int, an optional one, or a Literal of strings. Setup keeps
    it folded away unless it has `json_schema_extra={"prominent": True}`. The extra
    "none_is" gives the word for None, which is otherwise "Off".

    Bools with the same extra "choice" are one question at setup: the choice's "title", with the
    "label" and "detail" of answering no to all. Each of them includes those before it.
    """

    def length(self, players: int, pack: Frozen | None = None) -> str:
        """Roughly how long a story will take with these options."""
        return ""
