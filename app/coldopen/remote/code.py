"""The join code, which shows that a phone is in the room."""

import secrets
import time
from collections import defaultdict

from coldopen.errors import InvalidInput
from coldopen.remote.limits import GUESSES_A_MINUTE, GUESSES_A_MINUTE_IN_ALL, Clock, RateLimit

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that it spells nothing
_LENGTH = 5
_WRONG_CODE = "That is not the code. It is on the laptop, under Phones."
_OLD_QR_CODE = "That QR code is out of date. Scan the one on show now, or type its code."


class JoinCode:
    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.text = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        self._in_all = RateLimit(GUESSES_A_MINUTE_IN_ALL, 60, clock)
        self._by_device: defaultdict[str, RateLimit] = defaultdict(
            lambda: RateLimit(GUESSES_A_MINUTE, 60, clock)
        )

    def check(self, typed: str, device: str, scanned: bool = False) -> None:
        """Past the limit even the right code is refused, or guessing could go on."""
        if self._in_all.spent or self._by_device[device].spent:
            raise InvalidInput("Too many wrong codes. Wait a minute, then try again.")
        guess = "".join(typed.upper().split()).encode("ascii", "replace")
        if not secrets.compare_digest(guess, self.text.encode()):
            self._in_all.use()
            self._by_device[device].use()
            raise InvalidInput(_OLD_QR_CODE if scanned else _WRONG_CODE)
