"""Above an export: what the table has still to say of the journal."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from coldopen.service.checking import loose_ends, summary
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import Button, grow, label, looking, row, tab_only


class ExportNote(QFrame):
    """Call `catch_up` once it has a parent."""

    def __init__(self, controller: Controller, edit: Callable[[], object]) -> None:
        super().__init__()
        self._story, self.words = controller.story, label()
        go = tab_only(Button("Go through them", edit))
        row(grow(self.words), go, margin=8, on=looking(self, "note"))
        self.hide()
        controller.journal_changed.connect(self.catch_up)

    def catch_up(self) -> None:
        ends = loose_ends(self._story)
        self.words.setText(f"{summary(ends)}.")
        self.setVisible(bool(ends))
