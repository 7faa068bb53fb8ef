"""Running through what is unchecked or has no words, beside a table that plays on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor

from coldopen.errors import ColdOpenError
from coldopen.service import LAPTOP, Change, Destination, Draft, Typing
from coldopen.service.checking import LooseEnd, Placed, key_of, loose_ends
from coldopen.service.editing import Seen
from coldopen_ui.journal.check_card import CardState, CheckCard
from coldopen_ui.story.controller import Controller
from coldopen_ui.system import application
from coldopen_ui.widgets.basic import announce, say


class Player(Protocol):
    @property
    def playing(self) -> object: ...
    def play(self, clips: Sequence[str], /) -> None: ...
    def stop_playing(self) -> None: ...


class Checker(CheckCard):
    player: Player
    """Set it before the checker is shown."""
    done = Signal()
    turned = Signal()
    """Another passage, or none, is on the card."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(
            {
                "previous": partial(self._step, -1),
                "next": partial(self._step, 1),
                "done": lambda: self.done.emit(),
                "keep": self._keep,
                "mend": self._mend,
                "play": self._play,
                "speaker": self._next_speaker,
                "join": lambda: self._try(self._editing.join, self._seen, said="Joined."),
                "drop": self._drop,
                "bring back": self._bring_back,
                "keep all": lambda: self._try(self._editing.keep_all, self._ends, said="All kept."),
            }
        )
        self._service, self._editing = controller.service, controller.service.editing
        self._ends: list[LooseEnd] = []
        self._at = 0
        self._halted = False
        """What was being typed in has gone, and the rest of the sentence must not act as keys."""
        self._dropped: list[int] = []
        self._recordings: list[str] = []
        self.box.textChanged.connect(self._typed)
        self.box.submitted.connect(self._save)
        self.box.given_up.connect(self._give_up)
        self.speaker.activated.connect(self._give)
        controller.changed.connect(self._changed)
        controller.journal_changed.connect(self.catch_up)
        controller.draft_changed.connect(self._show_words)
        application().focusChanged.connect(self.show_keys)

    def begin(self, entry: int, first: bool) -> None:
        """At that entry, or the first, or else the latest that was heard."""
        self._ends = ends = loose_ends(self._service.story)
        heard = {end.passage.entry: n for n, end in enumerate(ends) if isinstance(end, Placed)}
        latest = max(heard.values(), default=len(ends) - 1)
        self.setFocus()
        self._turn_to(0 if first else heard.get(entry, latest))
        if self.current and not isinstance(self.current, Placed):
            self._mend()

    def catch_up(self) -> None:
        """Whatever arrives, the card stays on what it has, and words being mended are left be."""
        if self.isHidden():
            return
        self._ends = loose_ends(self._service.story)
        now = self._editing.find(self._seen.entry) if isinstance(self.current, Placed) else None
        key, keys = self.current and key_of(self.current), list(map(key_of, self._ends))
        if key and key in keys:
            self._at = keys.index(key)
            self._show(self._ends[self._at])
        elif now and (now.passage.unchecked or self._edited):
            self._show(now)
        elif self.box.hasFocus() or self._halted:
            self._halted = True
            self.setFocus()
            self._show(None)
        else:
            self._turn_to(self._at)

    def speech_destination(self) -> Destination | None:
        """The talk button speaks into the box while that is being written in, or is empty."""
        if not self.current or (isinstance(self.current, Placed) and not self.box.hasFocus()):
            return None
        if not self.box.hasFocus():
            self._mend()
        return self._service.dictation.to_box(self._draft, LAPTOP.key, None)

    def show_keys(self) -> None:
        if not self.isHidden():
            any_heard = any(isinstance(end, Placed) for end in self._ends)
            playing, playable = bool(self.player.playing), bool(self._recordings)
            others = (False, False) if self._halted else (bool(self._dropped), any_heard)
            self.label_buttons(CardState(self._edited, playing, playable, *others))

    @property
    def _seen(self) -> Seen:
        return Seen.of(self.current.passage) if isinstance(self.current, Placed) else Seen(0, "")

    @property
    def _draft(self) -> Draft:
        end = self.current
        source = end.passage.text_id if isinstance(end, Placed) else None
        return self._service.drafts.get(key_of(end), source) if end else Draft("")

    @property
    def _edited(self) -> bool:
        draft = self._draft
        return draft.live and draft.text != self._seen.text

    def _show_words(self) -> None:
        if not self.isHidden():
            draft = self._draft
            self.box.show_words(draft.text, draft.awaited)
            self.show_keys()

    def _changed(self, change: Change) -> None:
        if change.kind == "strike":  # the box and its undo may hold the words, and drafts do not
            self._show(None)
        self.catch_up()

    def _turn_to(self, at: int) -> None:
        self._at, self._halted = max(0, min(at, len(self._ends) - 1)), False
        if self.player.playing:
            self.player.stop_playing()
        self.problem.hide()
        self._show(self._ends[self._at] if self._ends else None)
        if self.hasFocus():
            announce(self, self.accessibleDescription())

    def _show(self, end: LooseEnd | None) -> None:
        same = end and self.current and key_of(end) == key_of(self.current)
        self.current, passage = end, end.passage if isinstance(end, Placed) else None
        if not same:
            self.box.start_again(self._draft.text)
            self.box.moveCursor(QTextCursor.MoveOperation.Start)
        self._show_words()
        self._recordings = self._service.heard.recordings(passage) if passage else []
        self.present(end, self._at, len(self._ends), self._service.story.players)
        self.show_keys()
        self.turned.emit()

    def _try(self, job: Callable[..., None], *values: object, said: str) -> bool:
        self.problem.hide()
        try:
            job(*values)
        except ColdOpenError as error:
            say(self.problem, str(error))
            announce(self, str(error))
            return False
        announce(self, f"{said} {self.accessibleDescription()}")
        return True

    def _step(self, by: int) -> None:
        if self.box.hasFocus():
            self.setFocus()
        self._turn_to((self._at + by * (not self._halted)) % max(len(self._ends), 1))

    def _typed(self) -> None:
        self.problem.hide()
        typing = Typing(self._draft, self.box.text())
        if isinstance(self.current, Placed):
            self._editing.type(self._seen.entry, typing, LAPTOP.key)
        elif self.current:
            self._service.drafts.type(typing, LAPTOP.key, self.current.person)

    def _give_up(self) -> None:
        self.setFocus()
        self._try(self._service.drafts.discard, self._draft.key, said="")
        self.catch_up()

    def _mend(self) -> None:
        self.box.setFocus()
        self.box.moveCursor(QTextCursor.MoveOperation.End)

    def _keep(self) -> None:
        if self._edited or self.box.hasFocus():
            self._save()
        else:
            self._try(self._editing.keep, self._seen, said="Kept.")

    def _save(self) -> None:
        """From one element without words to the next, the typing goes on."""
        end, saved = self.current, True
        self.setFocus()
        if isinstance(end, Placed):
            saved = self._try(self._editing.save, end.passage.entry, said="Mended.")
        elif self._draft.has_words:
            saved = self._try(self._editing.give_words, end, said="Added.")
        else:
            self._turn_to(self._at + 1)
        elements = self.current and not any(isinstance(e, Placed) for e in (end, self.current))
        if not saved or (elements and self.current != end):
            self._mend()

    def _play(self) -> None:
        if self.player.playing:
            self.player.stop_playing()
        else:
            self.player.play(self._recordings)

    def _next_speaker(self) -> None:
        seats = len(self._service.people)
        self._give((min(self.speaker.currentIndex(), seats) + 1) % (seats + 1))

    def _give(self, index: int) -> None:
        people = [*self._service.people, None]
        if self.speaker.hasFocus():
            self.setFocus()
        if index < len(people):
            self._try(self._editing.give_to, self._seen.entry, people[index], said="")

    def _drop(self) -> None:
        entry = self._seen.entry
        if self._try(self._editing.drop, self._seen, said="Dropped."):
            self._dropped.append(entry)
            self.show_keys()

    def _bring_back(self) -> None:
        self._try(self._editing.restore, self._dropped.pop(), said="It is back in the journal.")
        self.show_keys()
