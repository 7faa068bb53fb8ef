"""The story that has just been closed, which phones may still have been typing for."""

from contextlib import suppress

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError, InvalidInput
from coldopen.remote import messages
from coldopen.remote.screens import seat_key
from coldopen.remote.seat_actions import Answer, SeatActions
from coldopen.service import Draft, StoryService, phone_of
from coldopen.service.forms import holds_choices
from coldopen.story.story import Story

_WORDS = messages.Type | messages.AddWords | messages.EditBoard | messages.Check


class LastStory:
    """Its file is opened only for as long as a message takes."""

    def __init__(self, service: StoryService, phones: dict[Person, str]) -> None:
        """`phones` has the digest of each person's token. The story may be closed already."""
        self.uuid, self._path = service.story.uuid, service.story.path
        people = list(enumerate(service.people))
        self._seats = {phones[p]: (n, p, seat_key(service, n)) for n, p in people if p in phones}
        self._drafts = service.drafts.with_words()

    def key_of(self, token_digest: str | None) -> str:
        """Empty for a phone that had no seat in it."""
        return self._seats[token_digest][2] if token_digest in self._seats else ""

    def unsent(self, token_digest: str | None) -> list[Draft]:
        device = phone_of(self._seats[token_digest][1]).key if token_digest in self._seats else None
        return [d for d in self._drafts if d.device == device and not holds_choices(d.key)]

    def handle(self, token_digest: str, message: messages.FromSeat) -> Answer:
        if not isinstance(message, _WORDS):
            raise InvalidInput("That story has been closed.")
        with Story.open(self._path) as story:
            service = StoryService(story, heed_pause=False)
            answer = SeatActions(service).handle(self._seats[token_digest][0], message)
            self._drafts = service.drafts.with_words()
        return answer

    def read_again(self) -> None:
        """After a strike, which may have reached it."""
        had, self._drafts = self._drafts, []
        if had:
            with suppress(ColdOpenError), Story.open(self._path) as story:
                self._drafts = StoryService(story, heed_pause=False).drafts.with_words()
