"""The one way from a front end to an open story, and the signals that come back."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from coldopen.engine.inputs import Values
from coldopen.engine.offers import Offer
from coldopen.engine.views import View
from coldopen.errors import IllegalMove, SaveFailed
from coldopen.story.story import Story
from coldopen.words import TextId, Who
from coldopen_ui.story.pending import PendingMove


class Controller(QObject):
    """Its methods raise ColdOpenError, and emit nothing, when a change is refused or unsaved."""

    changed = Signal()
    """The state has changed, and the table may start to move."""
    settled = Signal()
    """The motion has ended, so results may be told."""
    skipped = Signal()
    """Someone wants any motion, titles or title card over with."""
    pending_changed = Signal()
    """The half-built public move has changed."""
    journal_changed = Signal()
    pause_changed = Signal(bool)
    saving_changed = Signal()

    def __init__(self, story: Story, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.story = story
        self.view: View = story.view(None)
        """The public view."""
        self.pending: PendingMove | None = None
        self.paused = False
        self.moving = False
        self.went_back = False
        """The last change was an undo or a rewind."""
        self.save_problem = ""
        """Why the last write failed, until one succeeds."""

    def offers(self) -> list[tuple[Who, Offer]]:
        """What the people at this laptop may do, those who are to act first."""
        story, acting = self.story, self.view.acting
        seats = dict.fromkeys([*acting, None, *story.state.seats])
        return [(w, offer) for w in seats if w not in story.bots for offer in story.offers(w)]

    def play(
        self, who: Who, offer_id: str, values: Values | None = None, token: str | None = None
    ) -> None:
        with self._moving():
            self.story.play(who, offer_id, values, token)

    def undo(self) -> None:
        with self._moving(back=True):
            self.story.undo()

    def redo(self) -> None:
        with self._moving():
            self.story.redo()

    def rewind(self, step: int, fresh: bool = False) -> None:
        """Unlike other changes, this is allowed during a pause."""
        with self.saving():
            self.story.rewind(step, fresh)
        self._announce(back=True)

    def strike(self, text: TextId) -> None:
        with self.writing():
            self.story.texts.strike(text)
        self._announce(back=True)

    def narrate(
        self,
        who: Who,
        text: str,
        *,
        scene: str | None = None,
        draft: str | None = None,
        receipt: str | None = None,
    ) -> None:
        speaker = None if who is None else self.story.state.cast.seats[who]
        with self.writing():
            self.story.entries.add(speaker, text, scene=scene, draft=draft, receipt=receipt)

    def save_as(self, path: Path) -> None:
        self.story.file.save_as(path)
        self.save_problem = ""
        self.saving_changed.emit()

    def set_pending(self, pending: PendingMove | None) -> None:
        if pending != self.pending:
            self.pending = pending
            self.pending_changed.emit()

    def pause(self, paused: bool = True) -> None:
        """Nothing records who asked, or that anyone did."""
        if paused != self.paused:
            self.paused = paused
            self.skipped.emit()
            self.pause_changed.emit(paused)

    def hold(self) -> None:
        """Called by a table, in answer to `changed`, to put `settled` off until `release`."""
        self.moving = True

    def release(self) -> None:
        if self.moving:
            self.moving = False
            self.settled.emit()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Wrap any change to the journal in this."""
        with self.saving():
            yield
        self.journal_changed.emit()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Wrap any other write in this, so that a failure raises the warning that stays."""
        revision = self.story.file.value("SELECT revision FROM story")
        try:
            yield
        except SaveFailed as error:
            self.save_problem = str(error)
            self.saving_changed.emit()
            raise
        if self.save_problem and revision != self.story.file.value("SELECT revision FROM story"):
            self.save_problem = ""
            self.saving_changed.emit()

    @contextmanager
    def _moving(self, back: bool = False) -> Iterator[None]:
        if self.paused:
            raise IllegalMove("The table has paused.")
        with self.saving():
            yield
        self._announce(back)

    def _announce(self, back: bool) -> None:
        self.view, self.went_back, self.pending = self.story.view(None), back, None
        self.moving = False
        self.changed.emit()
        if not self.moving:
            self.settled.emit()
