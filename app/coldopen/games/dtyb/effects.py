"""What a roll comes to, and the words for it."""

from typing import Final

from coldopen.engine.events import word
from coldopen.games.dtyb import sentences
from coldopen.games.dtyb.conflict import Pool
from coldopen.games.dtyb.state import BURNT_OUT, Agent, Context, Effect, Roll, State
from coldopen.words import listed, quote

_SHARES: Final[dict[Pool | None, str]] = {
    Pool.EXPERIENCE: "shed{s} 1 Exhaustion for helping",
    Pool.SUPPORT: "lose{s} an Experience die too",
    Pool.EXHAUSTION: "take{s} 1 Exhaustion too",
}


def headline(state: State, roll: Roll) -> str:
    result, agent = roll.result, state.agents[roll.lead].called
    return sentences.headline(agent, result.success, result.dominant or "")


def effect_of(state: State, roll: Roll) -> Effect | None:
    """What follows if these dice stand. None if someone has a choice."""
    agent = state.agents[roll.lead]
    match roll.result.dominant:
        case Pool.EXPERIENCE:
            return None if agent.exhaustion or state.henchman_here else Effect(kind="free")
        case Pool.SUPPORT | Pool.EXHAUSTION as pool:
            return _toll(agent, pool) or Effect(kind="spent")
        case Pool.ASSET if roll.asset is not None:
            asset = state.assets[roll.asset]
            return Effect(kind="raised", name=asset.name, to=asset.raised)
        case Pool.OPPOSITION:
            return None if state.at_risk else Effect(kind="unpaid" if roll.sixes else "menace")
    return Effect(kind="undecided")


def _toll(agent: Agent, pool: Pool | None) -> Effect | None:
    if pool == Pool.SUPPORT and not agent.blown:
        return Effect(kind="blown" if agent.experience == 1 else "converted")
    if pool == Pool.EXHAUSTION and not agent.burnt_out:
        to = agent.exhaustion + 1
        return Effect(kind="burnt_out" if to == BURNT_OUT else "tired", to=to)
    if pool == Pool.EXPERIENCE and agent.exhaustion:
        return Effect(kind="rested", to=agent.exhaustion - 1)
    return None


def shares_of(game: Context, roll: Roll) -> dict[int, Effect]:
    """What these dice would do to each helper."""
    sharing = roll.helpers if game.options.helpers_share else ()
    tolls = {seat: _toll(game.state.agents[seat], roll.result.dominant) for seat in sharing}
    return {seat: effect for seat, effect in tolls.items() if effect}


def consequence(game: Context, roll: Roll) -> str:
    """What the roll did or, until it stands, what it would do."""
    shared = roll.shared if roll.effect else shares_of(game, roll)
    helpers = listed(game.state.agents[seat].called for seat in shared)
    if not helpers:
        return _for_the_leader(game.state, roll)
    does = _SHARES[roll.result.dominant].format(s="s" * (len(shared) == 1))
    return f"{_for_the_leader(game.state, roll)} {helpers} {does}."


def _for_the_leader(state: State, roll: Roll) -> str:
    agent = state.agents[roll.lead]
    if effect := roll.effect or effect_of(state, roll):
        name = quote(effect.name)
        return word(
            sentences.SENTENCES, effect.kind, agent=agent.called, name=name, value=effect.to
        )
    if roll.result.dominant == Pool.OPPOSITION:
        return f"Control may {'' if roll.sixes else 'take 1 Menace or '}kill an asset."
    gains = ["shed 1 Exhaustion"] * bool(agent.exhaustion)
    gains += [f"kill {quote(state.henchman_here.name)}"] if state.henchman_here else []
    return f"{agent.called} may {' or '.join(gains)}."
