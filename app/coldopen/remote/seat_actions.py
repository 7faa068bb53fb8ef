"""What each message from a seat does to the story. Any of them may be late, or sent again."""

from contextlib import suppress

from coldopen.errors import ColdOpenError, InvalidInput, SaveFailed
from coldopen.remote import messages
from coldopen.remote.screens import box_of
from coldopen.remote.seat_forms import SeatForms
from coldopen.remote.seat_moves import SeatMoves
from coldopen.service import StoryService
from coldopen.service.mending import Seen

Answer = dict[str, object]
_DRAFTS = (messages.KeepForm, messages.DiscardForm, messages.SaveDraft, messages.EditBoard)


class StruckWords(InvalidInput):
    """The phone must drop its copy of them."""

    def __init__(self) -> None:
        super().__init__("Those words were not kept, because of a strike.")


class SeatActions:
    def __init__(self, service: StoryService) -> None:
        self.moves, self.forms = SeatMoves(service), SeatForms(service)
        self._service = service

    def handle(self, seat: int, message: messages.FromSeat) -> Answer:
        receipt = ""
        if isinstance(message, messages.Receipted | messages.EditBoard) and message.receipt:
            receipt = f"{box_of(self._service, seat).key}:{message.receipt}"
            if self._service.has_receipt(receipt):
                return {}
        if isinstance(message, messages.Typed):
            self._refuse_struck_words(message)
        match message:
            case messages.AskPreview():
                preview, unfinished = self.moves.preview(seat, message)
                return {"preview": preview.model_dump(mode="json"), "unfinished": unfinished}
            case messages.OpenForm():
                form = self.forms.open(seat, message.form).model_dump(mode="json")
                return {"form": form, "strikes": self._service.strikes}
            case messages.Simple(type="recap"):
                return {"recap": self._service.recaps.now.model_dump(mode="json")}
            case messages.Play():
                self._play(seat, message, receipt)
            case messages.Undo():
                self.moves.undo(seat, message.token)
            case messages.KeepForm():
                self.forms.keep(seat, message.form, message.values)
            case messages.DiscardForm():
                self.forms.discard(seat, message.form, message.selected)
            case messages.RescueForm():
                self.forms.keep(seat, message.form, message.values)
                self.forms.add_to_journal(seat, message.form, message.values, receipt)
            case messages.CheckHeard():
                self._check(seat, message)
            case messages.MendHeard():
                seen, person = Seen(message.clip, message.seen), self._service.people[seat]
                self._service.mending.mend(seen, message.text, person)
            case messages.EditBoard():
                try:
                    self._service.boards.edit(seat, message.edit, receipt or None)
                except SaveFailed:
                    return {"retry": True}
            case messages.BoxWords():
                box = box_of(self._service, seat)
                box.type(message.text, begun=message.scene)
                if isinstance(message, messages.Narrate):
                    box.add(receipt)
        # The phone lets go of its copy of a draft when it is answered.
        draft = isinstance(message, _DRAFTS)
        return {"retry": True} if not self._service.flush() and draft else {}

    def _play(self, seat: int, move: messages.Play, receipt: str) -> None:
        try:
            self.moves.play(seat, move, receipt)
        except ColdOpenError:
            with suppress(ColdOpenError):  # the phone gave up its draft for this move
                self.forms.keep(seat, move.form, move.values)
            raise

    def _check(self, seat: int, message: messages.CheckHeard) -> None:
        mending, person = self._service.mending, self._service.people[seat]
        if message.action == "bring back":
            mending.bring_back(message.clip, person)
        else:
            acts = {"keep": mending.keep, "join": mending.join, "drop": mending.drop}
            acts[message.action](Seen(message.clip, message.seen), person)

    def _refuse_struck_words(self, message: messages.Typed) -> None:
        drafts = self._service.drafts
        if any(drafts.may_be_struck(words, message.strikes) for words in message.words):
            raise StruckWords()
