"""Carry out what is chosen on the bar or the table: play it, or open its form or the curtain."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from coldopen.engine.offers import Amount, Input, Offer, Pick, Words
from coldopen.engine.real_cards import asks_for_cards
from coldopen.service import LAPTOP
from coldopen.service.form_values import default_of, fitted, unfinished
from coldopen.words import Who
from coldopen_ui.moves.bar import BarItem
from coldopen_ui.moves.curtain import Curtain
from coldopen_ui.moves.entries import Offered, entries_for, on_the_table
from coldopen_ui.moves.fields import targets_of
from coldopen_ui.moves.form import MoveForm
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.browsing import target_at
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import discard, literal
from coldopen_ui.widgets.dialogs import ask, reporting_errors, tell


class MoveDispatcher(QObject):
    form_changed = Signal()
    form_reshaped = Signal()

    def __init__(
        self,
        screen: QWidget,
        controller: Controller,
        settings: Settings,
        form_place: QBoxLayout,
    ) -> None:
        super().__init__(screen)
        self.form: MoveForm | None = None
        self.curtain = Curtain(screen, controller, settings)
        self._screen, self._controller, self._settings = screen, controller, settings
        self._forms, self._box = controller.service.forms, controller.service.box(LAPTOP)
        self._form_place = form_place
        self._offers: list[Offered] = []
        self._opened_at = -1
        self.writing: Callable[[], bool] = lambda: False
        controller.secret_changed.connect(self._after_a_secret)
        controller.looked.connect(self._after_a_look)

    def refresh(self) -> list[BarItem]:
        """Catch up with the story, and give the bar's buttons."""
        everything = self._controller.offers()
        self._offers = self._on_offer(everything)
        if self.form and not self.form.follow(everything):
            self.close_form()
        self._open_the_only_form()
        view, bots = self._controller.view, self._controller.story.bots
        closed = view.finished and not self._controller.service.drafts.has_secrets
        boards = {
            who: partial(self.open_board, who)
            for who, seat in enumerate(view.seats)
            if seat.board and who not in bots and not closed
        }
        keys = *self._unseen_picks(), *self._tray_keys()
        return [*entries_for(view, self._offers, self.choose, boards), *keys]

    def open_board(self, seat: int) -> None:
        self.curtain.drop(seat)
        self.form_changed.emit()

    @property
    def behind(self) -> bool:
        """Whether the offers have changed with no move made, as when they quote a passage."""
        return self._on_offer(self._controller.offers()) != self._offers

    def _on_offer(self, everything: list[Offered]) -> list[Offered]:
        bots = self._controller.story.bots  # which choose for themselves
        return on_the_table([(w, o) for w, o in everything if not (bots and o.for_others)])

    def _after_a_secret(self) -> None:
        """Its maker’s offers have new tokens. The bar stays, since the room may be watching it."""
        if not self._controller.moving:
            self.refresh()

    def _after_a_look(self) -> None:
        """A question about one card does not pass to another."""
        if self.form and _only_points(self.form.offer):
            self.close_form()

    def targets(self) -> Collection[str]:
        offers = [offer for _, offer in self._offers if not offer.blocked]
        return {o.target for o in offers if o.target}.union(*map(_input_targets, offers))

    def counted_targets(self) -> Collection[str]:
        """Each click on one of these adds one more, however soon it follows the last."""
        inputs = (wanted for _, offer in self._offers for wanted in offer.inputs)
        return {wanted.target for wanted in inputs if isinstance(wanted, Amount)}

    def work(self, target: str, by: int) -> None:
        """Answer a click on the table."""
        if not (self.form and not self.form.lapsed and target in _input_targets(self.form.offer)):
            offers = [(who, offer) for who, offer in self._offers if not offer.blocked]
            for who, offer in (pair for pair in offers if pair[1].place == "tray"):
                if wanted := next((w for w in offer.inputs if target in targets_of(w)), None):
                    self._adjust(who, offer, wanted, target, by)
                    return
            if direct := [pair for pair in offers if pair[1].target == target]:
                if by > 0 and not any(self._form_of(*pair) for pair in direct):
                    self._choose_among(direct)
                return
            takers = [pair for pair in offers if target in _input_targets(pair[1])]
            sender = next((pair for pair in takers if _sends(pair[1], target)), None)
            if sender and sender[1].secret:
                if by > 0:
                    self._pick_unseen(*sender, target, pointed=True)
                return
            if sender and (by < 0 or self._send(*sender, target)):
                return
            self.open_form(*(sender or takers[0]))
        if self.form:
            self.form.work(target, by)

    def _unseen_picks(self) -> list[BarItem]:
        """A key for each face-up choice of a secret move, since a key shows nothing on screen."""
        return [
            BarItem("", partial(self._pick_unseen, who, offer, t), ids=(who, t), on_the_table=True)
            for who, offer in self._offers
            if offer.secret
            for t in sorted(_input_targets(offer))
        ]

    def _pick_unseen(self, who: Who, offer: Offer, target: str, pointed: bool = False) -> None:
        self._screen.setFocus()  # a ring that was left on the table would tell
        if pointed and self.curtain.exposed:
            self.choose(who, offer)
            return
        with reporting_errors(self._screen, "That move was not made"):
            form = self._forms.open(who, offer, self._box)
            form.choose(_picked(offer, target))
            form.send(press=self._controller.press())

    def _tray_keys(self) -> list[BarItem]:
        return [
            BarItem(
                "",
                partial(self._adjust, who, o, w),
                ids=(who, f"{o.id}:{w.name}"),
                on_the_table=True,
            )
            for who, o in self._offers
            if o.place == "tray"
            for w in o.inputs
        ]

    @property
    def tray_stays(self) -> bool:
        """Whether a tray was open before the last move, and still is."""
        was_open = any(offer.place == "tray" for _, offer in self._offers)
        return was_open and any(offer.place == "tray" for _, offer in self._controller.offers())

    def _adjust(self, who: Who, offer: Offer, wanted: Input, target: str = "", by: int = 1) -> None:
        """Change one input of a move that lies in a tray."""
        if (value := _adjusted(wanted, target, by)) != default_of(wanted):
            with reporting_errors(self._screen, "That move was not made"):
                form = self._forms.open(who, offer, self._box)
                form.choose({wanted.name: value})
                form.send(press=self._controller.press())

    def _choose_among(self, offers: list[Offered]) -> None:
        """A click does not say whose hand it was, so ask, where several could make that move."""
        first, seats = offers[0][1], self._controller.view.seats
        makers = {
            literal(seats[who].name): partial(self.choose, who, offer)
            for who, offer in offers
            if who is not None and offer.id == first.id and offer.kind == "aside"
        }
        if len(makers) > 1:
            ask(self._screen, "Who does this?", first.confirm or first.label, makers)
        else:
            self.choose(*offers[0])

    def _send(self, who: Who, offer: Offer, target: str) -> bool:
        """Make the move with what was clicked and what is being looked at, if that is enough."""
        looked_at = target_at(self._controller.looking)
        values = _picked(offer, looked_at) | _picked(offer, target)
        # What cannot be chosen must not be stood in for by a default.
        if unfinished(offer, values) or (looked_at and not _picked(offer, looked_at)):
            return False
        with reporting_errors(self._screen, "That move was not made"):
            form = self._forms.open(who, offer, self._box)
            form.choose(values)
            form.send(press=self._controller.press())
        return True

    def choose(self, who: Who, offer: Offer, with_form: bool = False) -> None:
        offer = next((now for seat, now in self._offers if (seat, now) == (who, offer)), offer)
        if offer.secret and offer.group and who is not None:
            self.curtain.drop(who, offer.group)
            self.form_changed.emit()
        elif offer.blocked:
            tell(self._screen, offer.label, offer.blocked)
        elif (form := self._form_of(who, offer)) and form.ready and not with_form:
            form.submit()
        elif not (form or offer.quick) and _only_points(offer) and self._send(who, offer, ""):
            return
        elif form or offer.kind == "override" or (offer.inputs and (with_form or not offer.quick)):
            self.open_form(who, offer)
        else:
            self._play(who, offer)

    def _play(self, who: Who, offer: Offer) -> None:
        form = self._forms.open(who, offer, self._box)
        if offer.inputs and form.needs_showing():
            self.open_form(who, offer)
            return
        with reporting_errors(self._screen, "That move was not made"):
            form.send(press=self._controller.press())
            if offer.hands_over:
                acting = who, *self._controller.view.acting  # a bot has no offers here
                secret = [(w, o) for w, o in self._controller.offers() if o.secret and w in acting]
                if secret:
                    self.choose(*secret[0])

    def _form_of(self, who: Who, offer: Offer) -> MoveForm | None:
        return self.form if self.form and self.form.key == self._forms.key(who, offer) else None

    def open_form(self, who: Who, offer: Offer, unasked: bool = False) -> None:
        if not (form := self._form_of(who, offer)):
            self.close_form()
            look, side = Look.of(self._settings.now), self._form_place.parentWidget()
            self.form = form = MoveForm(self._controller, who, offer, look, unasked, side)
            form.finished.connect(lambda: self.close_form() if self.form is form else None)
            form.reshaped.connect(self.form_reshaped)
            self._form_place.addWidget(form, 100)
            form.show()
            if _picked(offer, looked_at := target_at(self._controller.looking)):
                form.work(looked_at, 1)
            if _only_points(offer) and (_picked(offer, looked_at) or not looked_at):
                answered = [name for name, value in form.values().items() if value]
                if len(answered) < len(offer.inputs):
                    for name in answered:
                        form.leave_out(name)
            self.form_changed.emit()
        form.setFocus()

    def close_form(self) -> None:
        if form := self.form:
            self.form = None
            if form.isAncestorOf(self._screen.focusWidget()):
                self._screen.setFocus()
            discard(form)
            self._controller.set_pending(None)
            self.form_changed.emit()

    def _open_the_only_form(self) -> None:
        """Once a step, and never under the fingers of someone who is writing.

        Nor after a bot’s move, since the form would cover what the bot tells, nor if it asks
        several things and not first what is told, since the press that was meant to open it would
        send it blank. Real cards that the table most likely wants to enter count as its only move,
        and so do any that undo has just given back.
        """
        step = self._controller.service.last_step
        advancing = [(w, o) for w, o in self._offers if o.kind == "advance" and not o.blocked]
        cards = [(w, o) for w, o in advancing if asks_for_cards(o)]
        undone = [(w, o) for w, o in cards if self._holds_cards(w, o)]
        advancing = undone or [(w, o) for w, o in cards if o.primary] or advancing
        busy = self.form or self.curtain.seat is not None or self.writing()
        unread = step.seat in self._controller.story.bots and not undone
        if len(advancing) == 1 and step.id != self._opened_at and not (busy or unread):
            who, offer = advancing[0]
            told = any(isinstance(wanted, Words) and wanted.passage for wanted in offer.inputs[:1])
            brief = len(offer.inputs) == 1 or told or asks_for_cards(offer)
            if undone or (brief and not (offer.secret or offer.quick)):
                self.open_form(who, offer, unasked=True)
        self._opened_at = step.id

    def _holds_cards(self, who: Who, offer: Offer) -> bool:
        return not offer.secret and any(self._forms.open(who, offer, self._box).chosen.values())


