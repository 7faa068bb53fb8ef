"""Coming in and burning out."""

from collections.abc import Iterator
from typing import Final, cast

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Offer
from coldopen.games.dtyb.play import Handler, Play, Previewer, mover
from coldopen.games.dtyb.state import VETERAN, Agent, Closing, Fate, Options, State
from coldopen.words import Who

FATES: Final[dict[Fate, tuple[str, str]]] = {
    "come_in": ("Come in", "is called in with a blown cover, to return at Experience {lower}"),
    "pensioned": ("Come in for good", "is called in with a blown cover, and retired for good"),
    "hardened": ("Come to terms with it", "burns out, to return harder at Experience {higher}"),
    "retired": ("Retire", "burns out and retires, perhaps to be an asset one day"),
    "rogue": ("Go rogue", "burns out and goes rogue, perhaps to be an enemy one day"),
}


def offers(state: State, options: Options, who: Who) -> Iterator[Offer]:
    ways = ways_out(state)
    if ways and who == state.falling[0]:
        for name, label, detail in ways:
            yield Offer(id=name, label=label, detail=detail, primary=len(ways) == 1, target=name)


def ways_out(state: State) -> list[tuple[str, str, str]]:
    """The falls that are being chosen among: each one’s offer, label and meaning."""
    if state.step != "reckoning":
        return []
    agent = state.agents[state.falling[0]]
    return [(f"fall:{fate}", FATES[fate][0], told(agent, fate)) for fate in _open_to(agent)]


def told(agent: Agent, fate: Fate) -> str:
    what = FATES[fate][1].format(lower=agent.rating - 1, higher=agent.rating + 1)
    return f"{agent.called} {what}."


def _open_to(agent: Agent) -> Iterator[Fate]:
    if agent.blown:
        yield "come_in" if agent.rating > 1 else "pensioned"
    if agent.burnt_out and agent.rating == VETERAN:
        yield "rogue"
    elif agent.burnt_out:
        yield "hardened"
        yield "retired"


def _fall(play: Play, move: MoveRequest) -> None:
    state, seat, fate = play.state, mover(move), cast(Fate, move.subject)
    assert isinstance(state.stage, Closing)
    agent = state.agents.pop(seat)
    agent.fate, agent.name = fate, agent.name or state.cast.name(state.cast.seats[seat])
    state.fallen.append(agent)
    state.stage.fallen.append(seat)
    play.story(told(agent, fate))
    play.announce(f"tell how {agent.called} leaves", "An agent falls", told(agent, fate), seat)


MOVES: dict[str, Handler] = {"fall": _fall}
PREVIEWS: dict[str, Previewer] = {}
