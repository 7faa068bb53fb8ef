"""A move is one class: when it is offered, what it would do, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, Generic, get_origin, get_type_hints

from pydantic import TypeAdapter

from coldopen.engine.context import Context, OptionsT, PackT, StateT
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer, Preview
from coldopen.words import Who


class By(Enum):
    """Who is offered a move. A seat's number may stand in place of these."""

    ACTING = auto()
    """Those whom the cue names, or the table if it names nobody."""
    TABLE = auto()
    ANY_SEAT = auto()


class Move(ABC, Generic[StateT, OptionsT, PackT]):
    """Declared as `class Follow(Move, id="follow:{player}", at="images")`.

    Its annotated attributes are its arguments: one for the id's subject, and one for each input,
    with a default if the offer may leave that input out. They are converted to their types before
    `preview` and `play`. Inputs without an attribute are answers to requests for chance.
    """

    id: ClassVar[str]
    _subject: ClassVar[str] = ""
    _at: ClassVar[Sequence[str]] = ()
    _by: ClassVar[By | int] = By.ACTING

    def __init_subclass__(
        cls, id: str = "", at: str | Sequence[str] = (), by: By | int | None = None
    ) -> None:
        """`at` names the steps where it is open; none means all. What is left out is inherited."""
        super().__init_subclass__()
        if id:
            cls.id, _, cls._subject = id.removesuffix("}").partition(":{")
        cls._at = ((at,) if isinstance(at, str) else at) or cls._at
        cls._by = cls._by if by is None else by

    def __init__(self, game: Context[StateT, OptionsT, PackT], who: Who) -> None:
        self.game = game
        self.state = game.state
        self.who = who

    @abstractmethod
    def offers(self) -> Iterator[Offer]:
        """None, one, or one for each subject. The arguments are not known yet."""

    def forced(self) -> bool:
        """Whether it is the only answer, with nothing to talk over, and so needs no press."""
        return False

    def preview(self) -> Preview:
        """Asked before every `play`, so a refusal is written here and nowhere else."""
        return Preview()

    @abstractmethod
    def play(self) -> None: ...

    @property
    def mover(self) -> int:
        """The seat behind a move that only seats are offered."""
        assert self.who is not None
        return self.who

    @classmethod
    def id_for(cls, subject: object) -> str:
        return f"{cls.id}:{subject}"

    @classmethod
    def is_open_at(cls, step: str) -> bool:
        return not cls._at or step in cls._at

    @classmethod
    def is_for(cls, who: Who, acting: Sequence[int]) -> bool:
        if cls._by is By.ACTING:
            return who in acting if acting else who is None
        return who is not None if cls._by is By.ANY_SEAT else who == _seat(cls._by)

    def fill(self, request: MoveRequest) -> None:
        given = dict(request.values) | ({self._subject: request.subject} if self._subject else {})
        for name, adapter in _arguments(type(self)).items():
            if name in given:
                setattr(self, name, adapter.validate_python(given.pop(name)))
        self.game.answers = given


def moves_in(*modules: ModuleType) -> tuple[type[Move[Any, Any, Any]], ...]:
    """The moves that these modules declare with an id, in the order that they are written."""
    return tuple(
        kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Move) and "id" in vars(kind)
        if kind.__module__ == module.__name__
    )


def _seat(by: By | int) -> Who:
    return None if isinstance(by, By) else by


@cache
def _arguments(kind: type) -> dict[str, TypeAdapter[Any]]:
    own = get_type_hints(kind, include_extras=True).items()
    return {name: _adapter(hint) for name, hint in own if get_origin(hint) is not ClassVar}


_adapter = cache(TypeAdapter[Any])
