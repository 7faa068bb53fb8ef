"""Phases, rounds, the Martini Meter, and the scenes that they open."""

from collections.abc import Iterator
from typing import ClassVar

from coldopen.engine.events import word
from coldopen.engine.offers import Offer
from coldopen.games.hangover.state import (
    AFTERMATH,
    BLACKOUT,
    BOND,
    HOLIDAY,
    PHASES,
    Context,
    Move,
    SceneStart,
    State,
    Waiting,
)

# Story order. 007 wakes after the blackout, though the table plays it before.
PROLOGUE, _SIDEWAYS, _BLACKOUT, _WAKING, _AFTERMATH, _EPILOGUE = range(6)


def onward(offer_id: str, label: str, detail: str = "", target: str = "") -> Offer:
    return Offer(id=offer_id, label=label, detail=detail, primary=True, target=target)


def too_soon(state: State) -> str | None:
    """Why something that belongs between rounds cannot be done now."""
    return None if isinstance(state.stage, Waiting) else "Wait until this round is over."


def leaving_bond(game: Context) -> bool:
    """The Meter's chips start this phase on 007's side."""
    away = game.state.phase == AFTERMATH and game.options.aftermath_meter == "away from 007"
    return game.state.phase == HOLIDAY or away


def meter(game: Context) -> tuple[int, int]:
    """The chips on 007's side, and on Everyone Else's."""
    if not game.state.round:
        return 0, 0
    crossed, left = game.state.round - 1, game.state.rounds[game.state.phase] - game.state.round
    return (left, crossed) if leaving_bond(game) else (crossed, left)


def open_scene(game: Context, chapter: str = "") -> None:
    state = game.state
    state.scenes += (SceneStart(phase=state.phase, round=state.round),)
    number = sum(scene.phase == state.phase for scene in state.scenes)
    order = ((_SIDEWAYS, number), (_BLACKOUT, -number), (_AFTERMATH, number))[state.phase]
    game.open_scene("scene", order, chapter, phase=state.phase, number=number)


def begin_phase(game: Context, phase: int) -> None:
    game.state.phase, game.state.round, game.state.button = phase, 1, BOND
    game.state.stage = Waiting(name="between")
    open_scene(game, chapter=PHASES[phase])


def end_round(game: Context) -> None:
    state = game.state
    if state.round == state.last_round:
        end_phase(game)
        return
    state.round += 1
    state.button, state.stage = state.left_of(state.button)[0], Waiting(name="between")
    game.pay("meter_leaves_007" if leaving_bond(game) else "meter_nears_007", 1)


def end_phase(game: Context) -> None:
    state = game.state
    state.rounds[state.phase], state.wrapping_up = state.round, False
    if state.phase == BLACKOUT:
        begin_phase(game, AFTERMATH)
        return
    waking = state.phase == HOLIDAY
    state.stage = Waiting(name="waking" if waking else "epilogue")
    key, order = game.state.step, _WAKING if waking else _EPILOGUE
    game.open_scene(key, (order,), chapter=word(game.sentences, key))


class SetOff(Move, id="set_off", at="call"):
    def offers(self) -> Iterator[Offer]:
        yield onward(self.id, "007 sets off")

    def play(self) -> None:
        begin_phase(self.game, HOLIDAY)


class Recall(Move, id="recall", at="awake"):
    def offers(self) -> Iterator[Offer]:
        yield onward(self.id, "Start remembering")

    def play(self) -> None:
        begin_phase(self.game, BLACKOUT)


class Close(Move, id="close", at="epilogue"):
    """The table's answer to whether the task was done is the press that closes the file."""

    _done: ClassVar[bool] = True

    def offers(self) -> Iterator[Offer]:
        yield onward(self.id, "The task was done", "Close the file")

    def play(self) -> None:
        self.state.stage, self.state.task_done = Waiting(name="closed"), self._done
        self.game.conclude("task_done" if self._done else "task_undone")


class CloseUndone(Close, id="close_undone"):
    _done: ClassVar[bool] = False

    def offers(self) -> Iterator[Offer]:
        yield Offer(id=self.id, label="It was never done", detail="Close the file")
