"""All of a form's real cards, entered one after another with two keys or one click each."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from coldopen.engine.offers import Cards
from coldopen.engine.real_cards import why_not
from coldopen.pieces.cards import Card
from coldopen.words import isolated, sentence
from coldopen_ui.moves.card_cursor import CardCursor
from coldopen_ui.moves.card_deck import RANKS, Deck
from coldopen_ui.moves.card_slots import ACROSS, CardSlots, slot_name
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import Button, Elided, announce, column, grow, label, repeatable, row
from coldopen_ui.widgets.theme import ALERT

NOTATION = re.compile(r"(?i)(?:[ ,]|[-n]|(?:10|[\dajqkt])[cdhs])*(?:10|[\dajqkt])?")
"""All that can be typed here: cards, skips, and a rank that waits for its suit."""
_MOST_LARGE = 5
_HOW = "Click it, or type it, as in qh or 10s."
_ALL_IN = "Enter confirms them. To change or swap a card, click its place."
_CHANGE = "Choose another card. One that is in this form changes places with it."
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_KEYS = Qt.KeyboardModifier
_CHORDS = _KEYS.ControlModifier | _KEYS.AltModifier | _KEYS.MetaModifier


class CardEntry(QWidget):
    edited = Signal(bool)
    """True if the last card was clicked. One that is typed may yet be the start of a word."""
    refused = Signal()

    def __init__(self, inputs: Sequence[Cards], look: Look) -> None:
        super().__init__()
        self.inputs, self._cursor = inputs, CardCursor(inputs)
        self._typed = ""
        """A rank that waits for its suit, or the 1 of a 10."""
        large = sum(wanted.count for wanted in inputs) <= _MOST_LARGE
        self.fields = {
            w.name: CardSlots(self._cursor, n, large, look) for n, w in enumerate(inputs)
        }
        self.deck, self.prompt, self.note = (
            Deck(large, look),
            Elided(look="gold"),
            label(look="small"),
        )
        self.skip = Button("Skip", lambda: self._skip(clicked=True), "quiet")
        self.skip.setToolTip("These cards were not shown. Its key is N, or the minus sign.")
        self.back = repeatable(Button("Take back", self.take_back, "quiet"))
        self.back.setToolTip("Its key is Backspace.")
        for button in (self.skip, self.back):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        line = row(grow(self.prompt), self.skip, self.back, gap=0)
        # What can change in height is above the deck, since a form grows upwards.
        column(self._slots(large), line, self.note, 3, self.deck, gap=2, on=self)
        self.skip.setVisible(any(wanted.optional for wanted in inputs))
        self.back.setVisible(sum(wanted.count for wanted in inputs) > 1)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.deck.chosen.connect(lambda code: self._enter(Card(code), clicked=True))
        self.refresh()

    def _slots(self, large: bool) -> QGridLayout:
        grid, line, place = QGridLayout(), 0, 0
        grid.setHorizontalSpacing(7)
        grid.setVerticalSpacing(1)
        for field in self.fields.values():
            field.picked.connect(self._go_to)
            field.setFocusProxy(self)
            if place + field.span > ACROSS or (place % field.span and not large):
                line, place = line + 1, 0
            grid.addWidget(field, line, place, 1, field.span)
            place += field.span
        for number in range(place if large else ACROSS):
            grid.setColumnStretch(number, 1)
        return grid

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.press(event))

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was used."""
        key, text = event.key(), event.text().upper()
        if event.modifiers() & _CHORDS:
            return False
        if key == Qt.Key.Key_Backspace:
            return self.take_back()
        if key in _STEPS:
            self._cursor.step(_STEPS[key])
            self._moved()
        elif len(text) != 1 or text not in f"01{RANKS}CDHS-N ,":
            return False
        elif text in "-N":  # AZERTY has its minus sign on the 6
            self._skip()
        elif text not in " ,":
            self._type(text)
        return True

    def take_back(self) -> bool:
        if self._typed:
            self._moved()
        elif card := self._cursor.take_back():
            self._changed(f"Took back the {card.name}.")
        else:
            return False
        return True

    def restore(self, values: Mapping[str, Any]) -> None:
        """Back to these cards, since what was typed was not meant for them."""
        if any(field.value() != values[name] for name, field in self.fields.items()):
            for name, field in self.fields.items():
                field.set_value(values[name])
            self.edited.emit(False)
        self._typed = ""
        self.refresh()

    def refresh(self, problem: str = "") -> None:
        cursor, typed = self._cursor, self._typed.replace("T", "10")
        for field in self.fields.values():
            field.show_cards(typed)
        self.deck.show_cards({*cursor.allowed(), *cursor.swaps()}, self._typed)
        whose = cursor.at and slot_name(self.inputs[cursor.at[0]], cursor.at[1])
        self.prompt.setText(f"Next: {isolated(whose)}" if whose else "All entered")
        self.note.setText(problem or (_CHANGE if cursor.swaps() else _HOW if whose else _ALL_IN))
        self.note.setStyleSheet(f"color: {ALERT}" * bool(problem))
        self.skip.setEnabled(cursor.may_skip)
        self.back.setEnabled(any(cursor.cards) or bool(typed))
        self.setAccessibleName(
            f"Enter a card: {isolated(whose)}" if whose else "All the cards are entered"
        )
        self.setAccessibleDescription(self.note.text())

    def _type(self, key: str) -> None:
        if key in f"01{RANKS}":
            self._typed = key.replace("0", "T")
            if self._awaited():
                self.refresh()
        elif self._typed == "1":
            self._refuse("Type a for an ace, and 10 or t for a ten.")
        elif self._typed:
            self._enter(Card(self._typed + key))

    def _awaited(self) -> bool:
        """Whether a card has somewhere to go. A form's only card is simply replaced."""
        if not self._cursor.at and sum(wanted.count for wanted in self.inputs) == 1:
            self._cursor.go_to(0, 0)
        if not self._cursor.at:
            self._refuse(_ALL_IN)
        return bool(self._cursor.at)

    def _enter(self, card: Card, clicked: bool = False) -> None:
        cursor = self._cursor
        self.setFocus()
        if not self._awaited() or not cursor.at:
            return
        if card in cursor.allowed() or card in cursor.swaps():
            cursor.put(card)
            self._changed(f"{sentence(card.name)}.", onward=clicked)
        else:
            self._refuse(why_not(self.inputs[cursor.at[0]], card))

    def _skip(self, clicked: bool = False) -> None:
        if self._cursor.may_skip:
            self._cursor.skip()
            self._changed("Skipped.", onward=clicked)

    def _go_to(self, hand: int, slot: int) -> None:
        self._cursor.go_to(hand, slot)
        self.setFocus()
        self._moved()

    def _refuse(self, why: str) -> None:
        self._typed = ""
        self.refresh(why)
        announce(self, why)
        self.refused.emit()

    def _moved(self, news: str = "") -> None:
        self._typed = ""
        self.refresh()
        announce(self, f"{news} {self.prompt.text()}".strip())

    def _changed(self, news: str, onward: bool = False) -> None:
        self._moved(news)
        self.edited.emit(onward and not self._cursor.at)
