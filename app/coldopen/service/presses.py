"""A press acts on what was on its screen when the person chose it, or does nothing.

A finger is on its way well before it lands. So each press says how long its screen had shown what
it pressed, and one that closely follows another device's move was meant for the table as it was.
An offer's token covers the opposite case, in which the screen had not yet caught up.
"""

from typing import NamedTuple

from coldopen.errors import StaleMove

REACTION = 0.75
"""Seconds that it takes to notice a change and to stop."""
OVERTAKEN = "Someone else has just moved, so that press did nothing."


class Press(NamedTuple):
    device: str
    shown_for: float
    """Seconds, by that device's own clock, so a slow link makes no difference."""


BOTS = Press("bots", REACTION)


class Presses:
    """A script's move has no press: it is never too early, and nobody is racing it."""

    def __init__(self) -> None:
        self.any_made = False
        """Whether the story has moved since it was opened."""
        self._last: str | None = None

    def check(self, press: Press | None) -> None:
        if press and self._last not in (None, press.device) and press.shown_for < REACTION:
            raise StaleMove(OVERTAKEN)

    def made(self, press: Press | None) -> None:
        self.any_made, self._last = True, press.device if press else None
