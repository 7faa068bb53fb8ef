"""The house rules of Don’t Turn Your Back."""

from pydantic import Field

from coldopen.engine.model import Frozen
from coldopen.engine.state import HouseRules
from coldopen.games.dtyb.mission import Mission
from coldopen.words import rough_time

_USUAL_OBJECTIVES = 5


class Options(HouseRules):
    show_odds: bool = Field(
        True,
        title="Show the odds",
        description="The exact chances appear while an agent chooses dice. "
        "The table can also switch this during play.",
    )
    starting_menace: int = Field(
        0,
        ge=0,
        le=12,
        title="Starting Menace",
        description="Dice in Control’s bowl at the start. More makes a harder, busier mission.",
    )
    opposition_cap: int | None = Field(
        None,
        ge=1,
        le=30,
        title="Cap on Opposition",
        description="Menace cannot raise Opposition past this many dice.",
    )
    always_roll_exhaustion: bool = Field(
        False,
        title="Always roll Exhaustion",
        description="An agent cannot leave Exhaustion dice out of a roll.",
    )
    sacrifice_clears_exhaustion: bool = Field(
        False,
        title="A sacrifice clears Exhaustion",
        description="Giving up an asset may take Exhaustion all the way to 0.",
    )
    most_helpers: int | None = Field(
        None,
        ge=0,
        le=2,
        title="Limit on helpers",
        description="How many other agents may help with one roll.",
        json_schema_extra={"none_is": "No limit"},
    )
    helpers_share: bool = Field(
        False,
        title="Helpers share the price",
        description="When Experience, Support or Exhaustion dominates, each helper takes its "
        "effect too.",
    )

    def length(self, players: int, pack: Frozen | None = None) -> str:
        """A guess: a quarter of an hour for dossiers and briefing, and then each objective."""
        planned = len(pack.objectives) if isinstance(pack, Mission) else 0
        each = 15 if players <= 3 else 21
        return f"About {rough_time(15 + each * (planned or _USUAL_OBJECTIVES))}"
