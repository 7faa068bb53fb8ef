"""The moves that are open in a story, their tokens, and the check of one before it is made."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from coldopen.engine.inputs import MoveRequest, Values, checked
from coldopen.engine.offers import Offer, Preview, Words
from coldopen.engine.state import GameState
from coldopen.errors import IllegalMove, InvalidInput, StaleMove
from coldopen.storage.file import StoryFile
from coldopen.story.record import Record
from coldopen.words import TABLE, TextId, Who, accept_name, quoted_in

Offered = Mapping[Who, Sequence[Offer]]


class OpenMoves(Record):
    """The part of `Story` that writes nothing."""

    def __init__(self, file: StoryFile, *, isolating: bool) -> None:
        super().__init__(file, isolating=isolating)
        self._tokens = Tokens()
        self._offered: Offered = {}

    def offers(self, who: Who) -> list[Offer]:
        reader = self.reader(who)
        return list(map(reader.model, self._offers(who)))

    def default_words(self, who: Who, offer_id: str, name: str) -> tuple[TextId | None, str]:
        """The text that an input's default quotes, unless that is withdrawn, or its own words."""
        inputs = (w for offer in self._offers(who) if offer.id == offer_id for w in offer.inputs)
        default = next((w.default for w in inputs if w.name == name and isinstance(w, Words)), "")
        quoted = quoted_in(default)
        text = next((text for text in quoted if not self.texts.withdrawn(text)), None)
        return text, "" if quoted else self.reader(who).phrase(default)

    def forced_move(self) -> MoveRequest | None:
        return self.rules.forced_move(self.state)

    def preview(self, who: Who, offer_id: str, values: Values | None = None) -> Preview:
        try:
            _, shown = self._find(who, offer_id)
        except IllegalMove as error:
            return Preview(refusal=str(error))
        return self._try(who, shown, self._completed(who, shown, values))

    def _completed(self, who: Who, offer: Offer, values: Values | None) -> Values | None:
        """An input that is left out takes what the others suggest, as it does in a form."""
        given = {} if values is None else values
        if not isinstance(given, Mapping) or all(w.name in given for w in offer.inputs):
            return values
        return {**self._try(who, offer, given).suggested, **given}

    def _try(self, who: Who, offer: Offer, values: Values | None) -> Preview:
        ids = count(-1, -1)  # stand-ins, since a preview stores nothing
        try:
            move = self._move(who, offer, values, lambda *_: next(ids))
        except IllegalMove as error:
            return Preview(refusal=str(error))
        return self.reader(who).model(self.rules.preview(self.state, move))

    def _adopt(self, state: GameState) -> None:
        self.state, self._offered = state, {}

    def _offers(self, who: Who) -> Sequence[Offer]:
        """Every seat's are made together, so one that lapses for a step loses its token."""
        if not self._offered:
            self._offered = self._tokens.issue(
                self.rules.offers_to(self.state, (*self.state.seats, None))
            )
        return self._offered.get(who, ())

    def _find(self, who: Who, offer_id: str, token: str | None = None) -> tuple[Offer, Offer]:
        """An open offer, as the rules wrote it and as its seat reads it."""
        try:
            reader = self.reader(who)
        except InvalidInput as error:
            raise IllegalMove(str(error)) from None
        offer = next((offer for offer in self._offers(who) if offer.id == offer_id), None)
        if token is not None and (not offer or token != offer.token):
            raise StaleMove()
        if self.finished:
            raise IllegalMove("The story is over.")
        if not offer:
            actor = TABLE if who is None else self.players[who]
            raise IllegalMove(f"{actor} has no move “{str(offer_id)[:40]}” now.")
        shown = reader.model(offer)
        if shown.blocked:
            raise IllegalMove(shown.blocked)
        return offer, shown

    def _move(
        self, who: Who, offer: Offer, values: Values | None, keep: Callable[[Words, str], TextId]
    ) -> MoveRequest:
        def kept(wanted: Words, text: str) -> TextId:
            if wanted.player_name:
                taken = self.players
                if offer.id == "rename":  # which may only mend a capital letter
                    del taken[int((values or {})["seat"])]
                text = accept_name(text, taken, wanted.label)
            return keep(wanted, text)

        return MoveRequest(who, offer.id, checked(offer, {} if values is None else values, kept))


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
