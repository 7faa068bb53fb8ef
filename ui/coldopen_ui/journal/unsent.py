"""Words whose box has gone, as when someone else's move came first."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from coldopen.service import LAPTOP, Draft
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, looking, row
from coldopen_ui.widgets.dialogs import reporting_errors
from coldopen_ui.widgets.textbox import TextBox


class Unsent(QFrame):
    """One at a time. Secret ones are shown only behind the curtain, and can only be copied."""

    def __init__(self, controller: Controller, secret: bool = False) -> None:
        super().__init__()
        self._service, self._secret = controller.service, secret
        self._drafts: list[Draft] = []
        self._about, self.words = label(look="small"), TextBox("Words that were not sent", lines=2)
        self.words.setReadOnly(True)
        self.words.setFocusPolicy(Qt.FocusPolicy.StrongFocus if secret else Qt.FocusPolicy.TabFocus)
        self.add = self._button("Add to the journal", self._service.box(LAPTOP).add)
        self.discard = self._button("Discard", self._service.drafts.discard)
        buttons = row(self.add, self.discard, STRETCH, gap=0)
        column(self._about, self.words, buttons, gap=2, margin=6, on=looking(self, "checker"))
        self.add.setVisible(not secret)
        self.hide()
        for signal in (controller.settled, controller.journal_changed, controller.draft_changed):
            signal.connect(self.catch_up)

    def catch_up(self) -> None:
        self._drafts = [d for d in self._service.unsent(LAPTOP) if d.secret == self._secret]
        text, more = self._drafts[-1].text if self._drafts else "", len(self._drafts) - 1
        if text != self.words.text():
            self.words.setText(text)
        self._about.setText(f"Typed, and not sent{f' ({more} more)' * (more > 0)}:")
        self.setVisible(bool(self._drafts))

    def _button(self, words: str, job: Callable[[str], object]) -> Button:
        def act() -> None:
            with reporting_errors(self, "That was not done"):
                job(self._drafts[-1].key)

        button = Button(words, act)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return button
