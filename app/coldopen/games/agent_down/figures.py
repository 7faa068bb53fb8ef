"""The Agent, and the places that the cards suggest."""

from collections.abc import Iterator
from typing import Final

from coldopen.engine.figures import Figure, Staging, figure
from coldopen.engine.model import reused
from coldopen.games.agent_down import themes
from coldopen.games.agent_down.state import AGENT, Memory, State
from coldopen.pieces.cards import Card, Suit
from coldopen.words import name_of

HERO: Final = "agent"
DEATH: Final = Figure(key="death", kind="place", name="Where it ended", named=False)
_LIMBO: Final = Figure(key="limbo", kind="place", name="Limbo", picture="backdrop:limbo::night")
# In training, abroad, and on the last mission.
_SUGGESTED: Final = {
    Suit.CLUBS: (("airfield", "An airfield"), ("jungle", "The jungle"), ("lair", "A hideout")),
    Suit.HEARTS: (("funfair", "A funfair"), ("canal", "By a canal"), ("train", "A train")),
    Suit.SPADES: (("office", "An office"), ("border", "A frontier"), ("harbour", "The docks")),
    Suit.DIAMONDS: (("ballroom", "A ballroom"), ("casino", "A casino"), ("ship", "At sea")),
}


def figures(state: State) -> Iterator[Figure]:
    part = {"seat": AGENT, "player": name_of(AGENT), "role": "Agent"}
    yield figure(HERO, "person", state.agent_name, None, "The Agent", **part)
    yield DEATH
    if state.step != "death":
        yield _LIMBO
    yield from (_memory(number, card) for number, card in state.followed.items())


def staging(state: State) -> Staging:
    remembering = isinstance(state.stage, Memory) or state.step == "between"
    if remembering and (card := state.followed.get(state.round)):
        return Staging(_memory(state.round, card).key, (HERO,))
    return Staging(DEATH.key if state.step in ("death", "fate", "closed") else _LIMBO.key, (HERO,))


@reused
def _memory(number: int, card: Card) -> Figure:
    kind, name = _SUGGESTED[card.suit][list(themes.Period).index(themes.period(card))]
    return Figure(
        key=f"memory.{number}",
        kind="place",
        name=name,
        named=False,
        line=themes.meaning(card),
        picture=f"backdrop:{kind}",
    )
