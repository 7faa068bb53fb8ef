"""How much a phone may send, and how often."""

import time
from collections import deque
from collections.abc import Callable, Sequence

MESSAGE_BYTES = 256 * 1024
BYTES_AT_ONCE = 4 * MESSAGE_BYTES
"""Somewhat over the limit gets a refusal in words, and over this a closed link."""
MESSAGES_A_SECOND = 20
GUESSES_A_MINUTE = 5
GUESSES_A_MINUTE_IN_ALL = 30
LINKS_FROM_ONE_DEVICE = 24
LINKS_IN_ALL = 120
TELEVISIONS = 8
TELEVISION_BYTES = 1024
TELEVISION_REQUESTS_A_SECOND = 60
TOO_MANY_PAGES = "Too many pages are open. Close some, then reload."

Clock = Callable[[], float]


def has_room(device: str | None, connected: Sequence[str | None]) -> bool:
    """For one more link. `connected` has the device of each that is open."""
    return connected.count(device) < LINKS_FROM_ONE_DEVICE and len(connected) < LINKS_IN_ALL


class RateLimit:
    """At most so many in any stretch of so many seconds."""

    def __init__(self, most: int, seconds: float, clock: Clock = time.monotonic) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._seconds = seconds
        self._clock = clock

    @property
    def spent(self) -> bool:
        full = len(self._times) == self._times.maxlen
        return full and self._clock() - self._times[0] < self._seconds

    def use(self) -> None:
        self._times.append(self._clock())
