"""What voice has to know of the screen on which the story is played."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from coldopen.errors import InvalidInput
from coldopen.service import Destination
from coldopen_ui.journal.composer import Composer
from coldopen_ui.journal.foot import JournalFoot
from coldopen_ui.moves.dispatcher import MoveDispatcher
from coldopen_ui.moves.peek import Peek


@dataclass(frozen=True)
class VoiceScreen:
    widget: QWidget
    composer: Composer
    foot: JournalFoot
    dispatcher: MoveDispatcher
    peek: Peek

    @property
    def covered(self) -> bool:
        """By a peek, the curtain or a replay."""
        seats = self.peek.seat, self.dispatcher.curtain.seat
        return self.widget.isHidden() or any(seat is not None for seat in seats)

    def destination(self) -> Destination:
        """Where typing would go. Nothing that is said behind the curtain goes anywhere public."""
        curtain = self.dispatcher.curtain
        form = curtain.form or curtain.desk if self.covered else self.dispatcher.form
        if field := form and form.speech_destination():
            return field
        if self.covered:
            raise InvalidInput("There is no box here for the words to go in.")
        return self.foot.speech_destination() or self.composer.speech_destination()
