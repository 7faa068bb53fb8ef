"""The shape of what one viewer knows of a Hangover table."""

from typing import Literal

from pydantic import Field

from coldopen.engine.model import Frozen
from coldopen.engine.views import View
from coldopen.games.hangover.state import Fate, Kind, Link, Mode
from coldopen.pieces.cards import Card


class Player(Frozen):
    chips: int
    """Out of date while the table has real chips."""
    away: bool = False
    cards: tuple[Card | None, ...] = ()
    """Hole cards or a Blackjack hand. None is a card lying face down."""
    bet: int = 0
    did: str = ""
    folded: bool = False
    bust: bool = False
    floods: int = 0
    place: int = 0
    reason: str = ""
    """Why they have that place, or a Blackjack hand's total."""
    share: int = 0
    working: str = ""
    budget: int = 0


class Fact(Frozen):
    """Part of the premise. Its text is empty until it is settled."""

    name: str
    label: str
    text: str = ""
    card: Card | None = None


class ElementView(Frozen):
    number: int
    kind: Kind
    seat: int
    text: str = ""
    """Empty if it was only said aloud."""
    noun: str
    clue: bool = False
    link: Link = ""
    parents: tuple[int, ...] = ()
    explains: tuple[int, ...] = ()
    fate: Literal["", "fallen"] | Fate = ""
    fresh: bool = False


class SceneView(Frozen):
    key: int
    """Scenes count from 0 as they are opened. The morning after is -1."""
    phase: int | None
    round: int
    number: int
    """Within its phase, in the order told. The morning after has 0."""
    title: str
    size: int
    open: bool = False
    elements: tuple[ElementView, ...] = ()
    """In story order. Left out while cards are being played."""


class ClueView(Frozen):
    number: int
    text: str
    explained_by: tuple[int, ...]


class CharacterView(Frozen):
    number: int
    name: str
    line: str = ""
    """The words that brought it in."""
    owner: int | None
    fallen: bool
    claimable: bool
    named: bool


class OpenAnswer(Frozen):
    """An answer to an element that has yet to be paid for, or accepted."""

    link: Link
    target: int
    extra: int
    """What it adds to each price."""
    bill: tuple[str, ...]
    text: str
    """What happened instead, once it is before the table."""


class Street(Frozen):
    name: str
    dealt: str
    first: int
    """The seat that acts first."""
    bet: int
    flood_price: int

    def in_words(self, starter: str) -> str:
        prices = f"A bet is {self.bet}, and a Flood {self.flood_price}."
        return f"{self.name}: {self.dealt.lower()}. {starter} starts. {prices}"


class Crib(Frozen):
    """How to play the next hand with real chips."""

    small: int
    big: int
    """The seats of the blinds."""
    small_blind: int
    streets: tuple[Street, ...]
    rules: tuple[str, ...]
    hands: dict[str, tuple[Card, ...]]
    """Best first, each with an example."""


class HangoverView(View):
    step: str
    mode: Mode
    players: tuple[Player, ...]
    rounds: tuple[int, ...]
    """Each phase's length, as far as it is known."""
    length_cards: tuple[Card | None, ...]
    lengths: dict[int, str] = Field(default_factory=dict)
    """While the blackout's is being chosen, how long the story would take with each."""
    premise: tuple[Fact, ...]
    entries: tuple[str, ...] = ()
    """The pack's table for the part of the premise that is being settled."""
    m: int | None
    task_done: bool | None
    """None until the table has said."""
    phase: int
    round: int
    hand: int
    """Counts the hands of Hold'em that have been dealt."""
    button: int
    board: tuple[Card | None, ...] = ()
    """None is a real card, which the app has not been told."""
    crib: Crib | None = None
    in_question: tuple[int, ...] = ()
    """Who could have the next place, while the table gives the ranking."""
    pot: int = 0
    """Without the bets that still lie in front of the players."""
    winning: tuple[Card, ...] = ()
    meter: tuple[int, int]
    """The chips on 007's side, and on Everyone Else's."""
    leaving_bond: bool
    flood_price: int
    floods_open: int = 0
    """How many the player to act could buy now."""
    to_call: int = 0
    narrators: tuple[int, ...] = ()
    told: int = 0
    left: int = 0
    """What the narrator may still spend."""
    prices: dict[Kind, int]
    pot_prices: bool
    but_price: int
    no_but_times: int
    answer: OpenAnswer | None = None
    timeline: tuple[SceneView, ...]
    """In story order."""
    characters: tuple[CharacterView, ...]
    clues: tuple[ClueView, ...]
    looks_back: bool
    """The story is ending, and the table shows the night as a whole."""
    last_stacks: tuple[int, ...] = ()
    """At the ending, unless the chips are real."""
    current: int | None = None
    """The element whose card is lit until another is chosen."""
    card_moves: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    """Each of the narrator's moves that is made on a card, with the cards that it is open on."""

    @property
    def elements(self) -> dict[int, ElementView]:
        """By number, in story order."""
        return {told.number: told for scene in self.timeline for told in scene.elements}
