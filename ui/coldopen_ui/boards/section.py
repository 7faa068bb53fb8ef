"""One section of a board: its cards, its question, and what was dropped from it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from coldopen.engine.boards import Cell, Edit, Section
from coldopen.packs.workshop import pasted_column
from coldopen.words import count, isolated
from coldopen_ui.boards.card import CardView, Send, folds
from coldopen_ui.boards.cell import CellBox
from coldopen_ui.boards.dragging import Drag
from coldopen_ui.boards.picture import Album
from coldopen_ui.widgets.basic import (
    Button,
    Elided,
    announce,
    column,
    discard,
    frame,
    grow,
    label,
    named,
    row,
    say,
)


class SectionView(QWidget):
    rearranged = Signal()

    def __init__(self, section: Section, lane: QScrollArea, send: Send, album: Album) -> None:
        super().__init__()
        self.section, self._send, self._album = section, send, album
        self.cards: dict[str, CardView] = {}
        """In the order shown."""
        self._before_paste: list[Edit] = []
        """What would take back the last paste."""
        self._hint, self._question = label(look="small"), label(look="gold")
        self._list, self._drag = column(gap=8), Drag(self, lane, self._movable)
        first = section.cells[0]
        asked = Cell(name="", label=section.title, example=first.example, limit=first.limit)
        self.answer = CellBox(asked, f"{section.name}//", "answer")
        self.answer.typed.connect(self._keep_answer)
        self.answer.entered.connect(self._add)
        self.add = named(Button("Add", self._add), f"Add to {section.title}")
        self._asking = QWidget()
        line = row(grow(self.answer), self.add, gap=6)
        column(self._question, line, gap=3, on=self._asking)
        self._note, self._noted = frame("note"), label(look="small")
        self._gone, self.undo = Elided(look="small"), Button("Undo", self.take_back, "quiet")
        said = column(self._noted, self._gone, gap=0)
        row(6, grow(said), self.undo, gap=0, margin=4, on=self._note)
        self._pasted = ""
        self._note_at = 0
        self.fold = named(QCheckBox("Titles only"), f"{section.title}: titles only")
        self.fold.toggled.connect(self._fold)
        head = row(grow(label(section.title.upper(), "eyebrow")), self.fold)
        self._list.addWidget(self._note)
        column(head, self._hint, self._asking, self._list, gap=6, on=self)

    def show_section(self, section: Section, overrule: bool) -> None:
        self.section, order = section, list(self.cards)
        say(self._hint, section.hint)
        self._asking.setVisible(bool(section.question or section.answer))
        self._question.setText(section.question)
        self.answer.setAccessibleName(section.question)
        self.answer.show_cell(section.answer, section.awaited, overrule=overrule)
        shown = {c.key: self.cards.get(c.key) or self._card(c.key) for c in section.cards}
        gone, self.cards = [view for key, view in self.cards.items() if key not in shown], shown
        for view in gone:
            if view.isAncestorOf(self.window().focusWidget()):
                self.setFocus()  # or the next key would be typed on another card
            self._list.removeWidget(view)
            discard(view)
        rows: list[QWidget] = list(shown.values())
        rows.insert(self._note_at, self._note)
        for at, widget in enumerate(rows):
            if self._list.indexOf(widget) != at:
                self._list.removeWidget(widget)
                self._list.insertWidget(at, widget)
        for number, card in enumerate(section.cards, 1):
            shown[card.key].show_card(card, number, overrule)
        self._show_note()
        self.fold.setVisible(len(shown) > 1 and folds(section))
        self._fold()
        if order != list(shown):
            self.rearranged.emit()

    def stops(self) -> list[QWidget]:
        """Where Tab goes, in order."""
        rest = [s for card in self.cards.values() for s in card.stops() if self.isAncestorOf(s)]
        return [self.fold, self.answer, self.add, self.undo, *rest]

    def take_back(self) -> None:
        """The last paste, or the last drop."""
        undo, self._before_paste, self._pasted = self._before_paste, [], ""
        card = self.section.dropped[-1].key if self.section.dropped else ""
        for edit in undo or [Edit(kind="restore", section=self.section.name, card=card)] * bool(
            card
        ):
            self._send(edit)
        if view := self.cards.get(undo[0].card if undo else card):
            next(iter(view.boxes.values())).setFocus()

    def _fold(self) -> None:
        for view in self.cards.values():
            view.details.setHidden(self.fold.isChecked() and len(self.cards) > 1)

    def _show_note(self) -> None:
        dropped, first = self.section.dropped, self.section.cells[0].name
        words = " ".join(dropped[-1].values[first].split()) if dropped else ""
        say(self._gone, words and f"Dropped: {isolated(words)}")
        say(self._noted, self._pasted)
        self.undo.setAccessibleName(
            f"Put back “{isolated(words[:60])}”" if words else "Undo the paste"
        )
        self._note.setVisible(bool(words or self._pasted))

    def _card(self, key: str) -> CardView:
        view = CardView(self.section, key, self._send, self._album)
        view.stepped.connect(partial(self._step, key))
        view.dropped.connect(partial(self._drop, key))
        view.rows_pasted.connect(partial(self._paste, key))
        for box in view.boxes.values():
            box.typed.connect(self._keep_the_paste)
        view.grip.dragged.connect(self._drag.follow)
        view.grip.let_go.connect(lambda: self._move(key, self._drag.end()))
        return view

    def _movable(self) -> list[CardView]:
        return [self.cards[card.key] for card in self.section.cards if card.movable]

    def _keep_the_paste(self) -> None:
        """Undoing it now would take the typing with it."""
        if self._pasted:
            self._before_paste, self._pasted = [], ""
            self._show_note()

    def _keep_answer(self) -> None:
        self._send(Edit(kind="type", section=self.section.name, text=self.answer.text()))

    def _add(self) -> None:
        section, words = self.section, self.answer.text()
        add = Edit(kind="add", section=section.name, text=words, before=section.asks_before)
        if words.strip() and self._send(add):
            self.answer.show_cell("", overrule=True)
            announce(self, f"Added. {self.section.question}")
        self.answer.setFocus()

    def _step(self, key: str, by: int) -> None:
        keys = [view.key for view in self._movable()]
        if key in keys and 0 <= (to := keys.index(key) + by) < len(keys):
            keys.remove(key)
            self._move(key, "".join(keys[to : to + 1]))

    def _move(self, key: str, before: str | None) -> None:
        if before is not None:
            self._send(Edit(kind="move", section=self.section.name, card=key, before=before))
            if key in self.cards:
                announce(self, f"Now number {list(self.cards).index(key) + 1}")

    def _drop(self, key: str) -> None:
        for box in self.cards[key].boxes.values():
            box.rest()
        self._note_at = list(self.cards).index(key)
        if self._send(Edit(kind="drop", section=self.section.name, card=key)):
            self.undo.setFocus()

    def _paste(self, key: str, cell: str, text: str) -> None:
        """A whole table fills it from the top, and fewer rows from the cell that has the focus."""
        rows, boxes = pasted_column(text), self.cards[key].boxes
        names, said = list(boxes), []
        if len(rows) == len(names) + 1:
            said.append(f"“{rows.pop(0)[:40]}” was taken for a heading.")
        names = names if len(rows) >= len(names) else names[names.index(cell) :]
        if len(rows) > len(names):
            said.append(f"The last {len(rows) - len(names)} did not fit.")
        where = Edit(kind="write", section=self.section.name, card=key)
        filled = dict(zip(names, rows, strict=False))
        self._before_paste = [
            where.model_copy(update={"cell": name, "text": boxes[name].text()}) for name in filled
        ]
        self._pasted = " ".join([f"Pasted {count(len(filled), 'row', 'rows')}.", *said])
        for name, words in filled.items():
            boxes[name].show_cell(words, overrule=True)
            self._send(where.model_copy(update={"cell": name, "text": words}))
        self.undo.setFocus()
        announce(self, self._pasted)
