"""Prompts for a player who is stuck, stand-in names, and what bots tell in a demo."""

from coldopen.engine.prompts import Prompts

PROMPTS = Prompts("dtyb")


def stand_in(kind: str, number: int) -> tuple[str, str]:
    """A name and a role for the nth "agent", "asset" or "henchman" that nobody has named."""
    people = PROMPTS.tables["names"][kind]
    lap, place = divmod(number, len(people))
    name, role = people[place]
    return f"{name} {lap + 1}" if lap else name, role


def beat(goal: str, number: int) -> dict[str, str]:
    """What is told around this objective’s nth roll, if the demo’s script has it."""
    beats = [beat for beat in PROMPTS.tables["script"] if beat["goal"] == goal]
    return beats[number] if 0 <= number < len(beats) else {}
