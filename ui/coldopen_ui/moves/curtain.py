"""The hand-over, and the secret choices that are made behind it."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QFileDialog, QWidget

from coldopen.engine.offers import Group, Offer
from coldopen.packs.shelf import as_pack_path, write_pack
from coldopen.service import LAPTOP
from coldopen.storage.folders import free_path
from coldopen.story.story import Story
from coldopen_ui.moves.desk import Desk
from coldopen_ui.moves.form import MoveForm
from coldopen_ui.moves.peek import LOOK_AWAY, panel_layout
from coldopen_ui.moves.pinned import Keeper
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.exposure import Exposure
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
    announce,
    column,
    empty,
    explain,
    grow,
    label,
    looking,
    named,
    row,
    scrolling,
)
from coldopen_ui.widgets.dialogs import reporting_errors
from coldopen_ui.widgets.long_text import Shortener
from coldopen_ui.widgets.overlays import Cover
from coldopen_ui.widgets.theme import compact, scaled


class Curtain(Cover):
    """While it is down, no widget holds a secret."""

    lifted = Signal()

    def __init__(self, parent: QWidget, controller: Controller, settings: Settings) -> None:
        super().__init__(parent)
        self.seat: int | None = None
        self.form: MoveForm | None = None
        self.desk: Desk | None = None
        self.keeper = Keeper(self, controller)
        self._controller, self._settings = controller, settings
        self._group: Group | None = None
        """The secret choice that the seat came for. With none, it came for its board."""
        self._way_back: Button | None = None
        self._show_me: Button | None = None
        self._behind = self._finished_before = False
        self._page = column(margin=10 if compact() else 28, on=self)
        self._warning = QTimer(self, singleShot=True, interval=LOOK_AWAY)
        self._warning.timeout.connect(self._open)
        self._exposure = Exposure(self, settings)
        self._exposure.began.connect(self.hand_over)
        named(self, "The curtain")
        # Queued, so that a form which has just made its move can finish first.
        for signal in (controller.changed, controller.secret_changed):
            signal.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)

    @property
    def exposed(self) -> bool:
        """Whether the room can see this screen."""
        return self._exposure.exposed

    def drop(self, seat: int, group: Group | None = None) -> None:
        self.seat, self._group, self._finished_before = seat, group, self._controller.story.finished
        self.cover()
        if seat == self.keeper.seat and not self._exposure.exposed:
            self._open()
        else:
            self.hand_over()

    def hand_over(self) -> None:
        screen = self.parentWidget()
        own = self.seat == self.keeper.seat and not self._exposure.exposed
        if self.seat is None or (own and screen and screen.isVisible()):
            return
        self._clear()
        name, exposed = self._name(), self._exposure.exposed
        self._show_me = enter = Button(f"I am {name}: show me", self._enter, "primary")
        away = "The room can see this screen. " * exposed + "Everyone else, look away."
        self._notice(f"Pass the laptop to {name}", away, Button("Not now", self.lift), enter)
        enter.setFocus()

    def lift(self) -> None:
        if self.seat is not None:
            self.seat = None
            self._clear()
            self.hide()
            self.lifted.emit()

    def event(self, event: QEvent) -> bool:
        """The hand-over is made as the window loses the focus, and Qt then forgets who had it."""
        if event.type() == QEvent.Type.WindowActivate and self._show_me:
            self._show_me.setFocus()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.lift()

    def _name(self) -> str:
        names = [seat.name for seat in self._controller.view.seats]
        return Shortener(names)(names[self.seat or 0])

    def _clear(self) -> None:
        if desk := self.desk:
            self.desk = None
            desk.close_desk()
        self.setFocus()
        self._warning.stop()
        self._behind, self.form, self._way_back, self._show_me = False, None, None, None
        empty(self._page)

    def _notice(self, heading: str, words: str, *buttons: Button) -> None:
        texts = (
            label((self._group.label if self._group else self._board()).upper(), "eyebrow"),
            label(heading, "title"),
            label(words, "muted"),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._page.addLayout(column(STRETCH, *texts, 20, row(STRETCH, *buttons, STRETCH), STRETCH))
        announce(self, heading)

    def _enter(self) -> None:
        if self._exposure.exposed:
            self._clear()
            self._notice(f"Everyone but {self._name()}: look away", "It shows in two seconds.")
            self._warning.start()
        else:
            self._open()

    def _open(self) -> None:
        self._go_behind() if self._group else self._open_board()

    def _open_board(self) -> None:
        assert self.seat is not None
        self._clear()
        story, buttons = self._controller.story, [Button("Back to the table", self.lift)]
        if story.own_pack(self.seat):
            buttons.insert(0, Button(f"Save this {story.game.pack_noun}…", self._save_pack))
        if self._group:
            self._way_back = Button(self._group.label, self._go_behind, "primary")
            buttons.insert(0, self._way_back)
        self.desk = Desk(self, self._controller, self.seat, self.keeper, self._head(*buttons))
        self._page.addWidget(self.desk)
        self.desk.show()
        self.desk.board.setFocus()

    def _board(self) -> str:
        return self._controller.view.seats[self.seat or 0].board

    def _head(self, *buttons: Button) -> QBoxLayout:
        return row(grow(Elided(f"For {self._name()}’s eyes only", "heading")), *buttons)

    def _save_pack(self) -> None:
        if self.desk:
            self.desk.board.rest()
        save_pack(self, self._controller.story, self.seat)

    def _in_group(self, offer: Offer) -> bool:
        return offer.group == self._group

    def _forms_in_group(self, offers: list[Offer]) -> list[Offer]:
        return [offer for offer in offers if self._in_group(offer) and not _one_press(offer)]

    def _offers(self) -> list[Offer]:
        offers = [offer for offer in self._controller.story.offers(self.seat) if offer.secret]
        return sorted(offers, key=lambda offer: not self._in_group(offer))

    def _go_behind(self, chosen: Offer | None = None) -> None:
        self._clear()
        self._behind = True
        story, offers = self._controller.story, self._offers()
        look = Look.of(self._settings.now)
        grouped = self._forms_in_group(offers)
        chosen = chosen or (grouped[0] if len(grouped) == 1 else None)
        done = Button("Back to the table", self.lift)
        to_board = [Button(self._board(), self._open_board)] if self._board() else []
        head = self._head(*to_board, done)
        body, first = row(gap=22), done
        view = story.view(self.seat)
        # The curtain hides the table, and a choice of cards depends on those that lie there.
        lying = [panel for panel in view.panels if any(panel.cards) and len(panel.cards) > 1]
        lying = [panel for panel in lying if all(panel.cards != own.cards for own in view.secrets)]
        if panels := [
            panel_layout(panel, look, 50 if compact() else 80) for panel in (*view.secrets, *lying)
        ]:
            known = scrolling(column(*panels, STRETCH, gap=18, margin=8))
            named(known, "What you know").setFocusPolicy(Qt.FocusPolicy.TabFocus)
            body.addWidget(known, 2)
        if len(offers) > 1:
            buttons = [self._offer_button(offer, offer == chosen) for offer in offers]
            menu = scrolling(column(*buttons, STRETCH, gap=6))
            menu.setFixedWidth(min(scaled(290), self.width() // 3))
            body.addWidget(menu)
            first = buttons[0]
        if chosen:
            self.form = MoveForm(self._controller, self.seat, chosen, look)
            self.form.finished.connect(partial(self._finished, chosen))
            self.form.cancel.setVisible(len(grouped) != 1)  # or it is “Back to the table” again
            wide = len(offers) == 1 and any(panel.cards for panel in view.secrets)
            body.addWidget(looking(self.form, "card"), 5 if wide else 2)
        self._page.addLayout(head)
        self._page.addLayout(body, 1)
        (self.form or first).setFocus()

    def _offer_button(self, offer: Offer, chosen: bool) -> Button:
        job = self._play if _one_press(offer) else self._go_behind
        button = Button(offer.label, partial(job, offer), "primary" * chosen)
        button.setProperty("offer", offer.id)
        explain(button, offer.blocked or offer.detail)
        button.setEnabled(not offer.blocked)
        return button

    def _play(self, offer: Offer) -> None:
        with reporting_errors(self, "That move was not made"):
            service = self._controller.service
            service.forms.open(self.seat, offer, service.box(LAPTOP)).send(
                press=self._controller.press()
            )
            self._finished(offer, True)

    def _finished(self, offer: Offer, made: bool) -> None:
        offers = self._offers()
        alone = [other.id for other in self._forms_in_group(offers)] == [offer.id]
        if not offers or (offer.kind == "advance" if made else alone):
            self.lift()
        else:
            self._go_behind()

    def _catch_up(self) -> None:
        """A phone or a bot may have moved meanwhile."""
        if self.seat is None:
            return
        offers = self._offers()
        if self._way_back:
            self._way_back.setVisible(any(map(self._in_group, offers)))
        ended = self._controller.story.finished and not self._finished_before
        if ended or (self._group and not offers and not self.desk):
            self.lift()
        elif self._behind and not (
            self.form and self.form.follow([(self.seat, o) for o in offers])
        ):
            self._go_behind()


def _one_press(offer: Offer) -> bool:
    return offer.quick and not offer.inputs


def save_pack(parent: QWidget, story: Story, seat: int | None) -> None:
    pack, noun = story.own_pack(seat), story.game.pack_noun
    start = free_path(story.path.parent, story.title, ".toml")
    name, _ = QFileDialog.getSaveFileName(parent, f"Save the {noun}", str(start), "*.toml")
    if name and pack:
        with reporting_errors(parent, f"The {noun} was not saved"):
            write_pack(as_pack_path(name), pack, story.photos.data)
