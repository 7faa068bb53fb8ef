"""Who may know a thing."""

from typing import Final, Literal

Who = int | None
"""A seat. None is the whole table, which sees what is public and decides things together."""

Audience = Literal["everyone"] | tuple[int, ...]
EVERYONE: Final = "everyone"
NOBODY: Final[Audience] = ()


def only(*seats: int) -> Audience:
    return seats


def may_know(who: Who, audience: Audience) -> bool:
    return audience == EVERYONE or who in audience
