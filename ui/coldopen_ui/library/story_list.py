"""The list of stories on the start screen."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListView, QMenu, QSizePolicy, QWidget

from coldopen.storage.folders import is_forbidden, stories_folder
from coldopen.storage.library import Campaign, Listing
from coldopen.storage.schema import SUFFIX
from coldopen_ui.library import story_actions
from coldopen_ui.library.catalogue import Catalogue
from coldopen_ui.library.rows import RowPainter, Rows
from coldopen_ui.widgets.basic import ENTER_KEYS, STRETCH, Button, column, label, row, say
from coldopen_ui.widgets.dialogs import show_on_desktop

_Action = Callable[[QWidget, Listing, story_actions.Done], None]
_EMPTY = (
    "Every story you start is saved here as you play.\nBeen sent one? Drop its file on this window."
)


def _not_allowed() -> str:
    words = f"Cold Open may not read {stories_folder()}, so its stories are not listed."
    if sys.platform == "darwin":
        words += "\nAllow it in System Settings, under Privacy & Security, Files and Folders."
    return words


def _verb(story: Listing) -> str:
    return "Open" if story.finished or story.problem else "Resume"


class StoryList(QWidget):
    open_requested = Signal(Path)
    replay_requested = Signal(Path)
    campaign_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.catalogue, self.rows = Catalogue(self), Rows(self)
        self._wanted: Path | None = None
        self.search = QLineEdit(placeholderText="Search titles, players and journals")
        self.search.setAccessibleName("Search the stories")
        self.search.textChanged.connect(self.catalogue.search)
        self.search.installEventFilter(self)
        self.list = self._make_list()
        self.notice = label(look="muted")
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.notice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._open = Button("Resume", self._ask_to_open, "primary")
        self._export = Button("Make the book", partial(self._do, story_actions.export))
        self._more = Button("More", self._menu_at_button)
        self._actions = QWidget()
        row(self._open, self._export, STRETCH, self._more, on=self._actions)
        browse = Button("Open a file…", self._browse, "quiet")
        folder = Button("Show the folder", self._show_library, "quiet")
        head = row(label("YOUR STORIES", "eyebrow", wrap=False), STRETCH, browse, folder, gap=2)
        column(head, self.search, self.list, self.notice, self._actions, on=self)
        self.catalogue.changed.connect(self._show)
        self.refresh()

    def refresh(self) -> None:
        self.catalogue.refresh()

    @property
    def chosen(self) -> Listing | Campaign | None:
        index = self.list.currentIndex()
        return self.rows.listings[index.row()] if index.isValid() else None

    def menu(self) -> QMenu:
        """A campaign's stories have theirs on its page."""
        if isinstance(self.chosen, Listing):
            return self.menu_for(self.chosen, self, self._changed)
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        if self.chosen:
            menu.addAction("Open", self._ask_to_open)
        return menu

    def menu_for(self, story: Listing, parent: QWidget, done: story_actions.Done) -> QMenu:
        """Everything that can be done to a story."""

        def add(words: str, action: _Action) -> None:
            menu.addAction(words, partial(action, parent, story, done))

        menu = QMenu(parent)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(_verb(story), partial(self.open_requested.emit, story.path))
        if not story.problem:
            menu.addAction("Replay", partial(self.replay_requested.emit, story.path))
            add("Make the book…", story_actions.export)
            menu.addSeparator()
            add("Rename…", story_actions.rename)
            add("Duplicate", story_actions.duplicate)
        menu.addAction("Show its folder", partial(show_on_desktop, parent, story.path.parent))
        menu.addSeparator()
        if story.path in self.catalogue.elsewhere:
            add("Take off this list", story_actions.unlist)
        add("Move to the trash…", story_actions.trash)
        return menu

    def event(self, event: QEvent) -> bool:
        """Files may have been copied in while another program had the screen."""
        if event.type() == QEvent.Type.WindowActivate and self.isVisible():
            self.refresh()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in ENTER_KEYS:
            self._ask_to_open()
        elif watched is self.search and event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
        elif watched is self.search and event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        elif watched is self.list and event.key() == Qt.Key.Key_Delete:
            self._do(story_actions.trash)
        else:
            return False
        return True

    def _make_list(self) -> QListView:
        view = QListView()
        view.setMouseTracking(True)
        view.setAccessibleName("Your stories")
        view.setModel(self.rows)
        view.setItemDelegate(RowPainter(self.rows, view))
        view.setStyleSheet("QListView { background: transparent; border: none; padding: 0; }")
        view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._menu_at)
        view.doubleClicked.connect(self._ask_to_open)
        view.selectionModel().currentChanged.connect(self._show_actions)
        view.installEventFilter(self)
        return view

    def _show(self) -> None:
        catalogue, found = self.catalogue, self.catalogue.shelf()
        if found != self.rows.listings or self._wanted:
            self._list(found)
        missing = f"No story has “{catalogue.query[:60]}” in it." if catalogue.total else _EMPTY
        news = "" if found else "Looking…" if catalogue.reading else missing
        say(self.notice, _not_allowed() if is_forbidden(stories_folder()) else news)
        self.search.setVisible(bool(catalogue.total))
        self.list.setVisible(bool(found))
        self._actions.setVisible(bool(found))
        self._show_actions()

    def _list(self, found: list[Listing | Campaign]) -> None:
        """The top row stays chosen, whichever story it holds; any other follows its story."""
        place = self.list.currentIndex().row()
        wanted = self._wanted or (self.rows.listings[place].path if place > 0 else None)
        self.rows.show(found, self.catalogue.elsewhere)
        for number, each in enumerate(found if wanted else ()):
            if wanted in [s.path for s in (each.stories if isinstance(each, Campaign) else [each])]:
                place = number
        self.list.setCurrentIndex(self.rows.index(max(0, min(place, len(found) - 1))))
        if not self.catalogue.reading:
            self._wanted = None

    def _show_actions(self) -> None:
        story = self.chosen
        self._open.setText(_verb(story) if isinstance(story, Listing) else "Open the campaign")
        self._more.setVisible(isinstance(story, Listing))
        self._export.setVisible(isinstance(story, Listing) and not story.problem)

    def _do(self, action: _Action) -> None:
        if isinstance(self.chosen, Listing):
            action(self, self.chosen, self._changed)

    def _changed(self, select: Path | None) -> None:
        self._wanted = select
        self.refresh()

    def _ask_to_open(self) -> None:
        if isinstance(self.chosen, Campaign):
            self.campaign_requested.emit(self.chosen)
        elif self.chosen:
            self.open_requested.emit(self.chosen.path)

    def _menu_at(self, point: QPoint) -> None:
        self.menu().popup(self.list.viewport().mapToGlobal(point))

    def _menu_at_button(self) -> None:
        self.menu().popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _browse(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        kinds = f"Cold Open stories (*{SUFFIX});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Open a story", str(Path.home()), kinds)
        if name:
            self.open_requested.emit(Path(name))

    def _show_library(self) -> None:
        with suppress(OSError):
            stories_folder().mkdir(parents=True, exist_ok=True)
        show_on_desktop(self, stories_folder())
