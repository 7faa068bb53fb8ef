"""The four ways that the story can end."""

from collections.abc import Sequence
from enum import Enum

from coldopen.games.agent_down.state import AGENT, Options, State
from coldopen.pieces.cards import Card
from coldopen.pieces.poker import best_hand


class Fate(Enum):
    """The value is whether the Agent lives, and whether the Agent has the fewest chips."""

    SUCCESS = True, True
    FAILURE = True, False
    TORMENT = False, True
    AMENDS = False, False

    @property
    def lives(self) -> bool:
        return self.value[0]

    @property
    def short(self) -> str:
        return _WORDS[self][0]

    @property
    def sentence(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Fate.SUCCESS: ("Mission succeeds", "The Agent lives, and the mission succeeds."),
    Fate.FAILURE: (
        "Mission fails",
        "The Agent lives, but the mission fails and the career is over.",
    ),
    Fate.TORMENT: ("Relives every mistake", "The Agent dies, and relives every mistake for ever."),
    Fate.AMENDS: ("Makes amends", "The Agent dies, and may make amends in the afterlife."),
}


def has_fewest(chips: Sequence[int], options: Options) -> bool:
    others = min(chips[AGENT + 1 :])
    return chips[AGENT] < others if options.strict_fewest else chips[AGENT] <= others


def fate_of(state: State, options: Options) -> Fate:
    lives = best_hand(state.cards) > best_hand(state.widow)
    return Fate((lives, has_fewest(state.chips, options)))


def spare_card(cards: Sequence[Card]) -> Card:
    """The one of six that the best five leave out."""
    kept = best_hand(cards).cards
    return next(card for card in cards if card not in kept)
