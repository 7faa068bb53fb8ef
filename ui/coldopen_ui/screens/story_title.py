"""The story's title, which is asked for at its end, when the table knows what it was about."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import ENTER_KEYS, column, label, looking, named, row
from coldopen_ui.widgets.dialogs import showing_errors


class StoryTitle(QFrame):
    """It saves as it is typed in, since a click on the bar leaves the focus where it is."""

    def __init__(self, home: QWidget, controller: Controller) -> None:
        super().__init__(home)
        self._home, self._controller = home, controller
        self.box, self.problem = named(QLineEdit(), "The story’s title"), label(look="problem")
        self.box.textEdited.connect(self._keep)
        line = row(label("What will you call this story?", "gold", wrap=False), self.box, gap=12)
        column(line, self.problem, gap=2, on=looking(self, "bar")).setContentsMargins(14, 8, 14, 0)
        self.problem.hide()
        self.hide()
        controller.settled.connect(self.catch_up)

    def catch_up(self) -> None:
        self._show(self._controller.story.finished or self.box.hasFocus())

    def ask(self) -> None:
        self._show(True)
        self.box.setFocus()

    def _show(self, shown: bool) -> None:
        if shown and self.isHidden():
            self.box.clear()
            self.box.setPlaceholderText(self._controller.story.title)
        self.setVisible(shown)

    def _keep(self, typed: str) -> None:
        self.problem.hide()
        with showing_errors(self.problem):
            self._controller.service.retitle(typed.strip() or self.box.placeholderText())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*ENTER_KEYS, Qt.Key.Key_Escape):
            event.ignore()
        elif self.problem.isHidden() or event.key() == Qt.Key.Key_Escape:
            self._home.setFocus()
            self.catch_up()
