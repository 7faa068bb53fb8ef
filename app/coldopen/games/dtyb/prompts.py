"""Prompts for a player who is stuck, stand-in names, and what bots tell in a demo."""

from collections.abc import Collection

from coldopen.engine.prompts import Prompts

PROMPTS = Prompts("dtyb")
_MOST_STAND_INS = 200


def stand_in(kind: str, number: int) -> tuple[str, str]:
    """A name and a role for the nth "agent", "asset" or "henchman" that nobody has named."""
    people = PROMPTS.tables["names"][kind]
    lap, place = divmod(number, len(people))
    name, role = people[place]
    return f"{name} {lap + 1}" if lap else name, role


def stand_ins_used(names: Collection[str]) -> dict[str, int]:
    """For each kind, the number after the last stand-in who has one of these names."""
    numbers = ((kind, n) for kind in ("asset", "henchman") for n in range(_MOST_STAND_INS))
    return {kind: n + 1 for kind, n in numbers if stand_in(kind, n)[0] in names}


def beat(goal: str, number: int) -> dict[str, str]:
    """What is told around this objective’s nth roll, if the demo’s script has it."""
    beats = [beat for beat in PROMPTS.tables["script"] if beat["goal"] == goal]
    return beats[number] if 0 <= number < len(beats) else {}
