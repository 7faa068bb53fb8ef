"""A seat's secrets, and the peek that shows them while a key or button is held."""

from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from coldopen.engine.views import Panel
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.exposure import Exposure
from coldopen_ui.system.settings import Settings
from coldopen_ui.table.art.pieces import DieArt
from coldopen_ui.table.art_row import ArtRow, card_row
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    announce,
    column,
    discard,
    empty,
    label,
    literal,
    repeatable,
    row,
    say,
)
from coldopen_ui.widgets.long_text import Shortener
from coldopen_ui.widgets.overlays import Cover
from coldopen_ui.widgets.pictures import picture_label
from coldopen_ui.widgets.shortcuts import Shortcut
from coldopen_ui.widgets.theme import compact, scaled

_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
_MOST_HANDOUTS = 3
LOOK_AWAY = 2000
"""Milliseconds of warning before a secret is drawn where the room can see it."""


def _rolled(pool: str, faces: Sequence[int | None]) -> str:
    return f"{pool}: {', '.join(str(face or 'a die') for face in faces)}"


def panel_layout(panel: Panel, look: Look, card_width: int) -> QBoxLayout:
    cards = [card_row(panel.cards, card_width, look)] if panel.cards else []
    dice = [
        ArtRow(
            [DieArt(f, pool.colour) for f in pool.faces],
            QSize(36, 36),
            _rolled(pool.label, pool.faces),
            look,
        )
        for pool in panel.dice
    ]
    lines = [label(line, "story") for line in panel.lines]
    for line in lines:
        line.setMinimumWidth(1)
    return column(label(panel.title.upper(), "eyebrow"), *cards, *dice, *lines, gap=4)


def spoken(panels: Sequence[Panel]) -> str:
    parts = ([p.title, *(card.name for card in p.cards if card), *p.lines] for p in panels)
    return ". ".join(part for panel in parts for part in panel)


class PeekButton(Button):
    """It names the seat that is likeliest to want a peek, which the key also stands for."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("Peek")
        self.seat: int | None = None
        self._controller = controller
        repeatable(self).setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def catch_up(self) -> None:
        view, bots = self._controller.view, self._controller.story.bots
        able = [n for n, seat in enumerate(view.seats) if seat.has_secret and n not in bots]
        likely = [seat for seat in (*view.acting, view.speaker) if seat in able] or able
        self.seat = likely[0] if likely else None
        if self.seat is None:
            self.hide()
        else:
            name = Shortener(seat.name for seat in view.seats)(view.seats[self.seat].name)
            self.setText(literal(f"{name}: hold to peek ({Shortcut.PEEK.hint})"))
            self.show()


class _KeyRelease(QObject):
    """Sees a key come up anywhere, since a menu may have taken the keyboard meanwhile."""

    seen = Signal()

    def watch(self, on: bool) -> None:
        if app := QCoreApplication.instance():
            (app.installEventFilter if on else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyRelease and isinstance(watched, QWidget):
            self.seen.emit()
        return False


class Peek(Cover):
    """It belongs to the seat that it began with, and ends at any move."""

    def __init__(self, parent: QWidget, controller: Controller, settings: Settings) -> None:
        super().__init__(parent)
        self.seat: int | None = None
        self._controller, self._settings = controller, settings
        self._whose, self._how = label(look="title"), label(look="muted")
        self._margin, self._gap = (10, 8) if compact() else (36, 20)
        self._panels = row(gap=self._gap)
        self._warning = QTimer(self, singleShot=True, interval=LOOK_AWAY)
        self._warning.timeout.connect(self._uncover)
        self._release = _KeyRelease(self)
        self._release.seen.connect(self.end)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        parts = self._whose, self._how, self._gap - 6, self._panels
        column(STRETCH, *parts, STRETCH, margin=self._margin, on=self)
        self._exposure = Exposure(self, settings)
        self._exposure.began.connect(self._ask_to_show)
        controller.changed.connect(self.end)
        controller.secret_changed.connect(self.end)

    def begin(self, seat: int) -> None:
        seats, bots = self._controller.view.seats, self._controller.story.bots
        if self.seat is not None or seat >= len(seats) or seat in bots:
            return
        self.seat = seat
        self.cover()
        self._release.watch(True)
        self._ask_to_show()

    def end(self) -> None:
        self.seat = None
        self._warning.stop()
        self._release.watch(False)
        self.hide()
        empty(self._panels)

    def _ask_to_show(self) -> None:
        assert self.seat is not None
        seat = self._controller.view.seats[self.seat]
        empty(self._panels)
        if not (seat.has_secret or self._controller.service.pictures.private(self.seat)):
            self._say(f"{seat.name} has nothing secret now", "Let go to return to the table.")
        elif self._exposure.exposed:
            heading = f"Everyone but {seat.name}: look away"
            self._say(heading, "Keep holding. It shows in two seconds.")
            self._warning.start()
        else:
            self._uncover()

    def _say(self, whose: str, how: str) -> None:
        self._whose.setText(whose)
        say(self._how, how)

    def _uncover(self) -> None:
        if self.seat is None:
            return
        view, look = self._controller.story.view(self.seat), Look.of(self._settings.now)
        self._say(f"For {view.seats[self.seat].name}’s eyes only", "Let go to hide it.")
        handouts = self._controller.service.pictures.private(self.seat)
        cards = bool(handouts) or any(panel.cards for panel in view.secrets)
        self._panels.setDirection(_ACROSS if cards else _DOWN)
        room = self.height() - 2 * self._margin - self._whose.sizeHint().height() - scaled(70)
        if cards and room < scaled(100):  # large text on a small screen
            self._how.hide()
        for panel in view.secrets:
            sheet = QWidget(self)
            sheet.setLayout(
                panel_layout(panel, look, min(170, self.height() // (5 if compact() else 4)))
            )
            sheet.ensurePolished()
            room -= (
                0 if cards else sheet.heightForWidth(self.width() - 2 * self._margin) + self._gap
            )
            if room < 0:  # half a paragraph would mislead
                discard(sheet)
                say(self._how, "There is more behind the curtain. Let go to hide this.")
                break
            self._panels.addWidget(sheet, int(cards), Qt.AlignmentFlag.AlignTop)
        for handout in handouts[-_MOST_HANDOUTS:]:
            shares = len(view.secrets) + min(len(handouts), _MOST_HANDOUTS)
            size = QSize((self.width() - 2 * self._margin) // shares - self._gap, room - scaled(60))
            photo = picture_label(self, self._controller.story, handout.picture, size, self.seat)
            self._panels.addLayout(column(photo, label(handout.text, "story"), STRETCH), 1)
        announce(
            self, ". ".join((spoken(view.secrets), *(f"A picture. {h.text}" for h in handouts)))
        )
