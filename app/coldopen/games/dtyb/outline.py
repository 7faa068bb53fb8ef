"""The mission so far, for a recap."""

from typing import Final

from coldopen.engine.outlines import Outline
from coldopen.games.dtyb.pieces import AssetCard, Dossier
from coldopen.games.dtyb.state import CONTROL, Outcome, State
from coldopen.games.dtyb.view import DtybView
from coldopen.words import name_of, quote

_OUTCOMES: Final[dict[Outcome | None, str]] = {
    None: "Now",
    "achieved": "Achieved",
    "averted": "Achieved",
    "twist": "Ended in a twist",
    "dead_end": "A dead end",
}
_ASSETS = {"ready": "Asset", "sacrificed": "In Control’s hands", "dead": "Dead"}


def outline(state: State, view: DtybView) -> Outline:
    briefed = state.opposition or state.objectives
    premise = view.threat and f"The Threat: {view.threat}", quote(state.briefing) if briefed else ""
    pieces = view.pieces
    cast = (
        f"Control: {name_of(CONTROL)}",
        *(_agent(state, agent) for agent in pieces.agents),
        *([f"Henchman: {pieces.henchman.name}"] if pieces.henchman else []),
        *(_asset(asset) for asset in reversed(pieces.assets) if asset.status in _ASSETS),
    )
    goals = [f"{_OUTCOMES[goal.outcome]}: {goal.text}" for goal in reversed(view.objectives)]
    warnings = (
        f"{agent.name}: {warning.lower()}"
        for agent in pieces.agents
        for warning in (agent.cover_warning, agent.strain_warning)
        if warning
    )
    standing = *goals[:1], *warnings, *view.fates, *goals[1:]
    return Outline(premise=tuple(filter(None, premise)), cast=cast, standing=standing)


def _agent(state: State, agent: Dossier) -> str:
    cover = quote(state.agents[agent.seat].answers.get("cover"))
    who = agent.name if agent.name == agent.player else f"{agent.name} ({agent.player})"
    return f"{who}. Cover: {cover}" if cover else f"{who}, an agent"


def _asset(asset: AssetCard) -> str:
    return f"{_ASSETS[asset.status]}: " + ", ".join(filter(None, (asset.name, asset.role)))
