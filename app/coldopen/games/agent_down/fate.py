"""The four ways that the story can end."""

from enum import Enum

from coldopen.engine.events import word
from coldopen.games.agent_down.sentences import SENTENCES
from coldopen.games.agent_down.state import AGENT, Context, Showdown, State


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
        return _SHORT[self]

    def sentence(self, agent: str) -> str:
        return word(SENTENCES, self.name.lower(), agent=agent)

    def task(self, agent: str) -> str:
        return f"{agent} {_TASKS[self]}"


_SHORT = {
    Fate.SUCCESS: "Mission succeeds",
    Fate.FAILURE: "Mission fails",
    Fate.TORMENT: "Relives every mistake",
    Fate.AMENDS: "Makes amends",
}
_TASKS = {
    Fate.SUCCESS: "lives and succeeds",
    Fate.FAILURE: "lives, but fails",
    Fate.TORMENT: "dies in torment",
    Fate.AMENDS: "dies and atones",
}


def has_fewest(game: Context) -> bool:
    own, *others = game.state.chips[AGENT:]
    return own < min(others) if game.options.strict_fewest else own <= min(others)


def fate_of(state: State) -> Fate | None:
    stage = state.stage
    told = isinstance(stage, Showdown) and (stage.lives, stage.fewest)
    return Fate(told) if told and None not in told else None
