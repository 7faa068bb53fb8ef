"""Carry out what is chosen on the bar or the table: play it, or open its form or the curtain."""

from collections.abc import Collection

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from coldopen.engine.offers import Offer, Words
from coldopen.words import Who
from coldopen_ui.journal.composer import Composer
from coldopen_ui.moves.bar import BarItem
from coldopen_ui.moves.curtain import Curtain
from coldopen_ui.moves.entries import Offered, entries_for, on_the_table
from coldopen_ui.moves.fields import targets_of
from coldopen_ui.moves.form import MoveForm
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import discard, looking
from coldopen_ui.widgets.dialogs import tell, telling
from coldopen_ui.widgets.textbox import Drafts


class MoveDispatcher(QObject):
    form_changed = Signal()

    def __init__(
        self,
        screen: QWidget,
        controller: Controller,
        settings: Settings,
        drafts: Drafts,
        composer: Composer,
        form_place: QBoxLayout,
    ) -> None:
        super().__init__(screen)
        self.form: MoveForm | None = None
        self.curtain = Curtain(screen, controller, drafts, settings)
        self._screen, self._controller, self._settings = screen, controller, settings
        self._drafts, self._composer, self._form_place = drafts, composer, form_place
        self._offers: list[Offered] = []
        self._opened_at = -1

    def refresh(self) -> list[BarItem]:
        """Catch up with the story, and give the bar's buttons."""
        everything = self._controller.offers()
        self._offers = on_the_table(everything)
        if self.form and (self.form.who, self.form.offer) in everything:
            self.form.catch_up()
        else:
            self.close_form()
        self._open_the_only_form()
        return entries_for(self._controller.view, self._offers, self.choose)

    def targets(self) -> Collection[str]:
        offers = [offer for _, offer in self._offers if not offer.blocked]
        return {o.target for o in offers if o.target}.union(*map(_input_targets, offers))

    def work(self, target: str, by: int) -> None:
        """Answer a click on the table."""
        if not (self.form and target in _input_targets(self.form.offer)):
            offers = [(who, offer) for who, offer in self._offers if not offer.blocked]
            if direct := [pair for pair in offers if pair[1].target == target]:
                if by > 0 and not (self.form and self.form.offer == direct[0][1]):
                    self.choose(*direct[0])
                return
            self.open_form(*next(pair for pair in offers if target in _input_targets(pair[1])))
        if self.form:
            self.form.work(target, by)

    def choose(self, who: Who, offer: Offer, with_form: bool = False) -> None:
        if offer.secret and offer.group and who is not None:
            self.curtain.drop(who, offer.group)
            self.form_changed.emit()
        elif offer.blocked:
            tell(self._screen, offer.label, offer.blocked)
        elif self.form and (self.form.who, self.form.offer) == (who, offer) and not with_form:
            self.form.submit()
        elif offer.kind == "override" or (offer.inputs and (with_form or not offer.quick)):
            self.open_form(who, offer)
        else:
            self._play(who, offer)

    def _play(self, who: Who, offer: Offer) -> None:
        words = next((wanted.name for wanted in offer.inputs if isinstance(wanted, Words)), "")
        typed = self._composer.box.text()
        theirs = typed.strip() and self._composer.who == who
        values = {words: typed} if words and theirs else {}
        if offer.inputs and self._controller.story.preview(who, offer.id, values).refusal:
            self.open_form(who, offer)
            return
        with telling(self._screen, "That move was not made"):
            self._controller.play(who, offer.id, values, offer.token)
            if values:
                self._composer.box.clear()

    def open_form(self, who: Who, offer: Offer) -> None:
        if not (self.form and (self.form.who, self.form.offer) == (who, offer)):
            self.close_form()
            look = Look.of(self._settings.now)
            self.form = form = MoveForm(self._controller, self._drafts, who, offer, look)
            form.finished.connect(lambda: self.close_form() if self.form is form else None)
            self._form_place.addWidget(looking(form, "bar"), 100)
            form.show()
            self.form_changed.emit()
        self.form.setFocus()

    def close_form(self) -> None:
        if form := self.form:
            self.form = None
            if form.isAncestorOf(self._screen.focusWidget()):
                self._screen.setFocus()
            discard(form)
            self._controller.set_pending(None)
            self.form_changed.emit()

    def _open_the_only_form(self) -> None:
        """Once a step, and never under the fingers of someone who is writing."""
        step = self._controller.story.steps.head.id
        advancing = [(w, o) for w, o in self._offers if o.kind == "advance" and not o.blocked]
        busy = self.form or self.curtain.seat is not None or self._composer.box.hasFocus()
        if len(advancing) == 1 and step != self._opened_at and not busy:
            who, offer = advancing[0]
            if offer.inputs and not (offer.secret or offer.quick):
                self.open_form(who, offer)
        self._opened_at = step


def _input_targets(offer: Offer) -> set[str]:
    return set() if offer.secret else set().union(*map(targets_of, offer.inputs))
