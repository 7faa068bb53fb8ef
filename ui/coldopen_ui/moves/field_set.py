"""A form’s fields, which keep what was put in them while the form changes around them."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QApplication, QWidget

from coldopen.engine.offers import Cards, Faces, Input, Pick, Toggle, Words
from coldopen.service import Form
from coldopen.service.sheets import fitted
from coldopen.words.awaited import has_place
from coldopen_ui.moves.card_entry import CardEntry
from coldopen_ui.moves.fields import Field, Typed, field_for
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import column, discard


class FieldSet(QWidget):
    edited = Signal()
    submitted = Signal()
    reshaped = Signal()
    dealt = Signal()
    """In place of `edited`, when its last real card has gone in."""

    def __init__(self, form: Form, look: Look, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.fields: dict[str, Field] = {}
        self.cards: CardEntry | None = None
        self.selected = form.selected
        self._form, self._look = form, look
        self._inputs: dict[str, Input] = {}
        self._entered: dict[str, dict[str, Any]] = defaultdict(dict)
        """For each sheet, the values that no longer follow the story."""
        self._entered.update({name: dict(sheet.kept) for name, sheet in form.sheets.items()})
        self._known = self._words_of(form)
        self._typed: set[tuple[str, str]] = set()
        self._column = column(gap=9, on=self)
        self._make_fields()
        self._fill()

    def values(self) -> dict[str, Any]:
        return {name: field.value() for name, field in self.fields.items() if not field.isHidden()}

    @property
    def has_words(self) -> bool:
        """Whether the sheet has words that are not the story’s own."""
        sheet = self._form.sheets.get(self.selected)
        given, values = sheet.given if sheet else {}, self.values()
        words = (name for name in self._words() if name in values)
        return any(values[name].strip() != str(given.get(name, "")).strip() for name in words)

    def renew(self, form: Form) -> None:
        """The offer has changed. What is picked stays picked, even if the default has moved."""
        for name, value in self.values().items():
            if isinstance(self._inputs[name], Pick):
                self._entered[self.selected][name] = value
        self._form = form
        self._make_fields()
        self._fill()

    def reread_words(self, form: Form) -> None:
        """After a strike, only the service knows which words may stay."""
        self._form, self._known = form, self._words_of(form)
        for name in self._words():
            with QSignalBlocker(self.fields[name]):
                self.fields[name].set_value("")  # which empties the box’s own undo
            for entered in self._entered.values():
                entered.pop(name, None)
            for selected, sheet in form.sheets.items():
                if name in sheet.kept:
                    self._entered[selected][name] = sheet.kept[name]
        self._fill()

    def follow_words(self, form: Form) -> bool:
        """Take what speech has added to the service’s copy, if anything. Typing stays."""
        known, self._known, changed = self._known, self._words_of(form), False
        for (selected, name), there in self._known.items():
            here = self._entered[selected].get(name, known.get((selected, name), ""))
            typed, kept = (selected, name) in self._typed, name in form.sheets[selected].kept
            adds = kept and (not typed or not here.strip() or there.startswith(here))
            news = there != known.get((selected, name))
            if there != here and (has_place(here) or (adds and news)):
                self._entered[selected][name] = there
                field = self.fields.get(name)
                if selected == self.selected and isinstance(field, Typed):
                    changed = True
                    with QSignalBlocker(field):
                        field.amend(there)
        return changed

    def field_for_speech(self) -> str:
        """The box that has the focus, or else the likeliest. Empty if the sheet has none."""
        values, focus = self.values(), QApplication.focusWidget()

        def likelihood(name: str) -> tuple[bool, ...]:
            focused = bool(focus and self.fields[name].isAncestorOf(focus))
            return focused, getattr(self._inputs[name], "passage", False), not values[name]

        return max((name for name in self._words() if name in values), key=likelihood, default="")

    @staticmethod
    def _words_of(form: Form) -> dict[tuple[str, str], str]:
        boxes = {wanted.name for wanted in form.inputs if isinstance(wanted, Words)}
        return {
            (selected, name): str(words)
            for selected, sheet in form.sheets.items()
            for name, words in (sheet.given | sheet.kept).items()
            if name in boxes
        }

    def go_to(self, name: str) -> None:
        """A refused roll is selected too, so that typing replaces it."""
        field = self.fields.get(name)
        if field and not field.isHidden() and not isinstance(self._inputs[name], Cards):
            field.setFocus()
            if isinstance(field, Typed) and isinstance(self._inputs[name], Faces):
                field.box.selectAll()

    def start_again(self) -> None:
        self._entered[self.selected].clear()
        self._fill()

    def adopt(self, values: dict[str, Any]) -> None:
        self._entered[self.selected].update(values)
        self._fill()

    def _words(self) -> list[str]:
        return [name for name, wanted in self._inputs.items() if isinstance(wanted, Words)]

    def _make_fields(self) -> None:
        """Only those that have changed, and never a box of words, whose caret would be lost."""
        before, fields, focus = self._inputs, self.fields, QApplication.focusWidget()
        focused = next((n for n, f in fields.items() if focus and f.isAncestorOf(focus)), None)
        self._inputs, self.fields = {wanted.name: wanted for wanted in self._form.inputs}, {}
        self._make_card_entry()
        widgets: list[QWidget] = []
        for name, wanted in self._inputs.items():
            old = before.get(name)
            stays = old == wanted or (isinstance(old, Words) and isinstance(wanted, Words))
            if isinstance(wanted, Cards):
                assert self.cards
                fields.pop(name, None)
                self.fields[name] = self.cards.fields[name]
                widgets.append(self.cards)
            else:
                field = (
                    fields.pop(name)
                    if stays
                    else self._watched(field_for(wanted, self._look), name)
                )
                self.fields[name] = field
                widgets.append(field)
        for place, widget in enumerate(dict.fromkeys(widgets)):
            self._column.insertWidget(place, widget)
        if focused in fields:
            (self.fields.get(focused) or self).setFocus()
        for field in fields.values():
            self._column.removeWidget(field)
            discard(field)
        if self.fields:
            self.setFocusProxy(next(iter(self.fields.values())))

    def _make_card_entry(self) -> None:
        """Every input of real cards is part of one widget, since they share a deck."""
        asked, old = [w for w in self._inputs.values() if isinstance(w, Cards)], self.cards
        if asked == (old.inputs if old else []):
            return
        self.cards = CardEntry(asked, self._look) if asked else None
        if self.cards:
            self._column.addWidget(self.cards)
            self.cards.edited.connect(self._cards_changed)
            self.cards.refused.connect(self.reshaped)
        if old:
            if old.hasFocus():
                (self.cards or self).setFocus()
            self._column.removeWidget(old)
            discard(old)

    def _cards_changed(self, last: bool) -> None:
        assert self.cards
        self._entered[self.selected] |= {n: f.value() for n, f in self.cards.fields.items()}
        (self.dealt if last else self.edited).emit()

    def _watched(self, field: Field, name: str) -> Field:
        field.edited.connect(lambda: self._changed(name))
        field.submitted.connect(self.submitted)
        return field

    def _spill(self, name: str) -> None:
        """Faces beyond a full pool go on into the next, so a whole roll is one run of digits."""
        pools = [wanted for wanted in self._inputs.values() if isinstance(wanted, Faces)]
        for pool, following in pairwise(pools):
            field, after = self.fields[pool.name], self.fields[following.name]
            faces = [face for face in field.value() if face not in " ,"]
            if pool.name == name and faces[pool.count :] and not after.value().strip():
                field.set_value(faces[: pool.count])
                after.setFocus()
                after.set_value("".join(faces[pool.count :]))

    def _changed(self, name: str) -> None:
        self._spill(name)
        entered, value = self._entered[self.selected], self.fields[name].value()
        if name == self._form.selector:
            for wanted in self._inputs.values():
                if isinstance(wanted, Toggle) and wanted.destructive:
                    entered.pop(wanted.name, None)
            self.selected = value
            self._fill()
        else:
            entered[name] = value
            self._typed.add((self.selected, name))
        self.edited.emit()

    def _fill(self) -> None:
        sheet = self._form.sheets.get(self.selected)
        # If the selected thing has gone, what was typed for it stays in sight.
        values = {**(sheet.given if sheet else {}), **self._entered[self.selected]}
        values[self._form.selector] = self.selected
        for name, field in self.fields.items():
            field.setVisible(name in values)
            wanted, value = self._inputs[name], values.get(name)
            if not isinstance(wanted, Words | Faces):
                value = fitted(wanted, value)
            if value != field.value():
                with QSignalBlocker(field):
                    field.set_value(value)
        if self.cards:
            self.cards.refresh()
