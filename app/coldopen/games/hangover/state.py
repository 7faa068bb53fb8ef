"""The Hangover's state."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal

from pydantic import Field

from coldopen.engine import context, moves
from coldopen.engine.model import Mutable
from coldopen.engine.state import GameState, Stage, changed
from coldopen.games.hangover.options import Options
from coldopen.games.hangover.pack import HangoverPack
from coldopen.pieces.cards import Card
from coldopen.words import TextId

BOND: Final = 0
MOST_PLAYERS: Final = 10
MOST_CHIPS: Final = 100_000
HOLIDAY, BLACKOUT, AFTERMATH = range(3)
PHASES: Final = ("Going sideways", "The blackout", "The aftermath")
PREFLOP, FLOP, TURN, RIVER = range(4)
STREETS: Final = ("before the flop", "on the flop", "on the turn", "on the river")
WAKING: Final = -1
"""The scene that the clues belong to."""

Kind = Literal["detail", "event", "character", "place", "scene", "twist"]
Link = Literal["", "and", "but", "no"]
Mode = Literal["dealt", "cards", "chips"]
"""The app deals, or the table has real cards, or it has real cards and chips."""
Fate = Literal["falling", "tied", "answered"]
"""What a proposal would do to an element."""
Did = Literal["small", "big", "check", "call", "bet", "raise", "fold"]
KINDS: Final[dict[Kind, str]] = {
    "detail": "a detail or prop",
    "event": "an action or event",
    "character": "a new character",
    "place": "a new place",
    "scene": "a new scene",
    "twist": "a major twist",
}
CLUES: Final[dict[Kind, str]] = {
    "place": "the location",
    "character": "a person",
    "detail": "an object",
}
FACTS: Final = {
    "holiday": "The holiday",
    "destination": "The destination",
    "transport": "The transport",
    "task": "M’s task",
}


@dataclass(frozen=True, slots=True)
class Element:
    """Something told, known by its place in the list."""

    kind: Kind
    seat: int
    scene: int = 0
    text: TextId | None = None
    link: Link = ""
    parents: tuple[int, ...] = ()
    """The elements that it builds on."""
    after: int | None = None
    """What it follows or replaces in story order, where its telling does not give its place."""
    fallen: bool = False
    name: TextId | None = None
    owner: int | None = None
    """The only seat that may say what this character does."""


@dataclass(frozen=True, slots=True)
class SceneStart:
    phase: int
    round: int


class Fact(Mutable):
    """Part of the premise, and the card that it was drawn with."""

    text: TextId
    card: Card | None = None
    name: TextId | None = None
    picture: str = ""
    """These two are a destination's, as a place."""


class Waiting(Stage):
    """A stage that needs nothing remembered."""

    name: Literal[
        "length",
        "blackout_length",
        "holiday",
        "packing",
        "part",
        "call",
        "between",
        "waking",
        "awake",
        "epilogue",
        "closed",
    ]


class Contest(Stage):
    """A hand of Blackjack, and then what it was played for."""

    name: Literal["blackjack", "placing", "task", "clues"]
    hands: dict[int, list[Card]] = Field(default_factory=dict)
    """Real hands stay empty: the table only places them."""
    waiting: list[int] = Field(default_factory=list)
    """Who has still to play, or to give a clue, in order."""
    ranking: list[int] = Field(default_factory=list)
    cuts: dict[int, int] = Field(default_factory=dict)
    """The rank that each tied player cut."""


class Hole(Mutable):
    """One player's part in a hand of Hold'em."""

    cards: list[Card]
    bet: int = 0
    blind: int = 0
    folded: int | None = None
    """The street on which they folded."""
    floods: int = 0
    did: Did | None = None


class Hand(Stage):
    """Real cards are UNSEEN until they are entered, and have no `deck`."""

    name: Literal["betting", "flood", "dealing", "showdown", "counting", "ranking"]
    holes: dict[int, Hole]
    """Clockwise from the button's left."""
    deck: list[Card]
    """The board comes off the front and Floods off the back, so neither changes the other."""
    shuffle: int
    """Tells whether the table has asked for a fresh deal since the deck was shuffled."""
    board: list[Card] = Field(default_factory=list)
    burnt: list[Card] = Field(default_factory=list)
    discards: list[Card] = Field(default_factory=list)
    pot: int = 0
    street: int = PREFLOP
    level: int = 0
    """What the last full bet or raise came to."""
    bets: int = 0
    acted: list[int] = Field(default_factory=list)
    """Who has acted since then."""
    turn: int = 0
    flooded: int = 0
    """How many Floods have been bought in this betting turn."""
    places: list[list[int]] = Field(default_factory=list)
    """The ranking so far, best first. Those in one list are tied."""


