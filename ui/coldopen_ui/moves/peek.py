"""A seat's secrets, and the peek that shows them while a key or button is held."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from coldopen.engine.views import Panel
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art_row import ArtRow, card_row
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import STRETCH, announce, column, discard, empty, label, row
from coldopen_ui.widgets.cover import Cover
from coldopen_ui.widgets.theme import scaled

_MARGIN, _GAP = 36, 20
_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
LOOK_AWAY = 2000
"""Milliseconds of warning before a secret is drawn on a mirrored screen."""


def panel_layout(panel: Panel, look: Look, card_width: int) -> QBoxLayout:
    cards = [card_row(panel.cards, card_width, look)] if panel.cards else []
    dice = [
        ArtRow([DieArt(f, pool.colour) for f in pool.faces], QSize(36, 36), pool.label, look)
        for pool in panel.dice
    ]
    lines = [label(line, "story") for line in panel.lines]
    for line in lines:
        line.setMinimumWidth(1)
    return column(label(panel.title.upper(), "eyebrow"), *cards, *dice, *lines, gap=4)


def spoken(panels: Sequence[Panel]) -> str:
    parts = ([p.title, *(card.name for card in p.cards if card), *p.lines] for p in panels)
    return ". ".join(part for panel in parts for part in panel)


class Peek(Cover):
    def __init__(self, parent: QWidget, controller: Controller, settings: Settings) -> None:
        super().__init__(parent)
        self.seat: int | None = None
        self._controller, self._settings = controller, settings
        self._whose, self._how = label(look="title"), label(look="muted")
        self._panels = row(gap=_GAP)
        self._warning = QTimer(self, singleShot=True, interval=LOOK_AWAY)
        self._warning.timeout.connect(self._uncover)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        column(STRETCH, self._whose, self._how, 14, self._panels, STRETCH, margin=_MARGIN, on=self)
        controller.changed.connect(self.end)

    def begin(self, seat: int) -> None:
        controller = self._controller
        seats = controller.view.seats
        if self.seat is not None or seat >= len(seats) or seat in controller.story.bots:
            return
        self.seat, name = seat, seats[seat].name
        self.cover()
        if not seats[seat].has_secret:
            self._say(f"{name} has nothing secret now", "Let go to return to the table.")
        elif self._settings.now.mirrored:
            self._say(f"Everyone but {name}: look away", "Keep holding. It shows in two seconds.")
            self._warning.start()
        else:
            self._uncover()

    def end(self) -> None:
        self.seat = None
        self._warning.stop()
        self.hide()
        empty(self._panels)

    def _say(self, whose: str, how: str) -> None:
        self._whose.setText(whose)
        self._how.setText(how)

    def _uncover(self) -> None:
        if self.seat is None:
            return
        view, look = self._controller.story.view(self.seat), Look.of(self._settings.now)
        self._say(f"For {view.seats[self.seat].name}’s eyes only", "Let go to hide it.")
        cards = any(panel.cards for panel in view.secrets)
        self._panels.setDirection(_ACROSS if cards else _DOWN)
        room = self.height() - 2 * _MARGIN - self._whose.sizeHint().height() - scaled(70)
        for panel in view.secrets:
            sheet = QWidget(self)
            sheet.setLayout(panel_layout(panel, look, min(170, self.height() // 4)))
            sheet.ensurePolished()
            room -= 0 if cards else sheet.heightForWidth(self.width() - 2 * _MARGIN) + _GAP
            if room < 0:  # half a paragraph would mislead
                discard(sheet)
                self._how.setText("There is more behind the curtain. Let go to hide this.")
                break
            self._panels.addWidget(sheet, int(cards), Qt.AlignmentFlag.AlignTop)
        announce(self, spoken(view.secrets))
