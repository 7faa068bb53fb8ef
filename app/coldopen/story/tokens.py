"""The tokens that offers carry."""

import os
from collections.abc import Callable, Sequence

from coldopen.engine.offers import Offer
from coldopen.words import Who


class Tokens:
    """A token lasts while its offer stands unchanged and its seat makes no move.

    They are random, so none comes back after an undo or a restart.
    """

    def __init__(self) -> None:
        self._issued: dict[Who, dict[str, tuple[Offer, str]]] = {}

    def issue(self, who: Who, offer: Offer) -> str:
        issued = self._issued.setdefault(who, {})
        if offer.id not in issued:
            issued[offer.id] = offer, os.urandom(9).hex()
        return issued[offer.id][1]

    def after_move(self, mover: Who, offers: Callable[[Who], Sequence[Offer]]) -> None:
        self._issued.pop(mover, None)
        self.review(offers)

    def review(self, offers: Callable[[Who], Sequence[Offer]]) -> None:
        for who, issued in self._issued.items():
            standing = {offer.id: offer for offer in offers(who)} if issued else {}
            self._issued[who] = {
                name: held for name, held in issued.items() if standing.get(name) == held[0]
            }

    def clear(self) -> None:
        self._issued.clear()
