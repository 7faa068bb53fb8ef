"""What the display shows of Agent Down."""

from functools import partial

from coldopen.engine.shots import Director, Fact, Moment, Pitches, Slate
from coldopen.games.agent_down.fate import Fate
from coldopen.games.agent_down.state import AGENT, State
from coldopen.games.agent_down.view import AgentDownView

_FATES = {
    Fate.SUCCESS: ("Lives", "The mission succeeds."),
    Fate.FAILURE: ("Lives", "But the mission fails, and the career is over."),
    Fate.TORMENT: ("Dies", "And relives every mistake, for ever."),
    Fate.AMENDS: ("Dies", "And may yet make amends."),
}
_OF_A_MEMORY = ("images", "reveal", "scene", "outcome", "widow", "between")


def _slate(view: AgentDownView) -> Slate | None:
    match view.step:
        case "death":
            return Slate(stage="", title="The death")
        case "limbo":
            return Slate(stage="Between life and death")
        case "scene" | "outcome":
            held = next((h for h in view.memories if h.seat == view.followed), view.hand[-1])
            chips = view.chips[AGENT]
            purse = Fact(label="Chips left" if chips else "No chips left", chips=chips)
            return Slate(stage=view.stage, title=f"{held.theme} {held.period}", facts=(purse,))
        case "fate" | "closed" if view.lives is not None:
            return Slate(stage=view.stage, title=Fate((view.lives, view.fewest)).short)
    return None


def _pitches(view: AgentDownView) -> Pitches | None:
    """Each witness offers an image, and the Agent follows one."""
    if not view.round or view.step not in _OF_A_MEMORY:
        return None
    followed = view.hand[-1].seat if view.hand[-1].round == view.round else view.followed
    return Pitches("follows", (AGENT,) if followed is None else (AGENT, followed))


def _down(state: State) -> Moment:
    return Moment(kind="fall", label="Agent down", line="And so, into limbo.", who="agent")


def _fate(fate: Fate, state: State, agent: str) -> Moment:
    title, line = _FATES[fate]
    return Moment(kind="fate", label=agent, title=title, line=line, who="agent", happy=fate.lives)


DIRECTOR = Director(
    _slate,
    {"limbo": _down, **{fate.name.lower(): partial(_fate, fate) for fate in Fate}},
    results=("follows", "widow_shows"),
    pitches=_pitches,
)
