"""The house rules of Don’t Turn Your Back."""

from pydantic import Field

from coldopen.engine.house_rules import HouseRules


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

    def length(self, players: int) -> str:
        return "About 90 minutes" if players <= 3 else "About two hours"
