"""The words for something that has just happened and wants telling."""

from typing import NamedTuple

from coldopen.engine.events import word
from coldopen.games.dtyb.sentences import SENTENCES, falls
from coldopen.games.dtyb.state import Agent, Fate, News, State
from coldopen.words import quote


class Bulletin(NamedTuple):
    title: str
    text: str
    task: str = ""
    """What Control is asked to tell. A sacrifice and a fall are among the prices."""
    hint: str = ""


def announce(state: State, news: News) -> None:
    """It takes the last roll's place on the table."""
    state.news = news
    if state.roll and state.roll.effect:
        state.roll.cleared = True


def bulletin(state: State, news: News) -> Bulletin:
    first = quote(next(iter(news.texts), None))
    match news.kind:
        case "sacrifice":
            agent_name = state.agents[news.seat].called
            return Bulletin("A sacrifice", word(SENTENCES, news.kind, agent=agent_name, name=first))
        case "fall":
            agent, hint = state.fallen[-1], "The mission goes on while any agent is left."
            return Bulletin("An agent falls", told(agent, agent.fate or "retired"), hint=hint)
        case "hired" | "turned":
            text = word(SENTENCES, news.kind, name=first, role="".join(map(quote, news.texts[1:])))
            hint = "A henchman adds dice to the Opposition in every scene that they are in."
            return Bulletin("A henchman", text, f"introduce {first}", hint)
        case "event":
            title, text = f"Opposition reaches {news.level}", " ".join(map(quote, news.texts))
            return Bulletin(title, text, "tell what happens now", "Read it out, and bring it in.")
        case "twist":
            text, hint = first or "This was not what it seemed.", "Then on to the next objective."
            return Bulletin("A twist", text, "tell the twist", hint)
    text, hint = "There is no way on from here.", "Then find the agents another way in."
    return Bulletin("A dead end", text, "tell how the trail goes cold", hint)


def told(agent: Agent, fate: Fate) -> str:
    return falls(agent.called, fate, agent.rating)
