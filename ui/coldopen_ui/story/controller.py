"""The service's word of each change, as Qt signals, and what the laptop's screens share."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.engine.inputs import PendingMove
from coldopen.engine.offers import Offer
from coldopen.engine.views import View
from coldopen.errors import StaleMove
from coldopen.service import LAPTOP, Change, Press, StoryService
from coldopen.story.story import Story
from coldopen.words import Who

_KEEP_WITHIN = 400  # milliseconds
_DOUBTED = 1.25  # seconds


class Controller(QObject):
    """It changes nothing itself: every change is asked of `service`."""

    changed = Signal(Change)
    """A step forward or back, or a strike. The table may start to move."""
    settled = Signal()
    """The motion has ended, so results may be told."""
    secret_changed = Signal()
    """Someone has made a secret aside. Nothing that the room can see may answer this."""
    overtaken = Signal(str)
    """A press has done nothing, and this says why."""
    skipped = Signal()
    """Someone wants any motion, titles, title card or recap over with."""
    pending_changed = Signal()
    """The half-built public move has changed."""
    looked = Signal()
    """The laptop has turned to another place on the table, or back to the present."""
    recap_changed = Signal()
    """A recap has taken the table’s place, or given it back."""
    journal_changed = Signal()
    pausing = Signal()
    """A pause has begun, and no window has been redrawn for it yet."""
    pause_changed = Signal(bool)
    saving_changed = Signal()
    draft_changed = Signal()
    """A box has other words, which may be a secret."""
    microphone_changed = Signal()
    picture_changed = Signal()
    """`service.pictures.shown` is another, or none."""

    def __init__(self, story: Story) -> None:
        super().__init__()
        self.story = story
        self.service = StoryService(story)
        self.pending: PendingMove | None = None
        self.looking = ""
        self.recapping = False
        self.moving = False
        self._news_at = self.shown_at = monotonic()
        """When the table last had news for whoever sits at it."""
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_WITHIN)
        self._keeping.timeout.connect(self.service.flush)
        self.service.drafts.on_unsaved = self._keep_soon
        self.service.listen(self._relay)
        self.settled.connect(self._note_news)
        self.skipped.connect(lambda: self.show_recap(False))

    @property
    def view(self) -> View:
        return self.service.view

    @property
    def paused(self) -> bool:
        return self.service.paused

    @property
    def save_problem(self) -> str:
        return self.service.save_problem

    def press(self, shown_at: float | None = None) -> Press:
        """One that is made now. A form has its own time, since other news leaves it as it is."""
        if shown_at is None and self.moving:
            return Press(LAPTOP.key, 0)
        return Press(LAPTOP.key, monotonic() - (self.shown_at if shown_at is None else shown_at))

    def admits(self, typed: bool = False) -> bool:
        """Whether a press counts now. One that does not is news too, since more may be coming.

        That lasts to the end of a run of typed cards, but other presses are soon believed.
        """
        try:
            self.service.presses.check(self.press())
        except StaleMove as error:
            self.shown_at = monotonic() if typed else min(monotonic(), self._news_at + _DOUBTED)
            self.overtaken.emit(str(error))
            return False
        return True

    def _note_news(self) -> None:
        self._news_at = self.shown_at = monotonic()

    def offers(self) -> list[tuple[Who, Offer]]:
        """What the people at this laptop may do, those who are to act first."""
        story = self.story
        seats = dict.fromkeys([*self.view.acting, None, *self.service.seats])
        return [(w, offer) for w in seats if w not in story.bots for offer in story.offers(w)]

    def set_pending(self, pending: PendingMove | None) -> None:
        if pending != self.pending:
            self.pending = pending
            self.pending_changed.emit()

    def look_at(self, place: str) -> None:
        if place != self.looking:
            self.looking = place
            self.looked.emit()

    def show_recap(self, shown: bool = True) -> None:
        if shown != self.recapping:
            if shown:
                self.skipped.emit()
            self.recapping = shown
            self.recap_changed.emit()

    def hold(self) -> None:
        """Called by a table, in answer to `changed`, to put `settled` off until `release`."""
        self.moving = True

    def release(self) -> None:
        if self.moving:
            self.moving = False
            self.settled.emit()

    def close(self) -> None:
        self._keeping.stop()
        self.story.close()

    def _keep_soon(self) -> None:
        if not self._keeping.isActive():  # never put off, however fast the typing
            self._keeping.start()

    def _relay(self, change: Change) -> None:
        match change.kind:
            case "forward" | "back" | "strike":
                self.recapping = False
                self.pending, self.looking, self.moving = None, "", False
                self.changed.emit(change)
                if not self.moving:
                    self.settled.emit()
            case "secret":
                self.secret_changed.emit()
            case "journal":
                self.journal_changed.emit()
            case "pause":
                if self.paused:
                    self.pausing.emit()
                self.skipped.emit()
                self.pause_changed.emit(self.paused)
            case "saving":
                self.saving_changed.emit()
            case "draft":
                self.draft_changed.emit()
            case "microphone":
                self.microphone_changed.emit()
            case "picture":
                self.picture_changed.emit()
