"""How a game brings its older stories up to date: plain functions on JSON.

A game lists them as `UPGRADES` in its own `upgrades.py`, oldest first. They run in that order, so
each finds the other parts as they stood when it was written. The library reads that list, so the
module must import neither pydantic nor the game's rules, which will have moved on anyway.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from coldopen.words import Who

Json = dict[str, Any]
Part = Literal["options", "pack", "state", "events"]
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True)
class StoredStep:
    """One step of an older story, whether it stands or was undone."""

    state: Json
    events: list[Json]
    parent: Json | None
    """The state before this step, which this upgrade has already changed. None at the start."""
    options: Json
    pack: Json | None
    seat: Who
    offer: str
    inputs: Json


@dataclass(frozen=True)
class StoryUpgrade:
    """`change` is given the story's options or its pack, and edits that in place."""

    part: Literal["options", "pack"]
    change: Callable[[Json], None]


@dataclass(frozen=True)
class StepUpgrade:
    """`change` is given each step in turn, and edits in place the part that is named here."""

    part: Literal["state", "events"]
    change: Callable[[StoredStep], None]


Upgrade = StoryUpgrade | StepUpgrade


def versions_after(upgrades: Sequence[Upgrade]) -> dict[str, int]:
    """Each part starts at 1, and each of its upgrades adds one."""
    return {part: 1 + sum(upgrade.part == part for upgrade in upgrades) for part in PARTS}
