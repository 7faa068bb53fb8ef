"""How the checker looks: one passage or element, and a button for each of its keys."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout

from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    Elided,
    column,
    label,
    literal,
    looking,
    named,
    repeatable,
    row,
)
from coldopen_ui.widgets.drop_down import drop_down
from coldopen_ui.widgets.textbox import TextBox

_SHIFT = Qt.KeyboardModifier.ShiftModifier
_CHORDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
KEYS = {
    "keep": "K",
    "mend": "M",
    "play": "P",
    "speaker": "S",
    "join": "J",
    "drop": "D",
    "bring back": "B",
    "keep all": "Shift+K",
}
_MORE_KEYS: dict[int, str] = {
    **dict.fromkeys((Qt.Key.Key_Up, Qt.Key.Key_Left), "previous"),
    **dict.fromkeys((Qt.Key.Key_Down, Qt.Key.Key_Right), "next"),
    **dict.fromkeys(ENTER_KEYS, "mend"),
    Qt.Key.Key_Escape: "done",
}


class _Words(TextBox):
    """Enter saves, since what is said is seldom more than a paragraph."""

    given_up = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.given_up.emit()
        elif event.key() in ENTER_KEYS and not event.modifiers() & _SHIFT:
            self.submitted.emit()
        else:
            super().keyPressEvent(event)


class CheckCard(QFrame):
    """While it has the focus it takes every plain key, so that none can make a move."""

    def __init__(self, jobs: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        looking(self, "checker").setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Check what was heard")
        self.buttons = {name: Button("", job) for name, job in jobs.items()}
        for button in self.buttons.values():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the card
        self.count, self.where = Elided(look="eyebrow"), Elided(look="small")
        self.speaker, self.box = drop_down("Speaker"), _Words("The words", lines=4)
        self.speaker.setMinimumWidth(90)
        self.note, self.problem = label(look="small"), label(look="problem")
        self._lay_out()

    def _lay_out(self) -> None:
        buttons, grid = self.buttons, QGridLayout()
        grid.setSpacing(3)
        for number, name in enumerate(KEYS):
            grid.addWidget(looking(buttons[name], "key"), *divmod(number, 2))
            grid.setColumnStretch(number % 2, 1)
        for name, arrow, said in (("previous", "↑", "The one before"), ("next", "↓", "The next")):
            repeatable(named(buttons[name], said)).setText(arrow)
        repeatable(buttons["speaker"])
        head = row(self.count, buttons["previous"], buttons["next"], buttons["done"], gap=0)
        head.setStretch(0, 1)
        about = row(self.speaker, self.where, STRETCH, gap=4)
        about.setStretch(1, 99)
        column(head, about, self.box, grid, self.note, self.problem, gap=3, margin=6, on=self)

    def word(self, name: str, words: str, key: str, usable: bool = True) -> None:
        self.buttons[name].setText(literal(f"{words} ({key})" if key else words))
        self.buttons[name].setEnabled(usable)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        if held & _CHORDS or not (event.text() or key in _MORE_KEYS):
            event.ignore()
            return
        letter = "Shift+" * bool(held & _SHIFT) + (chr(key) if key < 128 else "")
        name = _MORE_KEYS.get(key) or next((n for n, k in KEYS.items() if k == letter), "")
        if name and not self.box.hasFocus():
            self.press(name)

    def press(self, name: str) -> None:
        self.buttons[name].click()
