"""The two kinds of pydantic model used here."""

from pydantic import BaseModel, ConfigDict


class Mutable(BaseModel):
    """Part of a game's state, which the rules change in place on a draft."""

    # Validators are built on first use, so importing a game costs little.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Frozen(BaseModel):
    """A value handed to viewers."""

    model_config = ConfigDict(extra="forbid", defer_build=True, frozen=True)
