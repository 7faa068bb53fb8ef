"""The words for something that has just happened and wants telling."""

from functools import cache
from typing import NamedTuple

from coldopen.games.dtyb.state import FATES, Agent, Fate, News, State
from coldopen.words import TextId, quote


class Bulletin(NamedTuple):
    title: str
    text: str
    task: str = ""
    """What Control is asked to tell. A sacrifice and a fall are among the prices."""
    hint: str = ""


def announce(state: State, news: News) -> str:
    """It takes the last roll's place on the table. Returns what happened."""
    state.news = news
    if state.roll and state.roll.effect:
        state.roll.cleared = True
    return bulletin(state, news).text


def bulletin(state: State, news: News) -> Bulletin:
    first = quote(next(iter(news.texts), None))
    match news.kind:
        case "sacrifice":
            return Bulletin("A sacrifice", f"{state.agents[news.seat].called} sacrifices {first}.")
        case "fall":
            agent, hint = state.fallen[-1], "The mission goes on while any agent is left."
            return Bulletin("An agent falls", told(agent, agent.fate or "retired"), hint=hint)
        case "hired" | "turned":
            text = f"{described(*news.texts)} is on the agents’ trail."
            if news.kind == "turned":
                text = f"{first} is back, and working for the other side."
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


def described(name: TextId, role: TextId | None = None) -> str:
    return f"{quote(name)} ({quote(role)})" if role else quote(name)


def told(agent: Agent, fate: Fate) -> str:
    return f"{agent.called} {_what_befalls(fate, agent.rating)}."


@cache
def _what_befalls(fate: Fate, rating: int) -> str:
    return FATES[fate][1].format(lower=rating - 1, higher=rating + 1)