def _adjusted(wanted: Input, target: str, by: int) -> object:
    """A key has no target, and takes the next choice. One that is clicked again is put back."""
    if isinstance(wanted, Amount):
        return fitted(wanted, wanted.default + by)
    if not isinstance(wanted, Pick):
        return by > 0 and not default_of(wanted)
    names = [choice.name for choice in wanted.choices]
    following = names[(names.index(wanted.default or "") + 1) % len(names)]
    chosen = next((c.name for c in wanted.choices if c.target == target), following)
    return chosen if by > 0 and chosen != wanted.default else names[0]


def _picked(offer: Offer, target: str) -> dict[str, str]:
    """The values that choose this thing."""
    picks = [wanted for wanted in offer.inputs if isinstance(wanted, Pick) and target]
    return {pick.name: c.name for pick in picks for c in pick.choices if c.target == target}


def _only_points(offer: Offer) -> bool:
    """All that it asks is which things it is made on."""
    return bool(offer.inputs) and all(isinstance(w, Pick) and w.sends for w in offer.inputs)


def _sends(offer: Offer, target: str) -> bool:
    return any(isinstance(w, Pick) and w.sends and target in targets_of(w) for w in offer.inputs)


def _input_targets(offer: Offer) -> set[str]:
    return set() if offer.hidden else set().union(*map(targets_of, offer.inputs))
