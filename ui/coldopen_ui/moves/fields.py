"""One widget for each kind of input."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QGridLayout,
    QSpinBox,
    QWidget,
)

from coldopen.engine.offers import Amount, Faces, Input, Pick, PickSome, Toggle, Words
from coldopen.words import count
from coldopen_ui.moves.choices import CardButton, Radio, Tick
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import Button, column, drop_down, grow, label, repeatable, row, say
from coldopen_ui.widgets.textbox import LineBox, TextBox
from coldopen_ui.widgets.theme import scaled

_MOST_RADIOS = 6
_MOST_TICKS = 12
_CARDS_ACROSS = 6
_HOW_TO_SEND = "Ctrl+Enter sends the form."
_LONGEST_LINE = 100


class Field(QWidget):
    edited = Signal()
    submitted = Signal()

    def value(self) -> Any:
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def work(self, target: str, by: int) -> None:
        """Answer a click on a thing on the table, if it is this input's."""


def targets_of(wanted: Input) -> set[str]:
    if isinstance(wanted, Pick | PickSome):
        return {choice.target for choice in wanted.choices} - {""}
    return {wanted.target} - {""} if isinstance(wanted, Amount | Toggle) else set()


class Buttons(Field):
    def __init__(self, wanted: Pick | PickSome, look: Look) -> None:
        super().__init__()
        self._wanted, self._single = wanted, isinstance(wanted, Pick)
        self._group = QButtonGroup(self, exclusive=self._single)
        self.buttons: dict[str, QAbstractButton] = {}
        cards, grid = all(choice.card for choice in wanted.choices), QGridLayout()
        grid.setSpacing(2)
        for number, choice in enumerate(wanted.choices):
            worded = Radio if self._single else Tick
            button = CardButton(choice, look) if cards else worded(choice.label, choice.detail)
            grid.addWidget(button, *divmod(number, _CARDS_ACROSS if cards else 1))
            self._group.addButton(button)
            self.buttons[choice.name] = button
        if cards:
            grid.setColumnStretch(_CARDS_ACROSS, 1)
        column(label(wanted.label, "strong"), grid, gap=3, on=self)
        self.set_value(wanted.default)
        self._group.buttonToggled.connect(self._toggled)

    def _toggled(self, _: QAbstractButton, ticked: bool) -> None:
        if ticked or not self._single:  # one choice for another is a single change
            self.edited.emit()

    def value(self) -> Any:
        names = [name for name, button in self.buttons.items() if button.isChecked()]
        return next(iter(names), None) if self._single else names

    def set_value(self, value: Any) -> None:
        self._group.setExclusive(False)  # or the last choice could not be taken back
        for name, button in self.buttons.items():
            button.setChecked(name == value if self._single else name in value)
        self._group.setExclusive(self._single)
        if self.buttons:
            self.setFocusProxy(self._group.checkedButton() or self._group.buttons()[0])

    def work(self, target: str, by: int) -> None:
        for choice in self._wanted.choices:
            if choice.target == target:
                self.buttons[choice.name].click()


class DropDown(Field):
    def __init__(self, wanted: Pick) -> None:
        super().__init__()
        self._wanted = wanted
        self.box, self._detail = drop_down(wanted.label), label(look="small")
        self.box.setPlaceholderText("Choose…")
        for choice in wanted.choices:
            self.box.addItem(" ".join(choice.label[:120].split()), choice.name)
        column(label(wanted.label, "strong"), self.box, self._detail, gap=3, on=self)
        self._detail.hide()
        self.box.currentIndexChanged.connect(self._changed)
        self.set_value(wanted.default)
        self.setFocusProxy(self.box)

    def _changed(self, index: int) -> None:
        say(self._detail, self._wanted.choices[index].detail if index >= 0 else "")
        self.edited.emit()

    def value(self) -> Any:
        return self.box.currentData()

    def set_value(self, value: Any) -> None:
        self.box.setCurrentIndex(self.box.findData(value))

    def work(self, target: str, by: int) -> None:
        for choice in self._wanted.choices:
            if choice.target == target:
                self.set_value(choice.name)


