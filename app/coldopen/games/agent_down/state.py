"""Agent Down's state and house rules."""

from typing import Annotated, Final, Literal

from pydantic import Field

from coldopen.engine import context, moves
from coldopen.engine.model import Frozen, Mutable
from coldopen.engine.state import GameState, HouseRules, Stage
from coldopen.pieces.cards import DECK, UNSEEN, Card
from coldopen.words import TextId, quote

AGENT: Final = 0
DEALER: Final = 1
ROUNDS: Final = 5
CHIPS: Final = 5
MOST_PLAYERS: Final = 5
# Story order: the death frames the memories, which run from training to the last mission.
FRAME, MEMORIES, RECKONING = range(3)


class Options(HouseRules):
    real_cards: bool = Field(
        False,
        title="Real cards",
        description="You deal from your own deck, and enter each card as it is turned face up. "
        "Nobody has to peek at the screen.",
        json_schema_extra={"prominent": True},
    )
    blind_memories: bool = Field(
        False,
        title="Blind memories",
        description="Only its holder sees a witness’s card, so the Agent must pick by the image. "
        "The Agent dies more often.",
    )
    strict_fewest: bool = Field(
        False,
        title="Strictly fewest chips",
        description="An Agent who ties for the fewest chips does not count as having the fewest.",
    )

    def length(self, players: int, pack: Frozen | None = None) -> str:
        return "About an hour"


class Waiting(Stage):
    """A stage that needs nothing remembered."""

    name: Literal["death", "limbo", "images", "between", "tie"]


class Memory(Stage):
    """The Agent has followed one player's image. At "reveal", its real card is still face down."""

    name: Literal["reveal", "scene", "outcome", "widow"]
    player: int
    paid: bool = False


class Showdown(Stage):
    """At "secret", the Agent's first card is a real one that has yet to be shown."""

    name: Literal["secret", "discard", "showdown", "fate", "closed"]
    holder: int
    turned: int = 0
    lives: bool | None = None
    fewest: bool | None = None
    """These two are the fate, kept as it was told whatever becomes of the rules."""


class Taken(Mutable):
    """One of the Agent's cards. Round 0's is the secret one."""

    round: int
    seat: int
    card: Card


class State(GameState):
    stage: Annotated[Waiting | Memory | Showdown, Field(discriminator="name")]
    agent_name: TextId | None = None
    round: int = 0
    chips: list[int]
    hand: list[Taken]
    memories: dict[int, Card] = Field(default_factory=dict)
    """This round's cards, by witness."""
    followed: dict[int, Card] = Field(default_factory=dict)
    """The card of each round's memory, once the table has seen it."""
    widow: list[Card] = Field(default_factory=list)
    discards: list[Card] = Field(default_factory=list)
    spares: list[list[Card]] = Field(default_factory=list)
    """The real cards that each round left face up. One of them is in the Widow, unseen."""

    @property
    def cards(self) -> list[Card]:
        return [taken.card for taken in self.hand]

    @property
    def dealt(self) -> set[Card]:
        piles = self.cards, self.memories.values(), self.widow, self.discards, *self.spares
        return {card for pile in piles for card in pile} - {UNSEEN}

    @property
    def deck(self) -> list[Card]:
        """What is not known to have been dealt. It has no order until a deal gives it one."""
        dealt = self.dealt
        return [card for card in DECK if card not in dealt]

    @property
    def witnesses(self) -> list[int]:
        """From the Dealer's left, so the Dealer comes last."""
        return [*self.seats[DEALER + 1 :], DEALER]

    @property
    def taken(self) -> bool:
        """Whether the Agent has this round's card."""
        return self.hand[-1].round == self.round

    @property
    def richest(self) -> list[int]:
        most = max(self.chips[DEALER:])
        return [seat for seat in self.witnesses if self.chips[seat] == most]


Context = context.Context[State, Options, None]
Move = moves.Move[State, Options, None]


def given_name(game: Context) -> str:
    name = game.state.agent_name
    return "" if name is None or game.struck(name) else quote(name)


def the_agent(game: Context) -> str:
    """The character, and not the player."""
    return given_name(game) or "the Agent"
