"""A form’s fields. They draw what its session has, and send it each edit."""

from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QApplication, QWidget

from coldopen.engine.offers import Cards, Faces, Input, Words
from coldopen.service import Form, FormSession
from coldopen_ui.moves.card_entry import CardEntry
from coldopen_ui.moves.fields import Field, Typed, field_for
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import column, discard
from coldopen_ui.widgets.textbox import LineBox, TextBox


class FieldSet(QWidget):
    edited = Signal()
    submitted = Signal()
    reshaped = Signal()
    dealt = Signal()
    """In place of `edited`, when its last real card has gone in."""

    def __init__(self, session: FormSession, look: Look, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.fields: dict[str, Field] = {}
        self.cards: CardEntry | None = None
        self.typing = False
        """The session is hearing of a key, and `edited` will follow."""
        self._pointed_at: set[str] = set()
        self._session, self._look = session, look
        self._inputs: dict[str, Input] = {}
        self._column = column(gap=9, on=self)

    def draw(self, form: Form) -> None:
        if list(form.inputs) != list(self._inputs.values()):
            self._make_fields(form)
        for name, field in self.fields.items():
            asked = name in form.values or name in form.boxes
            field.setVisible(asked and name not in self._pointed_at)
            with QSignalBlocker(field):
                if isinstance(field, Typed) and (box := form.boxes.get(name)):
                    field.box.show_words(box.text, box.awaited)
                elif name in form.values and form.values[name] != field.value():
                    field.set_value(form.values[name])
        if self.cards:
            self.cards.refresh()

    def leave_out(self, name: str) -> None:
        """It was answered on the table, so it is not asked again."""
        self._pointed_at.add(name)
        self.fields[name].hide()
        self._focus_the_first()

    def _focus_the_first(self) -> None:
        if asked := [f for name, f in self.fields.items() if name not in self._pointed_at]:
            self.setFocusProxy(asked[0])

    def empty_boxes(self) -> None:
        """With their own undo, which may hold words that have been struck."""
        for name, field in self.fields.items():
            if isinstance(field, Typed) and isinstance(self._inputs[name], Words):
                field.box.start_again()

    def field_for_speech(self, form: Form) -> Words | None:
        """The box that has the focus, or else the likeliest."""
        focus = QApplication.focusWidget()

        def likelihood(wanted: Words) -> tuple[bool, ...]:
            focused = bool(focus and self.fields[wanted.name].isAncestorOf(focus))
            return focused, wanted.passage, not form.boxes[wanted.name].text

        boxes = (w for w in form.inputs if isinstance(w, Words) and w.name in form.boxes)
        return max((w for w in boxes if not w.player_name), key=likelihood, default=None)

    def go_to(self, name: str) -> None:
        """A refused roll is selected too, so that typing replaces it."""
        field = self.fields.get(name)
        if field and not field.isHidden() and not isinstance(self._inputs[name], Cards):
            field.setFocus()
            if isinstance(field, Typed) and isinstance(self._inputs[name], Faces):
                field.box.selectAll()

    def _make_fields(self, form: Form) -> None:
        """Only those that have changed, and never a box of words, whose caret would be lost."""
        before, fields, focus = self._inputs, self.fields, QApplication.focusWidget()
        focused = next((n for n, f in fields.items() if focus and f.isAncestorOf(focus)), None)
        self._inputs, self.fields = {wanted.name: wanted for wanted in form.inputs}, {}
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
        self._focus_the_first()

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
        self._session.choose({name: field.value() for name, field in self.cards.fields.items()})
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
        field = self.fields[name]
        if isinstance(field, Typed) and isinstance(self._inputs[name], Words):
            self._type(name, field.box)
        else:
            self._session.choose({name: field.value()})
        self.edited.emit()

    def _type(self, name: str, box: LineBox | TextBox) -> None:
        self.typing = True
        try:
            if undone := box.overtyping.was_undone():
                self._session.put_back(name)
            self._session.type(name, box.text(), not undone and box.overtyping.took_place())
        finally:
            self.typing = False
