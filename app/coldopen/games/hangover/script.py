"""Prompts for a player who is stuck, and the story that bots tell."""

from collections.abc import Sequence
from typing import NamedTuple

from coldopen.engine.prompts import Prompts
from coldopen.games.hangover.state import BOND, State, Telling
from coldopen.games.hangover.view import HangoverView

_PROMPTS = Prompts("hangover")
_PHASES = ("sideways", "blackout", "aftermath")


class Beat(NamedTuple):
    """One element of a scripted scene. `how` answers the element before it."""

    kind: str
    text: str
    how: str = ""
    name: str = ""
    explains: Sequence[int] = ()
    """Places in the script's list of clues."""


def ideas(state: State, seat: int) -> tuple[str, ...]:
    telling = isinstance(state.stage, Telling)
    return _PROMPTS.ideas(_PHASES[state.phase] + "_007" * (seat == BOND) if telling else state.step)


def _filled(text: str, view: HangoverView) -> str:
    return text.format_map({fact.name: fact.text.rstrip(".") for fact in view.premise})


def stock_lines(view: HangoverView) -> list[tuple[int, str]]:
    return [
        (BOND if speaker == "007" else view.m or BOND, _filled(line, view))
        for speaker, line in _PROMPTS.stock(view.step)
    ]


def clue(given: int) -> Beat:
    return Beat(**_PROMPTS.tables["script"]["clues"][given])


def scene(view: HangoverView) -> tuple[list[Beat], Beat | None]:
    """This round's beats, and 007's own line. A phase always ends with its closing scene."""
    *others, closing = _PROMPTS.tables["script"][_PHASES[view.phase]]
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
    return [Beat("detail", text) for text in _PROMPTS.tables["script"]["extras"]]
