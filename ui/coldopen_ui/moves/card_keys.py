"""The keys of card entry, when they reach the screen because no form has the focus."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from coldopen_ui.moves.dispatcher import MoveDispatcher
from coldopen_ui.story.controller import Controller
from coldopen_ui.widgets.dialogs import reporting_errors


class CardKeys:
    """A form of cards sends itself, so Backspace has to reach back into the last step."""

    def __init__(self, screen: QWidget, dispatcher: MoveDispatcher, controller: Controller) -> None:
        self._screen, self._dispatcher, self._controller = screen, dispatcher, controller
        self._entered: dict[int, str] = {}
        """For each step that entered cards here, its form's key."""
        dispatcher.form_changed.connect(self._watch)

    def press(self, event: QKeyEvent) -> bool:
        """Whether the key was used."""
        form = self._dispatcher.form
        if form and form.cards and form.cards.press(event):
            return True
        return event.key() == Qt.Key.Key_Backspace and self._reopen()

    def _watch(self) -> None:
        if (form := self._dispatcher.form) and form.cards:
            form.finished.connect(partial(self._note, form.key))

    def _note(self, key: str, made: bool) -> None:
        if made:
            self._entered[self._controller.service.last_step.id] = key

    def _reopen(self) -> bool:
        service = self._controller.service
        key = self._entered.get(service.last_step.id)
        if not key or service.story.undo_blocked:
            return False
        with reporting_errors(self._screen, "That card was not taken back"):
            service.undo()
            for who, offer in self._controller.offers():
                if service.forms.key(who, offer) == key:
                    self._dispatcher.open_form(who, offer)
                    if (form := self._dispatcher.form) and form.cards:
                        form.cards.take_back()
        return True
