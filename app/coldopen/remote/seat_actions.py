"""What each message from a seat does to the story. Any of them may be late, or sent again."""

import secrets
from contextlib import suppress

from coldopen.engine.offers import Offer
from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError, IllegalMove, InvalidInput, SaveFailed, StaleMove
from coldopen.journal.entries import Moment
from coldopen.remote import messages
from coldopen.remote.screens import box_of, open_to_phones, seat_key
from coldopen.service import Destination, Draft, FormSession, Press, StoryService, Typing, phone_of
from coldopen.service.drafts import holds_choices
from coldopen.service.editing import Seen
from coldopen.story.story import Story
from coldopen.words import ENTRY_LIMIT, Who

Answer = dict[str, object]
_WORDS = messages.Type | messages.AddWords | messages.EditBoard | messages.Check


class SeatActions:
    def __init__(self, service: StoryService) -> None:
        self._service = service
        self._made_for_table: dict[int, int] = {}
        """The id of each such step, and the seat that made it."""
        self._undo_salt = secrets.token_hex(6)

    def handle(self, seat: int, message: messages.FromSeat) -> Answer:
        service, box = self._service, box_of(self._service, seat)
        receipt = f"{box.key}:{message.receipt}" if isinstance(message, messages.Receipted) else ""
        if service.has_receipt(receipt):
            return {}
        match message:
            case messages.Type():
                draft = self._type(seat, message)
                # The phone lets go of its copy when it is answered.
                return {"draft": draft} if service.flush() else _again(service.save_problem)
            case messages.ReadBoxes():
                return {"drafts": [self._box(seat, one) for one in message.boxes]}
            case messages.ShowForm():
                form = self._form(seat, message.form)
                form.choose(message.chosen)
                return {"form": form.show(), "chosen": form.chosen}
            case messages.Play():
                self._play(seat, message, receipt)
            case messages.Undo():
                self._undo(seat, message.token, Press(box.key, message.shown_for))
            case messages.AddWords():
                self._add(seat, message.keys, receipt)
            case messages.Check():
                self._check(seat, message)
            case messages.EditBoard():
                try:
                    service.boards.change(seat, message.edit, receipt)
                except SaveFailed as error:
                    return _again(str(error))
            case messages.AddFigure(key=""):
                service.figures.add(message.kind, message.name, message.entry, receipt)
            case messages.AddFigure():
                service.figures.name(message.key, message.name, receipt)
            case messages.Simple(type="figures"):
                boards = service.boards
                return {"board": boards.of(seat, True), "drafts": boards.boxes(seat, True)}
            case messages.Simple(type="recap"):
                service.recaps.answer(seat)
                return {"recap": service.recaps.now}
            case messages.Simple(type="skip recap"):
                service.recaps.answer(seat)
        return {}

    # Words.

    def speech_destination(self, seat: int, talk: messages.Talk) -> Destination:
        """Without a box, the words go straight into the journal, to save the phone a tap."""
        dictation, box = self._service.dictation, box_of(self._service, seat)
        if not talk.box:
            return dictation.to_journal(seat)
        limit = min(talk.limit, ENTRY_LIMIT)
        return dictation.to_box(self._box(seat, talk.box), box.key, box.owner, limit)

    def _type(self, seat: int, edit: messages.Type) -> Draft:
        service, box, now = self._service, box_of(self._service, seat), self._box(seat, edit.box)
        seen = Draft(now.key, edit.base, version=edit.box.version, source=edit.box.source)
        begun = Moment(edit.scene, edit.step) if edit.scene else None
        typing = Typing(seen, edit.text, edit.afresh, begun, edit.receipt)
        entry, on_board = service.editing.entry_of(now.key), now.key.startswith("board/")
        if entry:
            draft = service.editing.type(entry, typing, box.key, box.owner)
        else:
            draft = service.drafts.type(typing, box.key, box.owner, now if on_board else None)
        if edit.discard and not draft.text.strip():
            # An entry or a card goes back to what it has. A form stays empty of what filled it.
            service.drafts.discard(draft.key, None if entry or on_board else draft.source)
        return self._box(seat, messages.Box(key=draft.key, source=draft.source))

    def _add(self, seat: int, keys: list[str], receipt: str) -> None:
        service, box = self._service, box_of(self._service, seat)
        if any(self._box(seat, messages.Box(key=key)).secret for key in keys):
            raise InvalidInput("Those words are a secret, so they stay out of the journal.")
        if service.editing.entry_of(keys[0]):
            service.manuscript.save(keys[0], box.owner)
        else:
            box.add(*keys, receipt=receipt)

    def _box(self, seat: int, named: messages.Box) -> Draft:
        """A phone may name only its own boxes, filled from what its seat may read."""
        service, box, key = self._service, box_of(self._service, seat), named.key
        if not service.is_open_to(key, seat, source := named.source):
            raise InvalidInput("That box is someone else’s.")
        if entry := service.editing.entry_of(key):
            return service.editing.box(entry, box.owner)
        place = key.removeprefix(f"board/{seat}/")
        on_board = service.boards.box(seat, place) if place != key else None
        return on_board or service.drafts.get(key, source)

    def _check(self, seat: int, message: messages.Check) -> None:
        editing, person, entry = self._service.editing, self._service.people[seat], message.entry
        match message.action:
            case "save":
                self._service.manuscript.save(f"entry/{entry}", person)
            case "name":
                editing.give_to(entry, message.speaker, person)
            case "join":
                editing.join(Seen(entry, message.seen), by=person)
            case "drop":
                run = (Seen(one.entry, one.seen) for one in message.more)
                editing.drop(Seen(entry, message.seen), *run, by=person)
            case "undo":
                editing.undo(person)

    # Moves.

    def _form(self, seat: int, key: str) -> FormSession:
        forms, box = self._service.forms, box_of(self._service, seat)
        for who in (seat, None):
            for offer in self._service.story.offers(who):
                if open_to_phones(who, offer) and forms.key(who, offer, box) == key:
                    return forms.open(who, offer, box)
        raise StaleMove()

    def _play(self, seat: int, move: messages.Play, receipt: str) -> None:
        own = box_of(self._service, seat)
        form = self._service.forms.open(*self._offer(seat, move), own)
        form.choose(move.values)
        boxes = {name: self._box(seat, box) for name, box in move.boxes.items()}
        form.send(receipt, boxes, Press(own.key, move.shown_for))
        if move.for_table:
            self._made_for_table[self._service.last_step.id] = seat

    def _offer(self, seat: int, move: messages.Play) -> tuple[Who, Offer]:
        who = None if move.for_table else seat
        service = self._service
        offer = next((o for o in service.story.offers(who) if o.id == move.offer), None)
        # Tokens do not outlast a restart, but the table may stand just as the phone saw it.
        as_seen = not service.presses.any_made and move.step == service.last_step.id
        if not offer or not (offer.token == move.token or as_seen):
            raise StaleMove()
        if not open_to_phones(who, offer):
            raise IllegalMove("That is done on the laptop.")
        return who, offer

    def undo_token(self, seat: int) -> str | None:
        """None unless the last step is this seat's own choice, and can be taken back."""
        if self._service.story.undo_blocked:
            return None
        last = self._service.last_step
        maker = self._made_for_table.get(last.id) if last.seat is None else last.seat
        return f"{self._undo_salt}_{last.id}" if maker == seat and not last.forced else None

    def _undo(self, seat: int, token: str, press: Press) -> None:
        if token != self.undo_token(seat):
            raise StaleMove("A phone can take back only its own move, and only if it was the last.")
        salt, self._undo_salt = self._undo_salt, secrets.token_hex(6)
        try:
            self._service.undo(press)
        except Exception:
            self._undo_salt = salt
            raise


def _again(problem: str) -> Answer:
    return {"retry": True, "unsaved": problem}


class LastStory:
    """The one that has just been closed, which phones may still have been typing for.

    Its file is opened only for as long as a message takes.
    """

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
