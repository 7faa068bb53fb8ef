"""Cold Open's rule model. docs/scripting.md lists the names that later releases keep."""

from typing import TYPE_CHECKING

from coldopen.errors import ColdOpenError, IllegalMove, InvalidInput, StoryError

if TYPE_CHECKING:
    from coldopen.session import Session

__all__ = ["ColdOpenError", "IllegalMove", "InvalidInput", "Session", "StoryError"]


def __getattr__(name: str) -> object:
    # The start screen imports this package and should not wait for pydantic.
    if name == "Session":
        from coldopen.session import Session

        return Session
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
