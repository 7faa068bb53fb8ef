"""The journal beside the table."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from coldopen.games import Game
from coldopen.journal.journal import Journal
from coldopen.journal.scenes import passages
from coldopen_ui.journal.page import EARLIER, Page
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import column, grow, label, looking

_SCENES_AT_FIRST = 6
_LEAST_PAGE = 40  # not scaled, since large text leaves the box even less room


class _ScrollsIfSqueezed(QScrollArea):
    """As tall as what it holds, for as long as there is room."""

    def __init__(self, held: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._inside = QWidget()
        self._inside.setObjectName("inside")
        column(held, on=self._inside)
        self.setWidget(self._inside)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._inside.setMinimumWidth(1)

    def sizeHint(self) -> QSize:
        wrapped = self._inside.heightForWidth(self.width())
        return QSize(1, wrapped if wrapped >= 0 else self._inside.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt has it watch what it holds."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().eventFilter(watched, event)


class JournalPanel(QFrame):
    edit_requested = Signal(str)
    """"entry/ID", "scene/ID", or empty for no place in particular."""
    check_requested = Signal(int)
    """The entry of a heard passage."""

    def __init__(
        self, game: Game, read: Callable[[], Journal], foot: QWidget | None = None
    ) -> None:
        super().__init__()
        self._read = read
        self._scenes = _SCENES_AT_FIRST
        self._scenes_to_check = 0
        self.page = Page(game.rules.folds)
        self.page.setMinimumHeight(_LEAST_PAGE)  # beyond that, what is under it comes first
        self.page.chosen.connect(self._chosen)
        head = label("JOURNAL", "eyebrow", wrap=False)
        layout = column(head, grow(self.page), gap=4, on=looking(self, "paper"))
        layout.setContentsMargins(16, 10, 10, 12)
        if foot:
            layout.addWidget(_ScrollsIfSqueezed(foot))

    def restyle(self, choices: SettingValues) -> None:
        self.page.restyle(Look.of(choices))
        self.refresh()

    def refresh(self, follow: bool = True) -> None:
        shown = max(self._scenes, self._scenes_to_check)
        scenes = self._read().scenes(last=shown + 1)
        self.page.write(scenes[-shown:], len(scenes) > shown, follow)

    def point_at(self, entry: int) -> None:
        """The page goes back as far as that passage, until 0 points at none."""
        self.page.point_at(entry)
        if entry and not self.page.extraSelections():
            for back, scene in enumerate(reversed(self._read().scenes()), 1):
                if any(passage.entry == entry for passage in passages([scene])):
                    self._scenes_to_check = back
                    self.refresh()
        elif not entry and self._scenes_to_check:
            self._scenes_to_check = 0
            self.refresh()

    def _chosen(self, link: str) -> None:
        if link == EARLIER:
            self._scenes = max(self._scenes, self._scenes_to_check) * 3
            self.refresh(follow=False)
        elif link.startswith("heard/"):
            self.check_requested.emit(int(link.removeprefix("heard/")))
        else:
            self.edit_requested.emit(link)
