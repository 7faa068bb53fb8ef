"""Prompts for a player who is stuck, stand-in names, and what bots tell in a demo."""

import tomllib
from functools import cache
from typing import Any

import coldopen_resources


def ideas(moment: str) -> tuple[str, ...]:
    return tuple(_written()[moment]["ideas"])


def stock(moment: str) -> tuple[str, ...]:
    return tuple(_written()[moment]["stock"])


def stand_in(kind: str, number: int) -> tuple[str, str]:
    """A name and a role for the nth "agent", "asset" or "henchman" that nobody has named."""
    people = _written()["names"][kind]
    lap, place = divmod(number, len(people))
    name, role = people[place]
    return f"{name} {lap + 1}" if lap else name, role


def beat(goal: str, number: int) -> dict[str, str]:
    """What is told around this objective’s nth roll, if the demo’s script has it."""
    beats = [beat for beat in _written()["script"] if beat["goal"] == goal]
    return beats[number] if 0 <= number < len(beats) else {}


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(coldopen_resources.read("ideas/dtyb.toml"))
