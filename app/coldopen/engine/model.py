"""The two kinds of pydantic model used here, and how frozen ones are reused."""

from functools import lru_cache

from pydantic import BaseModel, ConfigDict


class Mutable(BaseModel):
    """Part of a game's state, which the rules change in place on a draft."""

    # Validators are built on first use, so importing a game costs little.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Frozen(BaseModel):
    """A value handed to viewers."""

    model_config = ConfigDict(extra="forbid", defer_build=True, frozen=True)


reused = lru_cache(maxsize=4096)
"""For a function that makes a `Frozen` from its arguments alone, which must be immutable.

Most of a table is the same after a move. Such a function then hands out the same objects, which
need not be built, compared or filled in again. They hold phrases, and never typed text.
"""
