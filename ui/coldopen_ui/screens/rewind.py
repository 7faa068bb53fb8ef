"""Going back past a deal, a roll or a reveal."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from coldopen_ui.moves.choices import Tick
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, listing, row
from coldopen_ui.widgets.dialogs import Dialog, reporting_errors

_MOST_STEPS = 600
_ABOUT = (
    "Undo stops where cards were dealt, dice rolled or a secret shown. A rewind goes further, and "
    "the journal notes it. What was told since is set aside, and can be brought back."
)


class RewindDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, "Rewind")
        self._controller, story = controller, controller.story
        self.steps = listing("Steps, latest first", wrap=False)
        for position in range(story.step, max(0, story.step - _MOST_STEPS), -1):
            item = QListWidgetItem(f"{position}.  {story.step_label(position)}", self.steps)
            item.setData(Qt.ItemDataRole.UserRole, position - 1)
        self.steps.setCurrentRow(0)
        self.fresh = Tick("Deal and roll afresh", "Otherwise the same cards and dice come again.")
        self.confirm = Button("Rewind to before this step", self._rewind, "primary")
        self.confirm.setEnabled(story.step > 0)
        foot = row(STRETCH, Button("Cancel", self.reject), self.confirm)
        heading, about = label("Rewind the story?", "heading"), label(_ABOUT, "muted")
        column(heading, about, self.steps, self.fresh, foot, margin=20, on=self)
        self.fit(620, 560)

    def _rewind(self) -> None:
        step = self.steps.currentItem().data(Qt.ItemDataRole.UserRole)
        with reporting_errors(self, "The story was not rewound"):
            self._controller.service.rewind(step, self.fresh.isChecked(), self._controller.press())
            self.accept()
