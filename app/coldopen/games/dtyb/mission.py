"""A mission, as its pack file has it."""

from typing import Annotated, ClassVar, Final

from pydantic import Field

from coldopen.engine.model import Frozen
from coldopen.engine.packs import Pack
from coldopen.words import NAME_LIMIT

GOAL_LIMIT: Final = 100
THREAT_LIMIT: Final = 240
NOTES_LIMIT: Final = 2000
MOST_ENTRIES: Final = 30
HIGHEST_RISE: Final = 30

Notes = Annotated[str, Field(max_length=NOTES_LIMIT)]


class MissionObjective(Frozen):
    goal: Annotated[str, Field(min_length=1, max_length=GOAL_LIMIT)]
    notes: Notes = ""
    twist: Notes = ""


class MissionEvent(Frozen):
    rise: Annotated[int, Field(ge=1, le=HIGHEST_RISE)]
    """Counted from where Opposition starts, so that a mission suits any number of agents."""
    text: Annotated[Notes, Field(min_length=1)]


class MissionHenchman(Frozen):
    name: Annotated[str, Field(min_length=1, max_length=NAME_LIMIT)]
    role: Annotated[str, Field(max_length=GOAL_LIMIT)] = ""


class Mission(Pack):
    GAME: ClassVar[str] = "dtyb"

    threat: Annotated[str, Field(max_length=THREAT_LIMIT)] = ""
    briefing: Notes = ""
    notes: Notes = ""
    objectives: Annotated[tuple[MissionObjective, ...], Field(max_length=MOST_ENTRIES)] = ()
    events: Annotated[tuple[MissionEvent, ...], Field(max_length=MOST_ENTRIES)] = ()
    henchmen: Annotated[tuple[MissionHenchman, ...], Field(max_length=MOST_ENTRIES)] = ()

    @property
    def blank(self) -> bool:
        return not (self.threat or self.objectives)
