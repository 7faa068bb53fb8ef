"""What a seated phone may do to the story."""

import secrets
from collections import deque

from coldopen.engine.offers import Preview
from coldopen.errors import IllegalMove, StaleMove
from coldopen.remote.messages import Move
from coldopen.remote.screens import open_to_phones
from coldopen.remote.table import Table
from coldopen.words import Who


class Seated:
    """One story's side of the phones' moves and words."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._story = table.story
        self._made: deque[tuple[int, str]] = deque(maxlen=200)
        self._made_for_table: dict[int, int] = {}
        """The id of each such step, and the seat that made it."""
        self._undo_salt = secrets.token_hex(6)

    def play(self, seat: int, move: Move) -> None:
        if (seat, move.token) in self._made:  # resent, because the answer was lost
            return
        self._table.play(self._actor(seat, move), move.offer, move.values, move.token)
        if move.for_table:
            self._made_for_table[self._story.steps.head.id] = seat
        self._made.append((seat, move.token))

    def preview(self, seat: int, move: Move) -> Preview:
        return self._story.preview(self._actor(seat, move), move.offer, move.values)

    def undo_token(self, seat: int) -> str | None:
        """None unless the last step is this seat's own, and can be taken back."""
        head = self._story.steps.head
        maker = self._made_for_table.get(head.id) if head.seat is None else head.seat
        if maker != seat or self._story.undo_blocked:
            return None
        return f"{self._undo_salt}_{head.id}"

    def undo(self, seat: int, token: str) -> None:
        if token != self.undo_token(seat):
            raise StaleMove("A phone can take back only its own move, and only if it was the last.")
        salt, self._undo_salt = self._undo_salt, secrets.token_hex(6)
        try:
            self._table.undo()
        except Exception:
            self._undo_salt = salt
            raise

    def narrate(self, seat: int, text: str, receipt: str) -> None:
        key = self._draft_key(seat)
        self._table.narrate(seat, text, draft=key, receipt=f"{key}:{receipt}")

    def draft(self, seat: int) -> str:
        return self._story.entries.draft(self._draft_key(seat))

    def save_draft(self, seat: int, text: str) -> None:
        with self._table.saving():
            self._story.entries.save_draft(self._draft_key(seat), text)

    def _draft_key(self, seat: int) -> str:
        return f"phone:{self._story.state.cast.seats[seat]}"

    def _actor(self, seat: int, move: Move) -> Who:
        who = None if move.for_table else seat
        offer = next((o for o in self._story.offers(who) if o.token == move.token), None)
        if not offer or offer.id != move.offer:
            raise StaleMove()
        if not open_to_phones(who, offer):
            raise IllegalMove("That is done on the laptop.")
        return who