class Result(Mutable):
    seat: int
    cards: tuple[Card, ...]
    """Empty, like the board, if real cards were not entered."""
    folded: int | None
    place: int
    share: int


class Proposal(Mutable):
    """An answer to an element, until it is paid for and, if need be, accepted."""

    link: Link = "no"
    target: int
    also: list[int] = Field(default_factory=list)
    """What else it builds on."""
    falls: list[int] = Field(default_factory=list)
    """What goes down with the target."""
    tied: list[int] = Field(default_factory=list)
    kind: Kind = "detail"
    text: TextId | None = None
    name: TextId | None = None
    claim: bool = False

    @property
    def falling(self) -> tuple[int, ...]:
        return (self.target, *self.falls) if self.link == "no" else ()

    @property
    def fates(self) -> dict[int, Fate]:
        fate: Fate = "falling" if self.link == "no" else "answered"
        every = self.target, *self.also, *self.falls, *self.tied
        return {index: "tied" if index in self.tied else fate for index in every}


class Telling(Stage):
    name: Literal["split", "telling", "weighing", "verdict"]
    board: list[Card]
    results: list[Result]
    """In the order of narration: last place first."""
    told: int = 0
    """How many have finished narrating, and so have taken their share."""
    spent: int = 0
    proposal: Proposal | None = None

    @property
    def narrator(self) -> int:
        return self.results[self.told].seat

    @property
    def pending(self) -> Proposal:
        assert self.proposal
        return self.proposal

    def settle(self) -> Proposal:
        """Take the proposal off the table, whichever way it went."""
        proposal, self.name, self.proposal = self.pending, "telling", None
        return proposal


class State(GameState):
    stage: Annotated[Waiting | Contest | Hand | Telling, Field(discriminator="name")]
    mode: Mode = "dealt"
    stacks: list[int]
    """With real chips, the last that the app knew."""
    bank: int
    """All the chips that have been handed out."""
    rounds: list[int] = Field(default_factory=list)
    """Each phase's length, as far as it is known."""
    length_cards: dict[int, Card] = Field(default_factory=dict)
    premise: dict[str, Fact] = Field(default_factory=dict)
    m: int | None = None
    phase: int = HOLIDAY
    round: int = 0
    """The round of this phase that is being played, or is about to be dealt."""
    wrapping_up: bool = False
    hands: int = 0
    button: int = BOND
    scenes: tuple[SceneStart, ...] = ()
    elements: tuple[Element, ...] = ()
    fresh: int = 0
    """The first element of this turn."""
    marks: list[tuple[int, int]] = Field(default_factory=list)
    """Each is a clue, and an element that the table says explains it."""
    task_done: bool | None = None
    """The table's answer, when it closes the file."""

    @property
    def real_cards(self) -> bool:
        return self.mode != "dealt"

    @property
    def real_chips(self) -> bool:
        return self.mode == "chips"

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.away]

    @property
    def others(self) -> list[int]:
        """Everyone Else."""
        return self.playing[1:]

    @property
    def last_round(self) -> int:
        return self.round if self.wrapping_up else self.rounds[self.phase]

    def standing_elements(self) -> dict[str, TextId | None]:
        return {f"#{n}": told.text for n, told in enumerate(self.elements, 1) if not told.fallen}

    def reword_element(self, name: str, text: TextId | None) -> None:
        self.change_element(int(name.removeprefix("#")) - 1, text=text)

    def change_element(self, index: int, **fields: object) -> None:
        self.elements = changed(self.elements, index, **fields)

    def left_of(self, seat: int) -> list[int]:
        """Everyone playing, clockwise from this seat's left."""
        return sorted(self.playing, key=lambda other: (other <= seat, other))


Context = context.Context[State, Options, HangoverPack]
Move = moves.Move[State, Options, HangoverPack]
