"""What a game has to provide, and the one dispatch of its moves."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field, JsonValue

from coldopen.engine import overrides
from coldopen.engine.boards import Board, Edit
from coldopen.engine.chance import Seed
from coldopen.engine.context import (
    Context,
    IsStruck,
    OptionsT,
    PackT,
    Source,
    StateT,
    Store,
    none_struck,
)
from coldopen.engine.events import Folding, Sentences
from coldopen.engine.figures import Figure, Staging
from coldopen.engine.inputs import MoveRequest
from coldopen.engine.model import Frozen
from coldopen.engine.moves import Move, moves_in
from coldopen.engine.offers import Offer, Preview
from coldopen.engine.state import Cast, GameState, HouseRules
from coldopen.engine.views import Character, Clue, Cue, Outline, Panel, Upshot, View, players
from coldopen.words import TextId, Who

ViewT = TypeVar("ViewT", bound=View)
_OVERRIDES = moves_in(overrides)
_SOMEWHERE = Figure(key="somewhere", kind="place", name="Somewhere", named=False)


class CarryOver(Frozen):
    """Something that one story leaves for a later one to take up at setup."""

    key: str
    """The same in every story that mentions this thing; the latest story's word counts."""
    label: str
    detail: str = ""
    record: tuple[str, ...] = ()
    """What it has been through."""
    episodes: tuple[str, ...] = ()
    """A name for each story that its record tells of. The one that left it is last."""
    player: str = ""
    """Who last played it, if it is a character that can be played again."""
    seat: int | None = None
    """Setup gives it to this seat. A character without one waits to be called on."""
    secret: bool = False
    """Whether it returns is for one player to decide in play, so setup passes it on unseen."""
    background: bool = False
    """It is only a name in who's who, which setup passes on with the rest of its campaign."""
    picture: str = ""
    listed_as: str = ""
    """Its key in the who's who of the story that left it, if that is another."""
    data: dict[str, JsonValue]
    sources: dict[str, Source] = Field(default_factory=dict)
    """Where each of its texts comes from. The story turns these into the ids of passages."""
    gone: bool = False
    """Nothing is left to take up, so setup drops what earlier stories said under this key."""


