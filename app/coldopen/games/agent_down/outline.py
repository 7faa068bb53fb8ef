"""Agent Down so far, for a recap."""

from coldopen.engine.outlines import Outline, players
from coldopen.games.agent_down.state import AGENT
from coldopen.games.agent_down.view import AgentDownView
from coldopen.words import count, name_of


def outline(view: AgentDownView) -> Outline:
    memories = (
        f"{name_of(held.seat)}’s memory: {held.theme.lower()} {held.period}"
        for held in view.hand
        if held.round and held.card
    )
    chips = f"The Agent has {count(view.chips[AGENT], 'chip')} left"
    return Outline(cast=players(view), standing=(chips, *memories))
