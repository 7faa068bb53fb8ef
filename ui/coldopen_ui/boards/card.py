"""One card of a board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QSizePolicy, QWidget

from coldopen.engine.boards import BoardCard, Cell, Edit, Section
from coldopen_ui.boards.cell import CellBox
from coldopen_ui.boards.picture import Album, CardPicture
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    column,
    explain,
    grow,
    label,
    looking,
    named,
    repeatable,
    row,
    say,
)
from coldopen_ui.widgets.theme import compact, scaled

Send = Callable[[Edit], bool]
"""Makes an edit, and says whether it was taken."""
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_HOW_TO_MOVE = "Drag it, or press Alt+Up or Alt+Down anywhere on the card."


def folds(section: Section) -> bool:
    """Its cards have a title with paragraphs under it."""
    return section.shape == "list" and any(cell.prose for cell in section.cells[1:])


class Grip(Button):
    dragged = Signal(QPoint)
    """Where on the desktop the pointer is."""
    let_go = Signal()
    stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__("Move")
        repeatable(self).setCursor(Qt.CursorShape.OpenHandCursor)
        explain(self, _HOW_TO_MOVE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(event.globalPosition().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.let_go.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class CardView(QFrame):
    """It stays with one key for life, so what is typed on it cannot reach another card."""

    stepped = Signal(int)
    dropped = Signal()
    rows_pasted = Signal(str, str)
    """The cell, and the clipboard's text."""

    def __init__(self, section: Section, key: str, send: Send, album: Album) -> None:
        super().__init__()
        self.key, self._section, self._send = key, section.name, send
        self._shown: tuple[BoardCard, int] | None = None
        self.boxes: dict[str, CellBox] = {}
        self._problems: dict[str, QLabel] = {}
        self._mark, self.grip = label(look="eyebrow", wrap=False), Grip()
        self.drop = Button("Drop", self.dropped.emit)
        self.grip.stepped.connect(self.stepped)
        page, whole = column(gap=1), row(gap=6, margin=8, on=looking(self, "index"))
        whole.addLayout(page, 1)
        self._numbered = not section.compact
        first, *rest = (self._cell(section, cell) for cell in section.cells if not cell.picture)
        self.details = QWidget()
        details = column(*rest, gap=1, on=self.details)
        edit = Edit(kind="picture", section=section.name, card=key)
        self.picture = CardPicture(section.pictured, album, edit) if section.pictured else None
        self.cue, self._cue = Button("", lambda: self._act(self._cue)), ""
        if folds(section):
            page.addLayout(row(self._mark, 4, grow(first), self.grip, self.drop, gap=0))
        elif section.shape == "list":
            self._mark.setWordWrap(True)  # or a long one pushes a narrow lane off the side
            head = row(grow(self._mark), self.grip, self.drop, gap=0)
            page.addLayout(column(head, first, gap=0))
        else:
            page.addLayout(first)
        page.addWidget(self.details)
        if picture := self.picture:
            picture.chosen.connect(partial(self._act, "picture"))
            tools = picture.kind, picture.photo, self.cue
            if section.compact:
                whole.insertLayout(0, column(picture, picture.kind, STRETCH, gap=0))
                details.addLayout(row(*tools[1:], STRETCH, gap=0))
            elif compact():  # side by side, they would push a narrow lane off the side
                details.addLayout(
                    column(*(row(part, STRETCH) for part in (picture, *tools)), gap=0)
                )
            else:
                beside = column(*(row(tool, STRETCH) for tool in tools), STRETCH, gap=0)
                details.addLayout(row(4, picture, grow(beside), gap=4))

    def stops(self) -> list[QWidget]:
        """Where Tab goes, in order."""
        picture = self.picture
        tools = (picture, picture.kind, picture.photo, self.cue) if picture else ()
        return [*self.boxes.values(), *tools, self.grip, self.drop]

    def _act(self, kind: str, text: str = "") -> None:
        where = {"kind": kind, "section": self._section, "card": self.key, "text": text}
        self._send(Edit.model_validate(where))

    def _cell(self, section: Section, cell: Cell) -> QBoxLayout:
        heads = section.shape != "column" and cell is section.cells[0] and not cell.span
        look = "headline" if heads and not cell.prose else "number" if cell.span else "cell"
        place = f"{section.name}/{self.key}/{cell.name}"
        box = self.boxes[cell.name] = CellBox(cell, place, look, section.shape == "column")
        box.setAccessibleName(f"{section.title}: {cell.label}")
        box.typed.connect(partial(self._edit, "type", cell.name))
        box.rested.connect(partial(self._edit, "write", cell.name))
        box.entered.connect(box.focusNextChild)
        box.rows_pasted.connect(partial(self.rows_pasted.emit, cell.name))
        problem = self._problems[cell.name] = label(look="problem")
        problem.hide()
        name = label(cell.label, "small")
        if section.shape == "column":
            name.setFixedWidth(scaled(22))
        elif cell.span:
            box.setFixedWidth(scaled(52))
            box.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        else:
            named_too = [] if section.compact or (heads and section.shape == "list") else [name]
            return column(*named_too, box, problem, gap=0)
        line = row(grow(name), box, gap=4) if cell.span else row(name, grow(box), gap=4)
        return column(line, problem, gap=0)

    def show_card(self, card: BoardCard, number: int, overrule: bool) -> None:
        if (card, number) == self._shown and not overrule:
            return
        self._shown = card, number
        self._mark.setText(card.mark.upper() or str(number) * self._numbered)
        first = (next(iter(card.values.values())) or card.examples.get("name", ""))[:60]
        if self.picture:
            self.picture.show_card(card, first)
            if self.cue.hasFocus() and not card.cue:
                self.picture.setFocus()
            self._cue = card.cue
            self.cue.setText(card.cue_label)
            named(self.cue, f"{card.cue_label}: “{first}”").setHidden(not card.cue)
        for button, able in ((self.grip, card.movable), (self.drop, card.droppable)):
            named(button, f"{button.text()} “{first}”").setHidden(not able)
        if bool(self.property("current")) != card.current:
            self.setProperty("current", card.current)
            self.style().polish(self)
        for name, box in self.boxes.items():
            box.show_example(card.examples.get(name, box.cell.example))
            box.show_cell(card.values[name], name in card.awaited, overrule=overrule)
            say(self._problems[name], card.problems.get(name, ""))

    def _edit(self, kind: str, cell: str) -> None:
        where = {"kind": kind, "section": self._section, "card": self.key, "cell": cell}
        box, self._shown = self.boxes[cell], None
        afresh = kind == "type" and box.overtyping.took_place()
        self._send(Edit.model_validate(where | {"text": box.text(), "afresh": afresh}))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.stepped.emit(_STEPS[event.key()])
        else:
            event.ignore()
