"""Who is on a phone, with a way to release each seat."""

from functools import partial

from PySide6.QtWidgets import QWidget

from coldopen.remote.room import Room, SeatStatus
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, Elided, column, empty, label, row

_STATES = {
    "laptop": ("On the laptop", "muted"),
    "bot": ("A bot", "muted"),
    "connected": ("Phone connected", "gold"),
    "away": ("Phone out of touch", "problem"),
}


class SeatList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.releases: dict[int, Button] = {}
        self._shown: tuple[Room, list[SeatStatus]] | None = None
        self._rows = column(gap=4)
        column(label("SEATS", "eyebrow"), self._rows, on=self)

    def show_seats(self, room: Room) -> None:
        if self._shown == (room, room.statuses):
            return
        self._shown, self.releases = (room, room.statuses), {}
        empty(self._rows)
        if not room.statuses:
            self._rows.addWidget(label("Open a story, and its seats will be here.", "muted"))
        for status in room.statuses:
            line = row(Elided(status.name, "strong"), label(*_STATES[status.state], wrap=False))
            line.setStretch(0, 1)
            line.addStrut(theme.scaled(36))
            if status.state in ("connected", "away"):
                release = Button("Release", partial(room.release, status.seat))
                release.setAccessibleName(f"Release {status.name}’s seat")
                self.releases[status.seat] = release
                line.addWidget(release)
            self._rows.addLayout(line)
