"""How a game brings its older stories up to date: plain functions on JSON.

A game lists them as `UPGRADES` in its own `upgrades.py`, oldest first. They run in that order, so
each finds the other parts as they stood when it was written. The library reads that list, so the
module must import neither pydantic nor the game's rules, which will have moved on anyway.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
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


def give_key(event: Json, wordings: Mapping[str, str]) -> Json | None:
    """Before format 3 an event was only its words. Returns its arguments, if it fits a wording.

    Each is a pattern in which `<name>` stands for a player or for typed words, and `<#name>` for a
    number. Typed words were stored by their ids, so nothing that was typed can fit by chance.
    """
    worded = "heading" if event["kind"] == "scene" else "line"
    for key, wording in () if event.get("key") else wordings.items():
        if found := _pattern(wording).fullmatch(event.get(worded, "")):
            args = {n: int(v) if v.isdecimal() else v for n, v in found.groupdict("").items()}
            event |= {"key": key, "args": args, worded: ""}
            return args
    return None


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    named = re.sub(r"(?<!\?P)<(\w+)>", "(?P<\\1>\x02[^\x03]+\x03)", wording)
    return re.compile(re.sub(r"<#(\w+)>", r"(?P<\1>[0-9]+)", named))
