"""The journal beside the table."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from coldopen.engine.state import Person
from coldopen.journal.journal import Journal
from coldopen.story.element_words import Wordless, wordless
from coldopen.story.record import Record
from coldopen_ui.journal.handout import Handouts
from coldopen_ui.journal.mending import Mending
from coldopen_ui.journal.page import MARGIN, Page
from coldopen_ui.journal.rows import EARLIER, Row, Words, scene_rows
from coldopen_ui.journal.unsent import Unsent
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    column,
    explain,
    grow,
    label,
    looking,
    row,
    tab_only,
)
from coldopen_ui.widgets.theme import scaled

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
    """With a controller its words can be mended. A replay has none."""

    manuscript_requested = Signal(str)
    """The key of the box to open there, if any."""
    left = Signal()
    """It has no more use for the focus."""

    def __init__(
        self, record: Record, read: Callable[[], Journal], controller: Controller | None = None
    ) -> None:
        super().__init__()
        self._record, self._read, self._controller = record, read, controller
        self._scenes = _SCENES_AT_FIRST
        self.mending = mending = Mending(controller, narrow=True) if controller else None
        self.page = mending.page if mending else Page(Handouts(record))
        self.page.setMinimumHeight(_LEAST_PAGE)  # beyond that, what is under it comes first
        self.page.linked.connect(self._linked)
        head = row(label("JOURNAL", "eyebrow", wrap=False), STRETCH)
        head.setContentsMargins(scaled(MARGIN) + 2, 0, 0, 0)
        layout = column(head, grow(mending or self.page), gap=2, on=looking(self, "paper"))
        layout.setContentsMargins(4, 6, 6, 10)
        if controller and mending:
            self.unsent = Unsent(controller)
            self.foot = _ScrollsIfSqueezed(self.unsent)
            layout.addWidget(self.foot)
            self.unsent.catch_up()
            self._whole = Button("Manuscript", lambda: self.manuscript_requested.emit(""))
            explain(self._whole, "The whole story, to search and to edit")
            head.addWidget(tab_only(self._whole))
            mending.cramped.connect(self.manuscript_requested)
            controller.changed.connect(self._stepped)
            mending.left.connect(self.page.follow)

    def restyle(self, choices: SettingValues) -> None:
        self.page.restyle(Look.of(choices))
        self.refresh()

    def refresh(self) -> None:
        """While someone is at work on the page, no scene goes off its top."""
        shown, first = self._scenes, next((row.scene for row in self.page.rows if row.scene), "")
        scenes = self._read().scenes(last=shown + 1)
        if self.mending and self.mending.page.busy and first not in (s.id for s in scenes[-shown:]):
            scenes = self._read().scenes()
            shown = next((n for n, s in enumerate(reversed(scenes), 1) if s.id == first), shown)
        earlier = [Row(Words("link", "Show earlier scenes"))] * (len(scenes) > shown)
        people: Sequence[Person] = ()
        bare: list[Wordless] = []
        if self._controller:
            self._whole.setVisible(self._record.finished)  # until then it is in the menu
            people, bare = self._controller.service.people, wordless(self._record, scenes[0].step)
        self.page.write([*earlier, *scene_rows(self._record, scenes[-shown:], people, bare)])

    def enter(self) -> None:
        """Choose the last passage, for the keys to work on."""
        if self.mending:
            self.page.setFocus()
            self.mending.page.choose([r.key for r in self.page.rows if r.passage][-1:], show=True)

    def leave(self) -> None:
        if self.mending and self.mending.close_box():
            self.mending.page.choose([])
            self.page.follow()
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self.left.emit()

    def _stepped(self) -> None:
        """Play has gone on, so Ctrl+Z is for the move. Someone who is mending is left to it."""
        if not self.page.open_key:
            self.leave()

    def _linked(self, link: str) -> None:
        if link == EARLIER:
            self._scenes, self.page.following = self._scenes * 3, False
            self.refresh()