class Several(Field):
    """Too many to list, so a drop-down adds a tick for each that is wanted."""

    def __init__(self, wanted: PickSome) -> None:
        super().__init__()
        self._choices = {choice.name: choice for choice in wanted.choices}
        self.ticks: dict[str, Tick] = {}
        self.box, self._column = drop_down(wanted.label), column(gap=2)
        self.box.setPlaceholderText("Add one…")
        for choice in wanted.choices:
            self.box.addItem(" ".join(choice.label[:120].split()), choice.name)
        self.box.activated.connect(self._add)
        self.box.installEventFilter(self)
        column(label(wanted.label, "strong"), self._column, self.box, gap=3, on=self)
        self.set_value(wanted.default)
        self.setFocusProxy(self.box)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """On the closed list an arrow would add its first choice, so it opens the list."""
        arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
        if arrow and event.type() == QEvent.Type.KeyPress:
            self.box.showPopup()
        return arrow

    def _add(self) -> None:
        self._tick(self.box.currentData()).setChecked(True)
        self.box.setCurrentIndex(-1)

    def _tick(self, name: str) -> Tick:
        if name not in self.ticks:
            self.ticks[name] = tick = Tick(self._choices[name].label, self._choices[name].detail)
            tick.toggled.connect(self.edited)
            self._column.addWidget(tick)
            tick.show()
            self.setTabOrder(self.box.previousInFocusChain() or self, tick)
        return self.ticks[name]

    def value(self) -> Any:
        return [n for n in self._choices if n in self.ticks and self.ticks[n].isChecked()]

    def set_value(self, value: Any) -> None:
        for name in dict.fromkeys((*self.ticks, *value)):
            self._tick(name).setChecked(name in value)

    def work(self, target: str, by: int) -> None:
        for name, choice in self._choices.items():
            if choice.target == target:
                self._tick(name).toggle()


class _Figure(QSpinBox):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """Digits replace the number, however the focus came. Qt does that only for Tab."""
        super().focusInEvent(event)
        self.selectAll()


class Stepper(Field):
    def __init__(self, wanted: Amount) -> None:
        super().__init__()
        self._wanted = wanted
        self.box = _Figure(minimum=wanted.least, maximum=wanted.most, value=wanted.default)
        self.box.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.box.setAccessibleName(wanted.label)
        self.box.setFixedWidth(scaled(36 + 8 * len(str(wanted.most))))
        self.box.valueChanged.connect(self.edited)
        steps = Button("−", self.box.stepDown, "step"), Button("+", self.box.stepUp, "step")
        for step, name in zip(steps, ("Fewer", "More"), strict=True):
            repeatable(step).setFocusPolicy(Qt.FocusPolicy.NoFocus)
            step.setAccessibleName(f"{name}: {wanted.label}")
        row(grow(label(wanted.label, "strong")), steps[0], self.box, steps[1], gap=4, on=self)
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        return self.box.value()

    def set_value(self, value: Any) -> None:
        self.box.setValue(value)

    def work(self, target: str, by: int) -> None:
        if target == self._wanted.target:
            self.set_value(self.value() + by)


class Switch(Field):
    def __init__(self, wanted: Toggle) -> None:
        super().__init__()
        self._wanted = wanted
        self.box = Tick(wanted.label, ticked=wanted.default)
        self.box.toggled.connect(self.edited)
        column(self.box, on=self)
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        return self.box.isChecked()

    def set_value(self, value: Any) -> None:
        self.box.setChecked(value)

    def work(self, target: str, by: int) -> None:
        if target == self._wanted.target:
            self.box.toggle()


class Typed(Field):
    def __init__(self, wanted: Words | Faces) -> None:
        super().__init__()
        self.box: LineBox | TextBox
        if isinstance(wanted, Faces):
            example = " ".join(("635142" * wanted.count)[: wanted.count])
            dice = count(wanted.count, "die", "dice")
            self.box = LineBox(wanted.label, f"{dice}, as in {example}")
        elif wanted.limit > _LONGEST_LINE:
            self.box = TextBox(wanted.label, wanted.example or _HOW_TO_SEND, lines=2)
            self.box.submitted.connect(self.submitted)
        else:
            self.box = LineBox(wanted.label, wanted.example)
        self.box.textChanged.connect(self.edited)
        named_above = isinstance(wanted, Words) and wanted.instead_of  # as the last choice
        heading = [] if named_above else [label(wanted.label, "strong")]
        column(*heading, self.box, gap=3, on=self)
        self.setFocusProxy(self.box)

    def value(self) -> Any:
        return self.box.text()

    def set_value(self, value: Any) -> None:
        self.box.setText(" ".join(map(str, value)) if isinstance(value, list) else value or "")


def field_for(wanted: Pick | PickSome | Amount | Toggle | Words | Faces, look: Look) -> Field:
    match wanted:
        case Pick() if len(wanted.choices) > _MOST_RADIOS and not all(
            c.card for c in wanted.choices
        ):
            return DropDown(wanted)
        case PickSome() if len(wanted.choices) > _MOST_TICKS and not wanted.choices[0].card:
            return Several(wanted)
        case Pick() | PickSome():
            return Buttons(wanted, look)
        case Amount():
            return Stepper(wanted)
        case Toggle():
            return Switch(wanted)
        case Words() | Faces():
            return Typed(wanted)
