"""A form made from an offer's inputs, with the move's preview under it."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import shorten
from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from coldopen.engine.inputs import MoveRequest, PendingMove
from coldopen.engine.offers import Cards, Faces, Likelihood, Offer, Preview, Words
from coldopen.engine.real_cards import sends_itself
from coldopen.errors import ColdOpenError, UnfitValue
from coldopen.service import LAPTOP, Change, Destination
from coldopen.words import Who, isolated, percent
from coldopen_ui.moves.card_entry import CardEntry
from coldopen_ui.moves.field_set import FieldSet
from coldopen_ui.moves.fields import Field, Typed
from coldopen_ui.story.controller import Controller
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    announce,
    column,
    grow,
    label,
    literal,
    looking,
    row,
    say,
    scrolling,
)
from coldopen_ui.widgets.theme import compact, scaled

_LONGEST_BUTTON = 20
_LAPSED = "The table has moved on, so this move can’t be made. Your words are still here."


class MoveForm(QFrame):
    finished = Signal(bool)
    """True if the move was made."""
    reshaped = Signal()

    def __init__(
        self,
        controller: Controller,
        who: Who,
        offer: Offer,
        look: Look,
        unasked: bool = False,
        beside_table: QWidget | None = None,
    ) -> None:
        """It is built from the outside in, since Qt restyles all that a reparented widget holds."""
        super().__init__(beside_table)
        if beside_table:
            looking(self, "bar")
        self._margin = 8 if compact() else 14
        self.who = who
        self.lapsed = False
        """Its move has gone, and it stays only so that its words are not lost."""
        self._controller, self._unasked = controller, unasked
        self._forms, self._box = controller.service.forms, controller.service.box(LAPTOP)
        self._session = self._forms.open(who, offer, self._box)
        self._shown_at = controller.shown_at
        self._answers = ""
        self._touched = self._sent = False
        self.body = scrolling(inside := column(gap=9))
        self.body.setParent(self)
        self.key, self._set = self._session.key, FieldSet(self._session, look, self.body.widget())
        self._form = self._session.show()
        self._set.draw(self._form)
        self._build(inside)
        self._refresh()
        self._set.edited.connect(self._edited)
        self._set.submitted.connect(self.submit)
        self._set.dealt.connect(self._dealt)
        self._set.reshaped.connect(self.reshaped)
        controller.changed.connect(self._changed)
        controller.draft_changed.connect(self._follow_words)
        controller.journal_changed.connect(self._follow_words)

    def _build(self, inside: QBoxLayout) -> None:
        self._heading, self._about = label(look="heading"), label(look="small")
        self._lines, self._warnings = label(look="muted"), label(look="gold")
        self.refusal, self._odds = label(look="problem"), Odds()
        self._cost, self.context = label(look="gold"), label(look="story")
        self.confirm = Button("", self.submit, "primary")
        self.rescue = Button("Add to the journal", self._rescue, "primary")
        self.cancel = Button("Cancel", lambda: self.finished.emit(False))
        self.discard = Button("Discard", self._discard)
        self.discard.setToolTip("Throw away what is typed here. Cancel keeps it for later.")
        seat = "" if self.who is None else self._controller.view.seats[self.who].name
        for part in (self._about, self._set, self._odds, self._lines):
            inside.addWidget(part)
        inside.addStretch(1)
        inside.setContentsMargins(0, 0, 4, 0)
        eyebrow = [label(seat.upper()[:30], "eyebrow")] if seat and not self.offer.secret else []
        head = row(grow(column(*eyebrow, self._heading, gap=5)), self.discard)
        head.setAlignment(self.discard, Qt.AlignmentFlag.AlignTop)
        buttons = row(STRETCH, self.cancel, self.confirm, self.rescue)
        foot = column(self._warnings, self._cost, buttons, gap=4)
        column(
            self.context, head, self.body, self.refusal, foot, gap=5, margin=self._margin, on=self
        )
        self.context.hide()
        self.setTabOrder(self.rescue, self.discard)
        # Or a click that misses a field would turn the next keys into moves.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self._set if self.fields else self.confirm)

    @property
    def offer(self) -> Offer:
        return self._session.offer

    @property
    def fields(self) -> dict[str, Field]:
        return self._set.fields

    @property
    def cards(self) -> CardEntry | None:
        return self._set.cards

    @property
    def ready(self) -> bool:
        """Whether a press of the move’s own button on the bar can mean “send this”.

        Otherwise it is the press that would have opened the form, or the same press again.
        """
        if self.cards:
            return not self._form.unfinished
        first = next(iter(self.offer.inputs), None)
        blank = isinstance(first, Words) and not self._session.boxes()[first.name].has_words
        return self._touched or (self._unasked and not blank)

    def values(self) -> dict[str, Any]:
        return self._form.values | {name: box.text for name, box in self._form.boxes.items()}

    def height_needed(self, width: int) -> int:
        """The height at which nothing has to scroll."""
        whole, inside = self.layout(), self.body.widget()
        assert whole and inside
        frame = whole.totalHeightForWidth(width) - self.body.sizeHint().height()
        content = max(
            inside.heightForWidth(width - 2 * self._margin), inside.minimumSizeHint().height()
        )
        return frame + content + self._margin

    def quote(self, latest: str, speaker: str) -> None:
        """In place of the journal that it hides: what the move answers, or what was last told."""
        words = self._answers or ("" if self.cards else latest)  # a deck needs the room
        words = shorten(words[:400], 32 if compact() else 110, placeholder="…")
        # The mover's name stands right below, and would pass for the speaker's.
        who = f"{isolated(speaker)}: " if speaker and not (self._answers or compact()) else ""
        say(self.context, words and f"{who}“{isolated(words)}”")

    def work(self, target: str, by: int) -> None:
        for field in self.fields.values():
            field.work(target, by)

    def go_to_the_next_box(self) -> bool:
        """From the one that has the focus, past any number or choice. False if it is the last."""
        boxes = [f.box for f in self.fields.values() if isinstance(f, Typed) and f.isVisible()]
        for box, following in pairwise(boxes):
            if box.hasFocus():
                following.setFocus(Qt.FocusReason.TabFocusReason)
                self.body.ensureWidgetVisible(following)
                return True
        return False

    def leave_out(self, name: str) -> None:
        self._set.leave_out(name)
        self.reshaped.emit()

    def follow(self, offers: Sequence[tuple[Who, Offer]]) -> bool:
        """Catch up with the offers that are open now. False if it has no reason to stay."""
        if self._sent:
            return False
        same = (o for who, o in offers if who == self.who and self._forms.key(who, o) == self.key)
        if offer := next((offer for offer in same if not offer.blocked), None):
            made_elsewhere = (self.offer.kind, offer.kind) == ("advance", "aside")
            if made_elsewhere and not self._session.has_words:
                return False  # or the table would show this form’s choices, not those made
            if offer.token != self.offer.token:
                self._shown_at = self._controller.shown_at
            self._session.offer, self.lapsed = offer, False
        elif self.offer.secret or not self._session.own_words():
            return False
        elif not self.lapsed:
            self.lapsed = True
            announce(self, _LAPSED)
        self._refresh()
        return True

    def speech_destination(self) -> Destination | None:
        if self.lapsed or not (wanted := self._set.field_for_speech(self._form)):
            return None
        service = self._controller.service
        box, speaker = self._session.boxes()[wanted.name], service.story.person(self.who)
        return service.dictation.to_box(box, LAPTOP.key, speaker, wanted.limit)

    def _follow_words(self) -> None:
        """Speech, a phone or the journal may have changed what is in a box."""
        if not (self.isHidden() or self._sent or self._set.typing):
            now = self._session.boxes()
            if any(now[name] != box for name, box in self._form.boxes.items()):
                self._touched = True
                self._refresh()

    def submit(self) -> None:
        if self.lapsed or self._sent:
            return
        self._sent = True
        try:
            self._session.send(press=self._controller.press(self._shown_at))
        except ColdOpenError as error:
            self._sent = False
            self._refuse(str(error))
            if isinstance(error, UnfitValue):
                self._set.go_to(error.input_name)
        else:
            self.finished.emit(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            dice = [self.fields[w.name] for w in self.offer.inputs if isinstance(w, Faces)]
            unread = [field for field in dice if not field.value() and not field.hasFocus()]
            (unread[0].setFocus if unread else self.submit)()
        elif event.key() == Qt.Key.Key_Escape:
            self.finished.emit(False)
        else:
            event.ignore()

    def _dealt(self) -> None:
        """A form of nothing but cards needs no further press, unless it has something to say."""
        inputs = self.offer.inputs
        last = max(n for n, wanted in enumerate(inputs) if isinstance(wanted, Cards))
        if inputs[last + 1 :]:
            self.fields[inputs[last + 1].name].setFocus()
        elif sends_itself(self.offer) and not self._session.show().preview.warnings:
            self.submit()  # before the table draws the card, so that the move turns it over
        if not self._sent:
            self._edited()

    def _refuse(self, why: str) -> None:
        say(self.refusal, why)
        self.reshaped.emit()

    def _rescue(self) -> None:
        try:
            self._box.add(*(box.key for box in self._session.own_words()))
        except ColdOpenError as error:
            self._refuse(str(error))
        else:
            self.finished.emit(False)

    def _discard(self) -> None:
        try:
            self._session.discard()
        except ColdOpenError as error:
            self._refuse(str(error))
            return
        if self.lapsed:
            self.finished.emit(False)
            return
        self._touched = False
        self.setFocus()
        self._refresh()

    def _changed(self, change: Change) -> None:
        if change.kind == "strike":
            self._answers = ""
            self._set.empty_boxes()
            self._refresh()

    def _edited(self) -> None:
        self._touched = True
        self._refresh()

    def _refresh(self) -> None:
        offer, self._form = self.offer, self._session.show()
        preview = Preview(warnings=(_LAPSED,)) if self.lapsed else self._form.preview
        self._set.draw(self._form)
        self._answers = preview.answers or self._answers
        longest = _LONGEST_BUTTON * 2 // 3 if compact() else _LONGEST_BUTTON
        words = offer.label if len(offer.label) <= longest else "Confirm"
        self.setAccessibleName(offer.label)
        self.confirm.setText(literal(offer.confirm or words))
        self.confirm.setAccessibleDescription(offer.label)
        self.confirm.setVisible(not self.lapsed)
        self.rescue.setVisible(self.lapsed)
        self.discard.setVisible(self._session.has_words)
        say(self._heading, offer.label)
        say(self._about, offer.detail)
        say(self.refusal, (self._touched and preview.refusal) or "")
        say(self._lines, "\n".join(preview.lines))
        say(self._warnings, "\n".join(preview.warnings))
        say(self._cost, "" if self.lapsed else preview.cost or offer.cost)
        self._odds.show_odds(preview.odds)
        if not offer.secret:
            pending = PendingMove(MoveRequest(self.who, offer.id, self._form.values), preview)
            self._controller.set_pending(None if self.lapsed else pending)
        self.reshaped.emit()


class Odds(QWidget):
    """A move’s chances, as bars."""

    def __init__(self) -> None:
        super().__init__()
        self._odds: Sequence[Likelihood] = ()

    def show_odds(self, odds: Sequence[Likelihood]) -> None:
        self._odds = odds
        self.setAccessibleName(". ".join(f"{o.label} {percent(o.chance)}" for o in odds))
        self.setFixedHeight(scaled(21) * len(odds))
        self.setVisible(bool(odds))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setFont(theme.font(scaled(14)))
            painter.setPen(QColor(theme.PAPER))
            for number, odd in enumerate(self._odds):
                line = QRectF(0, number * scaled(21), self.width(), scaled(19))
                painter.fillRect(line, QColor(theme.INK))
                share = line.adjusted(0, 0, -line.width() * (1 - odd.chance), 0)
                painter.fillRect(share, QColor("#6B5626"))
                line.adjust(6, 0, -6, 0)
                painter.drawText(line, middle, odd.label)
                painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, percent(odd.chance))
