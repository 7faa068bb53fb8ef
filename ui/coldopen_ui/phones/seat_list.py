"""Who is on a phone, with a way to release each seat."""

from functools import partial

from PySide6.QtWidgets import QWidget

from coldopen.remote.room import Place, Room
from coldopen_ui.phones.requests import SingleClickButton
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import STRETCH, Elided, column, empty, label, row

_STATES = {
    "laptop": ("On the laptop", "muted"),
    "bot": ("A bot", "muted"),
    "connected": ("Phone connected", "gold"),
    "away": ("Phone out of touch", "problem"),
}


class SeatList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.releases: dict[int, SingleClickButton] = {}
        self._shown: tuple[Room, list[Place]] | None = None
        self._rows = column(gap=4)
        column(label("SEATS", "eyebrow"), self._rows, STRETCH, on=self)

    def show_places(self, room: Room) -> None:
        if self._shown == (room, room.places):
            return
        self._shown, self.releases = (room, room.places), {}
        empty(self._rows)
        if not room.places:
            self._rows.addWidget(label("Open a story, and its seats will be here.", "muted"))
        for place in room.places:
            line = row(Elided(place.name, "strong"), label(*_STATES[place.state], wrap=False))
            line.setStretch(0, 1)
            line.addStrut(theme.scaled(36))
            if place.state in ("connected", "away"):
                release = SingleClickButton("Release", partial(room.release, place.seat))
                release.setAccessibleName(f"Release {place.name}’s seat")
                self.releases[place.seat] = release
                line.addWidget(release)
            self._rows.addLayout(line)