class Rules(ABC, Generic[StateT, OptionsT, PackT, ViewT]):
    """One game, set up for one story. It keeps no state of its own."""

    state_type: ClassVar[type[GameState]]
    options_type: ClassVar[type[HouseRules]] = HouseRules
    pack_type: ClassVar[type[Frozen] | None] = None
    moves: ClassVar[Sequence[type[Move[Any, Any, Any]]]]
    """In the order of their buttons."""
    sentences: ClassVar[Sentences]
    """Its keys and their arguments are stored, so changing either takes an upgrade."""
    folds: ClassVar[Sequence[Folding]] = ()
    terms: ClassVar[Sequence[str]] = ()
    """The game's own names, which the recogniser should spell right."""
    telling_steps: ClassVar[Collection[str]] = ()
    """Those at which the cue's speaker is asked to tell, so that Listen writes it down."""
    lead_in_moves: ClassVar[Collection[str]] = ()
    """The verbs of those that only get a telling ready, and leave its words for the next move."""
    recalled: ClassVar[Collection[str]] = ()
    """The keys of the events that a recap quotes, if they have words that were read out."""

    def __init__(self, options: OptionsT, pack: PackT, struck: IsStruck = none_struck) -> None:
        self.options = options
        self.pack = pack
        self.struck = struck

    # What a game writes.

    @abstractmethod
    def first_state(self, cast: Cast) -> StateT: ...

    @abstractmethod
    def start(self, game: Context[StateT, OptionsT, PackT], kept: Sequence[CarryOver]) -> None:
        """Lay the table. The first event must open a scene."""

    @abstractmethod
    def cue(self, game: Context[StateT, OptionsT, PackT]) -> Cue: ...

    @abstractmethod
    def progress(self, state: StateT) -> str:
        """Where the story is: "Memory 3 of 5"."""

    @abstractmethod
    def describe(self, game: Context[StateT, OptionsT, PackT], who: Who, cue: Cue) -> ViewT:
        """What this viewer may know. The stage and the cue are added to it."""

    def name_hero(self, game: Context[StateT, OptionsT, PackT], name: TextId) -> None:
        """Just after the start, if setup was given a name for the game's `hero`."""
        raise NotImplementedError

    def make(self, move: Move[StateT, OptionsT, PackT]) -> None:
        """Override this for what comes before or after every move."""
        move.play()

    def advise(
        self, view: ViewT, who: Who, offers: Sequence[Offer], rng: Random
    ) -> MoveRequest | None:
        """A sensible move for a bot that sees this view. None leaves it to chance."""
        return None

    def volunteer(self, state: StateT, seat: int) -> MoveRequest | None:
        """An aside that a bot would make unasked, out of turn. It goes by what is public."""
        return None

    def stock_lines(self, view: ViewT, rng: Random) -> Sequence[tuple[int, str]]:
        """What each seat might tell at this step of a demo, given the public view."""
        return ()

    def asks_for_telling(self, state: StateT) -> bool:
        return state.step in self.telling_steps and not self.finished(state)

    def figures(self, state: StateT) -> Iterable[Figure]:
        """The people and places that the whole table knows of, in the order of their coming."""
        return (_SOMEWHERE,)

    def home(self, state: StateT) -> str:
        """The key of the place that stands for the whole story."""
        return _SOMEWHERE.key

    def staging(self, state: StateT) -> Staging | None:
        """Where the open scene is, and who is in it. None leaves it as it last was."""
        return Staging(self.home(state))

    def christen(self, state: StateT, key: str, name: TextId) -> None:
        """The group has named one of the figures that had no name."""
        return

    def outline(self, state: StateT, view: ViewT) -> Outline:
        """For a recap. The view is the public one."""
        return Outline(cast=players(view))

    def story_runs(self, state: StateT) -> Sequence[Sequence[str]]:
        """Each scene's elements, named as in `Told`, in story order. The rest stay as told."""
        return ()

    def clues(self, state: StateT) -> Sequence[Clue]:
        return ()

    def taken_up(self, state: StateT) -> Sequence[str]:
        """Public lines on what has come from earlier stories. None once play is under way."""
        return ()

    def written_up(self, state: StateT) -> bool:
        """Whether it has carry-overs to leave yet."""
        return self.finished(state)

    def upshot(self, state: StateT) -> Upshot:
        return Upshot()

    def carry_overs(self, state: StateT, figures: Mapping[str, Figure]) -> Sequence[CarryOver]:
        """`figures` is who's who by key, with the group's notes and pictures. It may be a part."""
        return ()

    @classmethod
    def follow_up(cls, earlier: CarryOver, later: CarryOver) -> CarryOver:
        """What setup offers when two stories have left something under one key."""
        return later

    def links(self, state: StateT) -> Collection[str]:
        """The keys of the carry-overs that are in play. Stories that share one are a campaign."""
        return ()

    def characters(self, state: StateT) -> Sequence[Character]:
        return ()

    def under_seal(self, state: StateT, seat: int) -> Sequence[Panel]:
        """A seat's secrets for a case file, which has room for more than a peek has."""
        return self.view(state, seat).secrets

    def own_pack(self, state: StateT, who: Who) -> Frozen | None:
        """The pack that this seat has written in play and may save, with phrases for its text."""
        return None

    def board(self, state: StateT, seat: int) -> Board | None:
        """What this seat alone reads and edits in place, all of it in `ASIDE_FIELDS`."""
        return None

    def edit_board(self, state: StateT, edit: Edit, value: TextId | int | str | None) -> None:
        """The edit has been checked against the board. `value` is a text, number or picture."""
        raise NotImplementedError

    def pinned(self, state: StateT, seat: int) -> Sequence[Panel]:
        """The secrets that stay beside the moves, if the laptop is this seat's own."""
        return ()

    # What a story asks.

    @classmethod
    def has_campaigns(cls) -> bool:
        return cls.carry_overs is not Rules.carry_overs

    def context(
        self, state: StateT, seed: Seed | None = None, store: Store | None = None
    ) -> Context[StateT, OptionsT, PackT]:
        return Context(state, self.options, self.pack, seed, store, self.struck, self.sentences)

    def finished(self, state: StateT) -> bool:
        return state.ended_early or state.step == "closed"

    def stage(self, state: StateT) -> str:
        return overrides.LAST_STAGE if state.ended_early else self.progress(state)

    def view(self, state: StateT, who: Who) -> ViewT:
        game = self.context(state)
        cue = self.cue(game)
        view = self.describe(game, who, cue)
        if state.ended_early:
            cue = cue._replace(cue=overrides.ENDED_EARLY, hint="", acting=())
        ending = {"stage": self.stage(state), "finished": self.finished(state)}
        return view.model_copy(update=cue._asdict() | ending)

    def offers_to(self, state: StateT, seats: Sequence[Who]) -> dict[Who, list[Offer]]:
        """One laptop shows every seat's offers, so only a secret offer may depend on a secret."""
        offers: dict[Who, list[Offer]] = {who: [] for who in seats}
        for move in () if self.finished(state) else self._open(self.context(state), seats):
            offers[move.who] += move.offers()
        return offers

    def forced_move(self, state: StateT) -> MoveRequest | None:
        moves = (
            () if self.finished(state) else self._open(self.context(state), (*state.seats, None))
        )
        forced = (MoveRequest(m.who, o.id) for m in moves if m.forced() for o in m.offers())
        return next(forced, None)

    def preview(self, state: StateT, request: MoveRequest) -> Preview:
        """The request's offer must be open, and its values checked."""
        return self._filled(self.context(state), request).preview()

    def play(self, game: Context[StateT, OptionsT, PackT], request: MoveRequest) -> None:
        """Change the context's state, which the story adopts once it is saved."""
        move = self._filled(game, request)
        move.play() if type(move) in _OVERRIDES else self.make(move)

    def _open(
        self, game: Context[StateT, OptionsT, PackT], seats: Sequence[Who]
    ) -> Iterator[Move[StateT, OptionsT, PackT]]:
        kinds = _moves_at(type(self), game.state.step)
        acting = self.cue(game).acting
        return (kind(game, who) for who in seats for kind in kinds if kind.is_for(who, acting))

    def _filled(
        self, game: Context[StateT, OptionsT, PackT], request: MoveRequest
    ) -> Move[StateT, OptionsT, PackT]:
        names = request.verb, request.offer_id
        move = next(move for move in self._open(game, [request.seat]) if move.id in names)
        move.fill(request)
        return move


@cache
def _moves_at(rules: type[Rules[Any, Any, Any, Any]], step: str) -> list[type[Move[Any, Any, Any]]]:
    return [kind for kind in (*rules.moves, *_OVERRIDES) if kind.is_open_at(step)]
