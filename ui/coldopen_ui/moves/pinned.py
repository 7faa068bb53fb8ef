"""A seat's notes beside the moves, once that seat has said that the laptop is theirs."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from coldopen.engine.state import Person
from coldopen.engine.views import Panel
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.exposure import Exposure
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    Elided,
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
from coldopen_ui.widgets.shortcuts import Shortcut
from coldopen_ui.widgets.theme import compact, scaled


def _hidden() -> Panel:
    how = f"Hold {Shortcut.PEEK.hint} to peek, after a warning to look away."
    return Panel(title="Your notes are hidden", lines=(f"The room can see this screen. {how}",))


class Keeper(QObject):
    """Whose laptop this is. It is asked afresh each time that a story is opened."""

    changed = Signal()

    def __init__(self, parent: QObject, controller: Controller) -> None:
        super().__init__(parent)
        self._service = controller.service
        self._said: tuple[int, Person] | None = None

    @property
    def seat(self) -> int | None:
        """None too once someone else has that seat."""
        seated = self._said in list(enumerate(self._service.people))
        return self._said[0] if self._said and seated else None

    def set_seat(self, seat: int | None) -> None:
        self._said = None if seat is None else (seat, self._service.people[seat])
        self.changed.emit()


class PinnedNotes(QFrame):
    """While it may not show them, no widget of it holds a secret."""

    def __init__(
        self, screen: QWidget, controller: Controller, settings: Settings, keeper: Keeper
    ) -> None:
        super().__init__(screen)
        self._screen, self._controller, self._keeper = screen, controller, keeper
        self._shown: list[Panel] = []
        self._panels = row(gap=14)
        self.unpin = named(Button("Unpin", self._unpin, "quiet"), "Unpin the notes")
        explain(self.unpin, "The laptop goes back to being the table’s.")
        line = row(grow(self._panels), column(self.unpin, STRETCH), on=looking(self, "pinned"))
        line.setContentsMargins(14, 8, 6, 4)
        self.hide()
        self._exposure = Exposure(screen, settings)
        for signal in (
            *(controller.settled, controller.secret_changed, controller.journal_changed),
            *(controller.pause_changed, keeper.changed, self._exposure.began, self._exposure.ended),
        ):
            signal.connect(self.catch_up)

    def catch_up(self) -> None:
        seat, controller, panels = self._keeper.seat, self._controller, []
        if seat is not None and not (controller.paused or controller.view.finished):
            panels = (
                [_hidden()] if self._exposure.exposed else [*controller.service.boards.pinned(seat)]
            )
        self.setVisible(bool(panels))
        if panels != self._shown:
            self._shown = panels
            empty(self._panels)
            for number, panel in enumerate(panels):
                title = Elided(panel.title, "gold")
                explain(title, panel.title, "")
                words = scrolling(
                    column(*(label(line, "jotting") for line in panel.lines), STRETCH, gap=2)
                )
                self._panels.addLayout(column(title, words, gap=1), 3 if number else 5)
            QTimer.singleShot(0, self, self._fit)  # once the new columns have their widths

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Short notes leave the room to the table, and long ones scroll."""
        areas = [area for area in self.findChildren(QScrollArea) if area.isVisible()]
        needed = (a.y() + inside.heightForWidth(a.width()) for a in areas if (inside := a.widget()))
        most = scaled(84 if compact() else 132)
        self.setFixedHeight(max(scaled(62), min(most, max(needed, default=most) + 8)))

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()  # the window may have been moved during a replay

    def _unpin(self) -> None:
        self._screen.setFocus()
        self._keeper.set_seat(None)
