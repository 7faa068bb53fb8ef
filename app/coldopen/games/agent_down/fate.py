"""The four ways that the story can end."""

from enum import Enum

from coldopen.games.agent_down.state import AGENT, Context, Showdown, State
from coldopen.pieces.poker import best_hand, explain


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

    @property
    def task(self) -> str:
        return _TASKS[self]


_WORDS = {
    Fate.SUCCESS: ("Mission succeeds", "The Agent lives, and the mission succeeds."),
    Fate.FAILURE: (
        "Mission fails",
        "The Agent lives, but the mission fails and the career is over.",
    ),
    Fate.TORMENT: ("Relives every mistake", "The Agent dies, and relives every mistake for ever."),
    Fate.AMENDS: ("Makes amends", "The Agent dies, and may make amends in the afterlife."),
}
_TASKS = {
    Fate.SUCCESS: "the Agent lives and succeeds",
    Fate.FAILURE: "the Agent lives, but fails",
    Fate.TORMENT: "the Agent dies in torment",
    Fate.AMENDS: "the Agent dies and atones",
}


def has_fewest(game: Context) -> bool:
    own, *others = game.state.chips[AGENT:]
    return own < min(others) if game.options.strict_fewest else own <= min(others)


def fate_of(state: State) -> Fate | None:
    stage = state.stage
    told = isinstance(stage, Showdown) and (stage.lives, stage.fewest)
    return Fate(told) if told and None not in told else None


def verdict(state: State) -> str:
    """Why one hand wins the showdown."""
    worse, better = sorted((best_hand(state.cards), best_hand(state.widow)))
    return explain(better, worse) + (", and a tie goes to the Widow." if better == worse else ".")
