"""A form made from an offer's inputs, with the move's preview under it."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.engine.inputs import MoveRequest
from coldopen.engine.offers import Faces, Likelihood, Offer, Pick, Preview, Words
from coldopen.errors import ColdOpenError
from coldopen.words import Who, percent
from coldopen_ui.moves.fields import field_for
from coldopen_ui.story.controller import Controller
from coldopen_ui.story.pending import PendingMove
from coldopen_ui.table.look import Look
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    column,
    label,
    row,
    say,
    scrolling,
)
from coldopen_ui.widgets.textbox import Drafts
from coldopen_ui.widgets.theme import scaled

_LONGEST_BUTTON = 20
_MARGIN = 14


class Odds(QWidget):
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


class MoveForm(QFrame):
    finished = Signal(bool)
    """True if the move was made."""

    def __init__(
        self, controller: Controller, drafts: Drafts, who: Who, offer: Offer, look: Look
    ) -> None:
        super().__init__()
        self.who, self.offer = who, offer
        self._controller, self._drafts = controller, drafts
        self._suggested: dict[str, Any] = {}
        self._adopting = False
        self._picked = ""
        self.fields = {wanted.name: field_for(wanted, look) for wanted in offer.inputs}
        self._words = {w.name: w for w in offer.inputs if isinstance(w, Words)}
        self._build()
        self._refresh()
        undone = controller.story.undone_words(who, offer)
        for name, field in self.fields.items():
            if name in self._words and (
                kept := drafts.get(self._draft_key(name)) or undone.get(name)
            ):
                field.set_value(kept)
            field.edited.connect(self._edited)
            field.submitted.connect(self.submit)
        self._refresh()

    def _build(self) -> None:
        offer = self.offer
        self.setAccessibleName(offer.label)
        self._lines, self._warnings = label(look="muted"), label(look="gold")
        self.refusal, self._odds = label(look="problem"), Odds()
        self._cost = label(look="gold")
        words = offer.label if len(offer.label) <= _LONGEST_BUTTON else "Confirm"
        self.confirm = Button(offer.confirm or words, self.submit, "primary")
        self.confirm.setAccessibleDescription(offer.label)
        self.cancel = Button("Cancel", lambda: self.finished.emit(False))
        about = [label(offer.detail, "small")] if offer.detail else []
        seat = "" if self.who is None else self._controller.view.seats[self.who].name
        inside = column(*about, *self.fields.values(), self._odds, self._lines, STRETCH, gap=9)
        inside.setContentsMargins(0, 0, 4, 0)
        self.body = scrolling(inside)
        eyebrow = [label(seat.upper()[:30], "eyebrow")] if seat and not offer.secret else []
        foot = column(self._warnings, self._cost, row(STRETCH, self.cancel, self.confirm), gap=4)
        heading = label(offer.label, "heading")
        self.context = label(look="story")
        self.context.hide()
        column(
            self.context,
            *eyebrow,
            heading,
            self.body,
            self.refusal,
            foot,
            gap=5,
            margin=_MARGIN,
            on=self,
        )
        self.setFocusProxy(next(iter(self.fields.values()), self.confirm))

    def height_needed(self, width: int) -> int:
        """The height at which nothing has to scroll."""
        whole, inside = self.layout(), self.body.widget()
        assert whole and inside
        frame = whole.totalHeightForWidth(width) - self.body.sizeHint().height()
        content = max(inside.heightForWidth(width - 2 * _MARGIN), inside.minimumSizeHint().height())
        return frame + content + _MARGIN

    def values(self) -> dict[str, Any]:
        return {name: field.value() for name, field in self.fields.items()}

    def work(self, target: str, by: int) -> None:
        for field in self.fields.values():
            field.work(target, by)

    def submit(self) -> None:
        try:
            self._controller.play(self.who, self.offer.id, self.values())
        except ColdOpenError as error:
            say(self.refusal, str(error))
            return
        for name in self._words:
            self._drafts.set(self._draft_key(name), "")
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

    def _draft_key(self, name: str) -> str:
        person = None if self.who is None else self._controller.story.state.cast.seats[self.who]
        # Suggested words belong to what is picked, and so does their draft.
        about = f"/{self._picked}" if name in self._suggested else ""
        return f"form/{person}/{self.offer.id}/{name}{about}"

    def _edited(self) -> None:
        if self._adopting:
            return
        self._refresh(touched=True)
        for name, wanted in self._words.items():
            typed, given = self.fields[name].value(), self._suggested.get(name, wanted.default)
            self._drafts.set(self._draft_key(name), "" if typed == given else typed)

    def _refresh(self, touched: bool = False) -> None:
        preview = self._preview()
        picks = (self.fields[w.name].value() for w in self.offer.inputs if isinstance(w, Pick))
        if preview.suggested and (picked := "/".join(map(str, picks))) != self._picked:
            self._picked = picked
            self._suggested = {n: v for n, v in self._suggested.items() if n not in self._words}
        if changed := {n: v for n, v in preview.suggested.items() if self._suggested.get(n) != v}:
            self._suggested |= changed
            self._adopting = True
            for name, value in changed.items():
                kept = name in self._words and self._drafts.get(self._draft_key(name))
                self.fields[name].set_value(kept or value)
            self._adopting = False
            preview = self._preview()
        say(self.refusal, preview.refusal or "" if touched else "")
        say(self._lines, "\n".join(preview.lines))
        say(self._warnings, "\n".join(preview.warnings))
        say(self._cost, preview.cost or self.offer.cost)
        self._odds.show_odds(preview.odds)
        if not self.offer.secret:
            wordless = {n: v for n, v in self.values().items() if n not in self._words}
            self._controller.set_pending(
                PendingMove(MoveRequest(self.who, self.offer.id, wordless), preview)
            )

    def _preview(self) -> Preview:
        return self._controller.story.preview(self.who, self.offer.id, self.values())

    def catch_up(self) -> None:
        """The table has changed around an offer that still stands."""
        self._refresh()
