"""What the display shows of Don’t Turn Your Back."""

from functools import partial

from coldopen.engine.shots import Director, Fact, Moment, Slate
from coldopen.games.dtyb.state import FATES, Fate, State
from coldopen.games.dtyb.view import DtybView

_AT_THE_TRAY = ("gather", "ready", "sixes", "effect")


def _slate(view: DtybView) -> Slate | None:
    if view.step in _AT_THE_TRAY and view.tray:
        return None
    threat = (Fact(label="The Threat", lines=(view.threat,)),) if view.threat else ()
    if view.averted is not None:
        title = "The Threat is averted" if view.averted else "The mission fails"
        return Slate(stage=view.stage, title=title)
    goal = view.objectives[-1] if view.objectives else None
    title = goal.text if goal and not goal.outcome else ""
    dice = view.pieces.opposition
    opposition = (Fact(label="Opposition", dice=dice),) if goal else ()
    now = _just_now(view) or (() if title else threat)
    turn = "Between scenes" if view.step == "interlude" and not view.news else ""
    return Slate(stage=view.stage, title=title, turn=turn, facts=(*opposition, *now))


def _just_now(view: DtybView) -> tuple[Fact, ...]:
    """What is to be told."""
    if view.news:
        return (Fact(label=view.news[0], lines=view.news[1:]),)
    if (tray := view.tray) and tray.rolled:
        pool = f"{tray.dominant.label} dominates" if tray.dominant else "No pool dominates"
        return (Fact(label="Success" if tray.success else "Trouble", lines=(pool,)),)
    return ()


def _enlists(state: State, character: str, name: str, player: str, experience: int) -> Moment:
    foot = "" if name == player else f"played by {player}"
    return Moment(kind="entrance", label="Reporting for duty", who=character, foot=foot)


def _recruited(state: State, name: str, agent: str, **_: object) -> Moment:
    return Moment(kind="entrance", label="Enter", who=name, foot=f"an asset of {agent}’s")


def _henchman(label: str, state: State, name: str, role: str = "") -> Moment:
    dice = state.henchman.value if state.henchman else 0
    return Moment(kind="entrance", label=label, who=name, foot="joins the Opposition", dice=dice)


def _twist(label: str, state: State, words: str) -> Moment:
    return Moment(kind="twist", label=label, title=words or "This was not what it seemed")


def _sacrifice(state: State, agent: str, name: str) -> Moment:
    return Moment(kind="sacrifice", label="A sacrifice", line=f"given up by {agent}", who=name)


def _killed(state: State, name: str, **_: object) -> Moment:
    return Moment(kind="fall", label="Killed", line="The Opposition takes its price.", who=name)


def _slain(state: State, agent: str, name: str, **_: object) -> Moment:
    return Moment(kind="fall", label="Killed", line=f"by {agent}", who=name)


def _falls(state: State, agent: str, fate: Fate, rating: int) -> Moment:
    how = FATES[fate][1].format(lower=rating - 1, higher=rating + 1)
    return Moment(kind="fall", label="An agent falls", line=how, who=state.fallen[-1].career)


def _ends(averted: bool, state: State) -> Moment:
    label, title = ("The Threat is", "Averted") if averted else ("The mission has", "Failed")
    line = "" if averted else "No agent is left."
    return Moment(kind="fate", label=label, title=title, line=line, happy=averted)


DIRECTOR = Director(
    _slate,
    {
        "enlists": _enlists,
        "recruited": _recruited,
        "hired": partial(_henchman, "Enter"),
        "turned": partial(_henchman, "Turned"),
        "henchman_enters": partial(_henchman, "Enter"),
        "twist": partial(_twist, "A twist"),
        "event": partial(_twist, "Meanwhile"),
        "sacrifice": _sacrifice,
        "killed": _killed,
        "slain": _slain,
        "falls": _falls,
        "averted": partial(_ends, True),
        "failed": partial(_ends, False),
    },
    results=("rolls", "stands"),
)
