"""A seated phone's forms, which it names by their keys."""

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Offer
from coldopen.engine.state import Person
from coldopen.errors import InvalidInput, StaleMove
from coldopen.remote import messages
from coldopen.remote.screens import box_of, open_to_phones
from coldopen.service import Destination, Form, StoryService
from coldopen.service.sheets import selected_in, selector_of
from coldopen.words import Who


class SeatForms:
    def __init__(self, service: StoryService) -> None:
        self._service = service
        self._opened: dict[tuple[Person, str], tuple[Who, Offer]] = {}
        """The offer behind each form that was opened, since typing goes on after it has gone."""

    def open(self, seat: int, key: str) -> Form:
        found = self._on_offer(seat, key)
        if not found:
            raise StaleMove()
        self._opened[self._service.people[seat], key] = found
        return self._service.forms.open(*found, box_of(self._service, seat))

    def keep(self, seat: int, key: str, values: Values) -> None:
        who, offer = self._find(seat, key)
        _check_sheet(offer, selected_in(offer, values))
        self._service.forms.keep(who, offer, values, box_of(self._service, seat))

    def discard(self, seat: int, key: str, selected: str) -> None:
        who, offer = self._find(seat, key)
        _check_sheet(offer, selected)
        self._service.forms.discard(who, offer, selected, box_of(self._service, seat))

    def add_to_journal(self, seat: int, key: str, values: Values, receipt: str) -> None:
        who, offer = self._find(seat, key)
        self._service.forms.add_to_journal(who, offer, values, box_of(self._service, seat), receipt)

    def speech_destination(self, seat: int, talk: messages.Talk) -> Destination:
        (who, offer), service = self._find(seat, talk.form), self._service
        _check_sheet(offer, talk.selected)
        struck = service.drafts.may_be_struck(talk.shown, talk.strikes)
        shown, box = "" if struck else talk.shown, box_of(service, seat)
        return service.dictation.to_field(who, offer, talk.selected, talk.name, shown, box)

    def forget_offers(self) -> None:
        """After a strike, since they may quote what was struck."""
        self._opened.clear()

    def _find(self, seat: int, key: str) -> tuple[Who, Offer]:
        found = self._on_offer(seat, key) or self._opened.get((self._service.people[seat], key))
        if not found:
            raise StaleMove()
        return found

    def _on_offer(self, seat: int, key: str) -> tuple[Who, Offer] | None:
        for who in (seat, None):
            for offer in self._service.story.offers(who):
                if open_to_phones(who, offer) and self._service.forms.key(who, offer) == key:
                    return who, offer
        return None


def _check_sheet(offer: Offer, selected: str) -> None:
    selector = selector_of(offer)
    if selected not in ([choice.name for choice in selector.choices] if selector else [""]):
        raise InvalidInput("That is no longer there to be changed.")
