"""A seated phone's moves, and taking them back."""

import secrets

from coldopen.engine.offers import Offer, Preview
from coldopen.errors import IllegalMove, StaleMove
from coldopen.remote import messages
from coldopen.remote.screens import box_of, open_to_phones
from coldopen.service import StoryService
from coldopen.service.sheets import unfinished
from coldopen.words import Who


class SeatMoves:
    def __init__(self, service: StoryService) -> None:
        self._service = service
        self._made_for_table: dict[int, int] = {}
        """The id of each such step, and the seat that made it."""
        self._undo_salt = secrets.token_hex(6)

    def play(self, seat: int, move: messages.Play, receipt: str) -> None:
        (who, offer), box = self._offer(seat, move), box_of(self._service, seat)
        self._service.forms.submit(who, offer.id, move.values, move.token, receipt=receipt, box=box)
        if move.for_table:
            self._made_for_table[self._service.last_step.id] = seat

    def preview(self, seat: int, move: messages.Move) -> tuple[Preview, bool]:
        """With whether the form has yet to be finished, which is no mistake until it is sent."""
        who, offer = self._offer(seat, move)
        return self._service.forms.preview(who, offer, move.values), unfinished(offer, move.values)

    def undo_token(self, seat: int) -> str | None:
        """None unless the last step is this seat's own, and can be taken back."""
        if self._service.story.undo_blocked:
            return None
        last = self._service.last_step
        maker = self._made_for_table.get(last.id) if last.seat is None else last.seat
        return f"{self._undo_salt}_{last.id}" if maker == seat else None

    def undo(self, seat: int, token: str) -> None:
        if token != self.undo_token(seat):
            raise StaleMove("A phone can take back only its own move, and only if it was the last.")
        salt, self._undo_salt = self._undo_salt, secrets.token_hex(6)
        try:
            self._service.undo()
        except Exception:
            self._undo_salt = salt
            raise

    def _offer(self, seat: int, move: messages.Move) -> tuple[Who, Offer]:
        who = None if move.for_table else seat
        offer = next((o for o in self._service.story.offers(who) if o.token == move.token), None)
        if not offer or offer.id != move.offer:
            raise StaleMove()
        if not open_to_phones(who, offer):
            raise IllegalMove("That is done on the laptop.")
        return who, offer
