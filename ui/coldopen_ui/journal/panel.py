"""The journal beside the table."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from coldopen.journal.scenes import Journal
from coldopen_ui.journal.page import EARLIER, Page
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import STRETCH, Button, column, label, looking, row
from coldopen_ui.widgets.theme import scaled

_SCENES_AT_FIRST = 6


def side_width(screen: QWidget) -> int:
    width = screen.width()
    wanted = min(scaled(350), max(scaled(300), width * 28 // 100))
    return min(max(wanted, width // 4), width // 3)


class JournalPanel(QFrame):
    edit_requested = Signal(str)
    """"entry/ID", "scene/ID", or empty for no place in particular."""
    check_requested = Signal(int)
    """The entry of a heard passage."""

    def __init__(self, read: Callable[[], Journal], composer: QWidget | None = None) -> None:
        super().__init__()
        self._read = read
        self._scenes = _SCENES_AT_FIRST
        self.page = Page()
        self.page.chosen.connect(self._chosen)
        head = row(label("SCENE JOURNAL", "eyebrow", wrap=False), STRETCH)
        layout = column(head, self.page, gap=4, on=looking(self, "paper"))
        layout.setStretch(1, 1)
        layout.setContentsMargins(16, 10, 10, 12)
        if composer:
            head.addWidget(Button("Edit or search", lambda: self.edit_requested.emit("")))
            layout.addWidget(composer)

    def restyle(self, choices: SettingValues) -> None:
        self.page.restyle(Look.of(choices))
        self.refresh()

    def refresh(self, follow: bool = True) -> None:
        scenes = self._read().scenes(last=self._scenes + 1)
        self.page.write(scenes[-self._scenes :], len(scenes) > self._scenes, follow)

    def _chosen(self, link: str) -> None:
        if link == EARLIER:
            self._scenes *= 3
            self.refresh(follow=False)
        elif link.startswith("heard/"):
            self.check_requested.emit(int(link.removeprefix("heard/")))
        else:
            self.edit_requested.emit(link)
