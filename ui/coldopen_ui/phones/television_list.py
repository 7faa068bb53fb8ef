"""The televisions that may show the table, with a way to release each."""

from functools import partial

from PySide6.QtWidgets import QWidget

from coldopen.remote.televisions import Televisions, TelevisionStatus
from coldopen_ui.widgets.basic import Button, column, empty, label, named, row


class TelevisionList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.releases: dict[int, Button] = {}
        self.how = label(look="muted")
        self._shown: tuple[Televisions, list[TelevisionStatus]] | None = None
        self._rows = column(gap=4)
        column(label("TELEVISIONS", "eyebrow"), self.how, self._rows, on=self)

    def show_televisions(self, televisions: Televisions, address: str) -> None:
        self.how.setText(f"To show the table on a smart TV or a tablet, open {address}/tv on it.")
        if self._shown == (televisions, televisions.statuses):
            return
        self._shown, self.releases = (televisions, televisions.statuses), {}
        empty(self._rows)
        for status in televisions.statuses:
            name = f"Television {status.number}"
            state = ("Connected", "gold") if status.connected else ("Out of touch", "problem")
            release = Button("Release", partial(televisions.release, status.number))
            self.releases[status.number] = named(release, f"Release {name}")
            line = row(label(name, "strong", wrap=False), label(*state, wrap=False), release)
            line.setStretch(0, 1)
            self._rows.addLayout(line)
