"""Phases, rounds and the scenes that they open."""

from coldopen.engine.events import ChipsMoved, SceneOpened
from coldopen.engine.rules import Turn
from coldopen.games.hangover.state import (
    AFTERMATH,
    BLACKOUT,
    BOND,
    HOLIDAY,
    PHASES,
    Scene,
    State,
    Waiting,
)
from coldopen.games.hangover.table import Table
from coldopen.words import EVERYONE

# Story order. 007 wakes after the blackout, though the table plays it before.
PROLOGUE, _SIDEWAYS, _BLACKOUT, _WAKING, _AFTERMATH, _EPILOGUE = range(6)


def scene_title(phase: int, number: int) -> str:
    return f"{'Flashback' if phase == BLACKOUT else 'Scene'} {number}"


def open_scene(state: State, turn: Turn, chapter: str = "") -> None:
    state.scenes.append(Scene(state.phase, state.round))
    number = sum(scene.phase == state.phase for scene in state.scenes)
    order = ((_SIDEWAYS, number), (_BLACKOUT, -number), (_AFTERMATH, number))[state.phase]
    heading = f"{PHASES[state.phase]}, {scene_title(state.phase, number).lower()}"
    turn.emit(SceneOpened(audience=EVERYONE, heading=heading, order=order, chapter=chapter))


def begin_phase(state: State, phase: int, turn: Turn) -> None:
    state.phase, state.round, state.button = phase, 1, BOND
    state.stage = Waiting(name="between")
    open_scene(state, turn, chapter=PHASES[phase])


def begin_round(state: State, turn: Turn) -> None:
    """A phase's first scene is open already."""
    if state.round > 1:
        open_scene(state, turn, chapter=f"{PHASES[state.phase]}, round {state.round}")


def end_round(table: Table, turn: Turn) -> None:
    state = table.state
    if state.round == state.last_round:
        end_phase(state, turn)
        return
    state.round += 1
    state.button = state.left_of(state.button)[0]
    state.stage = Waiting(name="between")
    side = "Everyone Else’s" if table.leaving_bond else "007’s"
    line = f"A chip crosses the Martini Meter to {side} side."
    turn.emit(ChipsMoved(audience=EVERYONE, amount=1, line=line))


def end_phase(state: State, turn: Turn) -> None:
    state.rounds[state.phase], state.wrapping_up = state.round, False
    if state.phase == BLACKOUT:
        begin_phase(state, AFTERMATH, turn)
        return
    waking = state.phase == HOLIDAY
    state.stage = Waiting(name="waking" if waking else "epilogue")
    title, order = ("The morning after", _WAKING) if waking else ("Epilogue", _EPILOGUE)
    turn.emit(SceneOpened(audience=EVERYONE, heading=title, order=(order,), chapter=title))
