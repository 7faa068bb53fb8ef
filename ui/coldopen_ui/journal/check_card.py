"""How the checker looks: one passage or element, and a button for each of its keys."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QGridLayout

from coldopen.service.checking import LooseEnd, Placed
from coldopen.words import TABLE, isolated, joined
from coldopen_ui.widgets.basic import (
    ENTER_KEYS,
    STRETCH,
    Button,
    Elided,
    column,
    drop_down,
    explain,
    grow,
    label,
    literal,
    looking,
    named,
    repeatable,
    row,
    say,
    tab_only,
)
from coldopen_ui.widgets.long_text import Shortener
from coldopen_ui.widgets.shortcuts import move_key
from coldopen_ui.widgets.textbox import TextBox

CHECK_KEY = "Ctrl+R"
_SHIFT = Qt.KeyboardModifier.ShiftModifier
_JOBS = "keep", "mend", "play", "speaker", "join", "drop", "bring back", "keep all"
KEYS = {name: str(digit) for digit, name in enumerate(_JOBS, 1)}
_MORE_KEYS: dict[int, str] = {
    **dict.fromkeys((Qt.Key.Key_Up, Qt.Key.Key_Left), "previous"),
    **dict.fromkeys((Qt.Key.Key_Down, Qt.Key.Key_Right), "next"),
    **dict.fromkeys(ENTER_KEYS, "mend"),
    Qt.Key.Key_Escape: "done",
}


class CardState(NamedTuple):
    edited: bool
    playing: bool
    playable: bool
    any_dropped: bool
    any_heard: bool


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
    """While it is open, Ctrl and a digit presses its buttons in place of the bar's."""

    def __init__(self, jobs: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        looking(self, "checker").setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Check or add words")
        self.current: LooseEnd | None = None
        self.buttons = {name: tab_only(Button("", job)) for name, job in jobs.items()}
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
        head = row(grow(self.count), buttons["previous"], buttons["next"], buttons["done"], gap=0)
        about = row(self.speaker, grow(self.where, 99), STRETCH, gap=4)
        # The buttons come last, so that they stay under the pointer from one passage to the next.
        column(head, about, self.box, self.note, self.problem, grid, gap=3, margin=6, on=self)

    def present(self, end: LooseEnd | None, at: int, of: int, players: Sequence[str]) -> None:
        """All but the words in the box."""
        told = end.passage if isinstance(end, Placed) else end
        speaker, heard = told.speaker or TABLE if told else TABLE, isinstance(end, Placed)
        where = joined(" · ", (told.label, end.heading)) if told and end else ""
        empty = (
            "That has just gone from the list. ↓ goes on." if of else "Nothing is left to check."
        )
        self._list_speakers(players, speaker)
        self.count.setText(f"{at + 1}/{of} {'HEARD' if heard else 'NO WORDS'}" if end else "")
        self.where.setText(where)
        explain(self.where, where, "")
        self.box.setPlaceholderText("What was told?" if end else empty)
        self.box.setEnabled(bool(end))
        self.speaker.setVisible(bool(end))
        self.speaker.setEnabled(heard)
        words = end.passage.text if isinstance(end, Placed) else "no words"
        about = f"{at + 1} of {of}. {isolated(speaker)}, {where}: {isolated(words)}"
        self.setAccessibleDescription(about if end else empty)

    def label_buttons(self, state: CardState) -> None:
        focus, end = QApplication.focusWidget(), self.current
        here, typing = bool(focus and self.isAncestorOf(focus)), self.box.hasFocus()
        keys = {name: move_key(digit) for name, digit in KEYS.items()}
        heard = end if isinstance(end, Placed) else None
        plain = bool(heard) and not state.edited
        if state.edited or typing:
            self._word("keep", "Save", "Enter" if typing else keys["keep"], bool(end))
        else:
            self._word("keep", "Keep", keys["keep"], bool(heard))
        self._word("mend", "Mend" if heard else "Write", keys["mend"], bool(end))
        playing = "Stop" if state.playing else "Play"
        self._word("play", playing, keys["play"], state.playable)
        self._word("speaker", "Speaker", keys["speaker"], bool(heard))
        self._word("join", "Join", keys["join"], plain)
        self._word("drop", "Drop", keys["drop"], plain)
        self._word("bring back", "Bring back", keys["bring back"], state.any_dropped)
        any_heard = state.any_heard and not state.edited
        self._word("keep all", "Keep all", keys["keep all"], any_heard)
        self._word("done", "Done", "Esc" if here and not typing else "")
        if focus and here and not focus.isEnabled():  # Qt has passed the focus on to anything
            self.setFocus()
        elif typing:
            say(self.note, "Esc leaves the words as they were.")
        else:
            say(self.note, _about_joining(heard) if heard else "")

    def _list_speakers(self, whole: Sequence[str], chosen: str) -> None:
        """Someone who has left the table can still be the one who spoke."""
        names = list(dict.fromkeys([*whole, TABLE, chosen]))
        short = list(map(Shortener(whole), names))
        if short != [self.speaker.itemText(n) for n in range(self.speaker.count())]:
            self.speaker.clear()
            self.speaker.addItems(short)
        self.speaker.setCurrentIndex(names.index(chosen))

    def _word(self, name: str, words: str, key: str, usable: bool = True) -> None:
        self.buttons[name].setText(literal(f"{words} ({key})" if key else words))
        self.buttons[name].setEnabled(usable)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (name := _MORE_KEYS.get(event.key())) and not self.box.hasFocus():
            self.buttons[name].click()
        else:
            event.ignore()

    def press_key(self, digit: str) -> None:
        for name in (name for name, key in KEYS.items() if key == digit):
            self.buttons[name].click()


def _about_joining(heard: Placed) -> str:
    if heard.join_blocked() or not heard.last:
        return ""
    where = f", in {heard.last_heading}" if heard.last_heading else ""
    words = " ".join(heard.last.text[-200:].split())
    ending = words if len(words) <= 32 else f"…{words[-32:].split(' ', 1)[-1]}"
    speaker = isolated((heard.last.speaker or TABLE)[:20])
    return f"Join puts it after {speaker}{where}: “{isolated(ending)}”"
