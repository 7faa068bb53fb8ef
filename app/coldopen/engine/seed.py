"""Keyed chance: a result depends on the story's seed and its own key, and on nothing else."""

import hmac
import json
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T", bound=str | int)
Key = str | int


class Seed:
    """`deal` counts the fresh deals that the table has asked for when rewinding."""

    def __init__(self, secret: bytes, deal: int = 0) -> None:
        self._secret = secret
        self._deal = deal
        self.used = False

    def below(self, bound: int, *key: Key) -> int:
        """A number from 0 to bound - 1. With 256 bits, the remainder's bias is negligible."""
        return int.from_bytes(self._digest(key)) % bound

    def shuffled(self, items: Iterable[T], *key: Key) -> list[T]:
        """Each item's place is its own: leaving some out keeps the order of the others."""
        seen: Counter[T] = Counter()

        def place(item: T) -> bytes:
            seen[item] += 1  # twins get places of their own
            return self._digest((*key, item, seen[item]))

        return sorted(items, key=place)

    def _digest(self, key: tuple[Key, ...]) -> bytes:
        self.used = True
        return hmac.digest(self._secret, json.dumps([self._deal, *key]).encode(), "sha256")
