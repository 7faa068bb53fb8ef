"""Words whose box has gone, as when someone else's move came first."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QFrame

from coldopen.service import LAPTOP, Draft
from coldopen.words import TABLE, isolated
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.basic import (
    Button,
    Elided,
    announce,
    column,
    grow,
    label,
    looking,
    named,
    row,
    tab_only,
)
from coldopen_ui.widgets.dialogs import showing_errors
from coldopen_ui.widgets.long_text import excerpt

_LONGEST = 160


class Unsent(QFrame):
    """One at a time. Secret ones are shown only behind the curtain, and go in no journal."""

    def __init__(self, controller: Controller, secret: bool = False) -> None:
        super().__init__()
        self._service, self._secret = controller.service, secret
        self._shown = Draft("")
        self.about, self.words = Elided(look="eyebrow"), label(look="story")
        self._problem = label(look="problem")
        self.keep = (
            self._button("Copy", lambda: QApplication.clipboard().setText(self._shown.text))
            if secret
            else self._button(
                "Add to the journal", lambda: self._service.box(LAPTOP).add(self._shown.key)
            )
        )
        self.discard = self._button(
            "Discard", lambda: self._service.drafts.discard(self._shown.key)
        )
        named(looking(self, "note" if secret else "unsent"), "Words that were not sent")
        said, buttons = column(self.about, self.words, self._problem, gap=2), row(gap=4)
        for button in (self.keep, self.discard):
            buttons.addWidget(button if secret else looking(button, "key"))
        if secret:
            row(grow(said), buttons, margin=8, on=self)
        else:
            column(said, buttons, gap=6, margin=8, on=self)
        self.hide()
        for signal in (controller.settled, controller.journal_changed, controller.draft_changed):
            signal.connect(self.catch_up)

    def catch_up(self) -> None:
        """The words that it shows stay under the pointer when others arrive."""
        drafts = [d for d in self._service.unsent(LAPTOP) if d.secret == self._secret]
        before = self._shown
        self._shown = draft = min(drafts, key=lambda d: d.key != before.key, default=Draft(""))
        who = self._service.story.reader(None).name(draft.speaker) if draft.speaker else TABLE
        more = f" · 1 OF {len(drafts)}" * (len(drafts) > 1)
        self.about.setText(f"NOT SENT{more} · {isolated(who.upper())}")
        self.words.setText(excerpt(" ".join(draft.text.split()), _LONGEST))
        self.setVisible(bool(drafts))
        if draft.key != before.key:
            self._problem.hide()
            if drafts and self.isVisible():
                announce(self, f"Not sent: {self.words.text()}")

    def _button(self, words: str, job: Callable[[], object]) -> Button:
        def act() -> None:
            with showing_errors(self._problem):
                job()

        return tab_only(Button(words, act))
