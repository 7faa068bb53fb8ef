"""Prompts for a player who is stuck, and the story that bots tell."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

import coldopen_resources
from coldopen.games.hangover.state import BOND, State, Telling
from coldopen.games.hangover.view import HangoverView

_PHASES = ("sideways", "blackout", "aftermath")


class Beat(NamedTuple):
    """One element of a scripted scene. `how` answers the element before it."""

    kind: str
    text: str
    how: str = ""
    name: str = ""


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(coldopen_resources.read("ideas/hangover.toml"))


def ideas(state: State, seat: int) -> tuple[str, ...]:
    written = _written()["ideas"]
    if isinstance(state.stage, Telling):
        return tuple(written[_PHASES[state.phase] + "_007" * (seat == BOND)])
    return tuple(written.get(state.stage.name, ()))


def _filled(text: str, view: HangoverView) -> str:
    return text.format_map({fact.name: fact.text.rstrip(".") for fact in view.premise})


def stock_lines(view: HangoverView) -> list[tuple[int, str]]:
    return [
        (BOND if speaker == "007" else view.m or BOND, _filled(line, view))
        for speaker, line in _written()["stock"].get(view.step, ())
    ]


def clue(given: int) -> Beat:
    return Beat(**_written()["stock"]["clues_in_order"][given])


def scene(view: HangoverView) -> tuple[list[Beat], Beat | None]:
    """This round's beats, and 007's own line. A phase always ends with its closing scene."""
    *others, closing = _written()[_PHASES[view.phase]]
    if view.round == view.rounds[view.phase]:
        chosen = closing
    elif view.round <= len(others):
        chosen = others[view.round - 1]
    else:
        return [], None
    beats = [Beat(**beat) for beat in chosen["beats"]]
    filled = [beat._replace(text=_filled(beat.text, view)) for beat in beats]
    return filled, Beat("event", _filled(chosen["bond"], view))


def extras() -> list[Beat]:
    """Details that fit anywhere, for a table with more narrators than a scene has beats."""
    return [Beat("detail", text) for text in _written()["stock"]["extras"]]
