"""The tokens that offers carry."""

import os
from collections.abc import Mapping, Sequence

from coldopen.engine.offers import Offer
from coldopen.words import Who

Offered = Mapping[Who, Sequence[Offer]]


class Tokens:
    """A token lasts while its offer stands unchanged and its seat makes no move.

    They are random, so none comes back after an undo or a restart.
    """

    def __init__(self) -> None:
        self._issued: dict[Who, Sequence[Offer]] = {}

    def issue(self, offered: Offered) -> Offered:
        """All that are open now, each with a token. One that stands is the object that it was."""
        self._issued = {who: self._renewed(who, offers) for who, offers in offered.items()}
        return dict(self._issued)

    def drop(self, who: Who) -> None:
        self._issued.pop(who, None)

    def clear(self) -> None:
        self._issued.clear()

    def _renewed(self, who: Who, offers: Sequence[Offer]) -> list[Offer]:
        held = {offer.id: offer for offer in self._issued.get(who, ())}
        return [held[new.id] if held.get(new.id) == new else _with_token(new) for new in offers]


def _with_token(offer: Offer) -> Offer:
    return offer.model_copy(update={"token": os.urandom(9).hex()})
