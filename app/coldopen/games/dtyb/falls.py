"""Coming in and burning out."""

from collections.abc import Iterator

from coldopen.engine.offers import Offer
from coldopen.games.dtyb import news
from coldopen.games.dtyb.state import FATES, VETERAN, Agent, Closing, Fate, Move, News, State


class Fall(Move, id="fall:{fate}", at="reckoning"):
    fate: Fate

    def offers(self) -> Iterator[Offer]:
        ways = ways_out(self.state)
        for name, label, detail in ways:
            yield Offer(id=name, label=label, detail=detail, primary=len(ways) == 1, target=name)

    def play(self) -> None:
        state, agent = self.state, self.state.agents.pop(self.mover)
        agent.fate = self.fate
        agent.name = agent.name or state.cast.name(state.cast.seats[self.mover])
        state.fallen += (agent,)
        state.at(Closing).fallen.append(self.mover)
        news.announce(state, News(kind="fall"))
        self.game.narrate("falls", agent=agent.called, fate=self.fate, rating=agent.rating)


def ways_out(state: State) -> list[tuple[str, str, str]]:
    """The falls that are being chosen among: each one’s offer, label and meaning."""
    if state.step != "reckoning":
        return []
    agent = state.agents[state.falling[0]]
    return [(Fall.id_for(fate), FATES[fate][0], news.told(agent, fate)) for fate in _open_to(agent)]


def _open_to(agent: Agent) -> Iterator[Fate]:
    if agent.blown:
        yield "come_in" if agent.rating > 1 else "pensioned"
    if agent.burnt_out and agent.rating == VETERAN:
        yield "rogue"
    elif agent.burnt_out:
        yield "hardened"
        yield "retired"
