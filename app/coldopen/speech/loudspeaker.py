"""The table's sounds, as the app asks for them. Where they cannot be played, nothing is said."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from coldopen.speech import wire
from coldopen.speech.child import Child
from coldopen.speech.errors import SpeechError

_SECONDS_BETWEEN_TRIES = 30
_AT_ONCE = 0.02  # any quicker would click


class Sound(NamedTuple):
    name: str
    after: float = 0
    """In seconds from now."""
    patience: float = 0.15
    """Later than this it is left out, since it would no longer match what is seen."""


class Loudspeaker:
    """No method waits for the device."""

    def __init__(self) -> None:
        self._child: Child | None = None
        self._next_try = 0.0

    def open(self) -> None:
        """It takes a moment, so call it ahead of the first sound."""
        if not (self._child and self._child.running) and time.monotonic() >= self._next_try:
            self.close()
            self._next_try = time.monotonic() + _SECONDS_BETWEEN_TRIES
            with suppress(SpeechError):
                self._child = Child("table_sounds")

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._next_try = None, 0

    def play(self, sounds: Iterable[Sound], volume: int) -> None:
        """The volume is a percentage, and holds for what is playing too."""
        now = time.monotonic()
        timed = [(name, now + after, now + after + patience) for name, after, patience in sounds]
        if timed:
            self.open()
            self._send({"play": timed, "gain": (volume / 100) ** 2})  # as the ear counts

    def cancel(self) -> None:
        """Drop the sounds that have not begun."""
        self._send({"cancel": True})

    def fade(self, name: str, seconds: float) -> None:
        self._send({"fade": (seconds, name)})

    def silence(self) -> None:
        self.fade("", _AT_ONCE)

    def _send(self, order: wire.Fields) -> None:
        if self._child:
            self._child.send(order)
