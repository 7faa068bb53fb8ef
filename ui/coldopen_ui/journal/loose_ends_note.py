"""The offer to run through what is unchecked or has no words. It never takes the focus."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from coldopen.errors import ColdOpenError
from coldopen.service.checking import LooseEnd, Placed, loose_ends, summary
from coldopen_ui.journal.check_card import CHECK_KEY
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, looking, row
from coldopen_ui.widgets.shortcuts import chord


class _Note(QFrame):
    left = Signal()
    """Its buttons may be about to go, and Qt might pass their focus to a text box."""

    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__()
        self._service = controller.service
        self._ends: Sequence[LooseEnd] = ()
        self.words = label()
        self.check, self.keep = (
            _button("Go through them", check),
            _button("Keep them all", self._keep),
        )
        self.hide()

    def offer(self, ends: Sequence[LooseEnd]) -> None:
        self._ends = ends
        self.words.setText(f"{summary(ends)}.")
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.left.emit()
        self.keep.setVisible(any(isinstance(end, Placed) for end in ends))
        self.setVisible(bool(ends))

    def _keep(self) -> None:
        try:
            self._service.editing.keep_all(self._ends)
        except ColdOpenError as error:
            self.words.setText(str(error))


class BreakNote(_Note):
    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__(controller, check)
        self.check.setText(f"Go through them ({chord(CHECK_KEY)})")
        others = row(self.keep, _button("Not now", self._put_off), STRETCH, gap=0)
        self.words.setIndent(9)
        column(self.words, row(self.check, STRETCH), others, gap=0, margin=6, on=self)
        looking(self, "checker")

    def catch_up(self) -> None:
        self.offer(self._service.breaks.offer())

    def _put_off(self) -> None:
        self._service.breaks.put_off()
        self.offer([])


class ExportNote(_Note):
    """Call `catch_up` once it has a parent."""

    def __init__(self, controller: Controller, check: Callable[[], object]) -> None:
        super().__init__(controller, check)
        row(self.words, self.check, self.keep, margin=8, on=looking(self, "note")).setStretch(0, 1)
        controller.journal_changed.connect(self.catch_up)

    def catch_up(self) -> None:
        self.offer(loose_ends(self._service.story))


def _button(words: str, job: Callable[[], object]) -> Button:
    button = Button(words, job)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button
