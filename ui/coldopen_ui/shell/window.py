"""The control window: its screens, and the story that is open in it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QPixmapCache
from PySide6.QtWidgets import QDialog, QFileDialog, QStackedWidget, QWidget

from coldopen.games import GAMES
from coldopen.storage.library import free_path, stories_folder
from coldopen.storage.schema import SUFFIX
from coldopen_ui.screens.start import StartScreen
from coldopen_ui.shell.commands import Commands
from coldopen_ui.system.geometry import place_of, put_back
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, column, discard, frame, label, row
from coldopen_ui.widgets.dialogs import ask, telling

# What a story needs is imported when one is opened, so that the start screen is up sooner.
if TYPE_CHECKING:
    from coldopen.story.record import Record
    from coldopen.story.story import Story
    from coldopen_ui.display.projector import Projector
    from coldopen_ui.phones.phones import Phones
    from coldopen_ui.screens.play import PlayScreen
    from coldopen_ui.screens.replay import ReplayScreen
    from coldopen_ui.screens.setup import Group, SetupScreen
    from coldopen_ui.story.controller import Controller


class MainWindow(QWidget):
    changed = Signal()
    """Something that the menus or the top bar show has changed."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(windowTitle="Cold Open", acceptDrops=True)
        self.settings = settings
        self.controller: Controller | None = None
        self.play: PlayScreen | None = None
        self.setup: SetupScreen | None = None
        self.replay: ReplayScreen | None = None
        self.display: Projector | None = None
        self._phones: Phones | None = None
        self.start, self.screens = StartScreen(), QStackedWidget()
        self.screens.addWidget(self.start)
        self.warning, self._warned = frame("warning"), label(look="strong")
        elsewhere = Button("Save it somewhere else…", self.save_elsewhere)
        row(self._warned, elsewhere, margin=8, on=self.warning).setStretch(0, 1)
        self.warning.hide()
        self.commands = Commands(self)
        column(self.commands.top_bar, self.warning, self.screens, gap=0, on=self).setStretch(2, 1)
        self.start.game_chosen.connect(self._game_chosen)
        self.start.shelf.open_requested.connect(self.open_story)
        self.start.shelf.replay_requested.connect(self.replay_file)
        settings.changed.connect(self._restyle)
        self.setMinimumSize(900, 560)
        if not put_back(self, settings.now.window_place):
            room = self.screen().availableSize()
            self.resize(min(1600, room.width() - 16), min(920, room.height() - 40))
        self._show(self.start)

    def projector(self) -> Projector:
        if not self.display:
            from coldopen_ui.display.projector import Projector

            self.display = Projector(self, self.settings, self.commands.everywhere)
            self.display.changed.connect(self.changed)
            self.display.attach(self.controller)
            self._project_replay()
        return self.display

    def phones(self) -> Phones:
        if not self._phones:
            from coldopen_ui.phones.phones import Phones

            self._phones = Phones(self)
            self._phones.invitation_changed.connect(self.projector().invite)
            self._phones.status_changed.connect(self.commands.show_phones)
            self._phones.attach(self.controller)
        return self._phones

    def go_home(self) -> None:
        self._leaving(lambda: self._show(self.start))

    def set_up(self, game_id: str, group: Group) -> None:
        from coldopen_ui.screens.setup import SetupScreen

        def show() -> None:
            self.setup = SetupScreen(GAMES[game_id], group)
            self.setup.started.connect(self._begin)
            self.setup.left.connect(self.go_home)
            self._show(self.setup)

        self._leaving(show)

    def play_again(self, game_id: str) -> None:
        """The same group, with every role moved one seat on."""
        from coldopen_ui.screens.setup import Group

        assert self.controller
        story = self.controller.story
        options = story.rules.options.model_dump() if game_id == story.game.id else {}
        names = story.players[1:] + story.players[:1]
        self.set_up(game_id, Group(names, story.practice, story.keep_out, options))

    def open_story(self, path: Path) -> None:
        from coldopen.story.story import Story
        from coldopen_ui.library.opening import open_story

        if self.controller and self.controller.story.path.resolve() == path.resolve():
            self.leave_replay()
        elif story := open_story(path, self, Story.open):
            self._leaving(lambda: self._begin(story), story.close)

    def replay_file(self, path: Path) -> None:
        from coldopen.story.record import Record
        from coldopen_ui.library.opening import open_story

        if record := open_story(path, self, Record.read):
            self.watch(record)

    def watch(self, record: Record) -> None:
        from coldopen_ui.screens.replay import ReplayScreen

        self.leave_replay()
        self.replay = ReplayScreen(record, self.settings, self.leave_replay)
        self.replay.turned.connect(self._project_replay)
        self._show(self.replay)
        self._project_replay()

    def _project_replay(self, animate: bool = False) -> None:
        if self.display:
            self.display.replay(self.replay.for_the_display() if self.replay else None, animate)

    def leave_replay(self) -> None:
        if replay := self.replay:
            self.replay = None
            self._project_replay()
            self._show(self.play or self.start)
            discard(replay)
            replay.destroyed.connect(replay.record.close)

    def save_elsewhere(self) -> None:
        if not (self.controller and self.play):
            return
        folder = stories_folder() if stories_folder().is_dir() else Path.home()
        start = free_path(folder, self.controller.story.title)
        name, _ = QFileDialog.getSaveFileName(self, "Save the story as", str(start), f"*{SUFFIX}")
        if name:
            with telling(self, "The story was not saved there"):
                self.controller.save_as(Path(name.removesuffix(SUFFIX) + SUFFIX))
                self.play.drafts.flush()
                self._remember()

    def _game_chosen(self, game_id: str, practice: bool) -> None:
        from coldopen_ui.screens.setup import Group

        self.set_up(game_id, Group(self.settings.now.last_players.splitlines(), practice))

    def _begin(self, story: Story) -> None:
        from coldopen_ui.phones.host import was_on
        from coldopen_ui.screens.play import PlayScreen
        from coldopen_ui.story.controller import Controller

        self._drop_setup()
        self.controller = controller = Controller(story)
        self.play = PlayScreen(controller, self.settings, self.commands.afterwards())
        controller.setParent(self.play)
        controller.saving_changed.connect(self._saving_changed)
        controller.pause_changed.connect(self._paused)
        controller.settled.connect(self.changed)
        self._show(self.play)
        self._remember()
        if not story.practice:
            self.settings.set(last_players="\n".join(story.players))
        self._attach(controller)
        if (
            self.settings.now.display_open
            and QGuiApplication.screens()[1:]
            and not self.projector().on
        ):
            self.projector().switch(True)
        if not self._phones and was_on(story):
            with telling(self, "Phones could not be switched on"):
                self.phones().start()

    def _remember(self) -> None:
        from coldopen_ui.library.recent import remember

        assert self.controller
        remember(self.controller.story.path)

    def _attach(self, controller: Controller | None) -> None:
        for outlet in (self.display, self._phones):
            if outlet:
                outlet.attach(controller)

    def _leaving(
        self, then: Callable[[], object], otherwise: Callable[[], None] | None = None
    ) -> None:
        """Close what is open, but ask first if that would lose words."""

        def leave() -> None:
            self._close_story()
            then()

        if not self.play or self.play.drafts.flush():
            leave()
            return
        why = "What is typed in the box could not be saved. You can save the story somewhere else."
        question = ask(
            self, "Leave, and lose those words?", why, {"Leave anyway": leave}, danger=True
        )
        if otherwise:
            question.rejected.connect(otherwise)

    def _close_story(self) -> None:
        self.leave_replay()
        self._drop_setup()
        if self.play and self.controller:
            play, controller, self.play, self.controller = self.play, self.controller, None, None
            self._close_dialogs()
            self._attach(None)
            play.stop()
            discard(play)
            controller.story.close()
            QPixmapCache.clear()  # the next story has its own art
            self.warning.hide()

    def _drop_setup(self) -> None:
        if self.setup:
            discard(self.setup)
            self.setup = None

    def _close_dialogs(self) -> None:
        for dialog in reversed(self.findChildren(QDialog)):
            if dialog.isVisible():
                dialog.reject()

    def _paused(self, paused: bool) -> None:
        if paused:
            self._close_dialogs()
            self.leave_replay()
        self.changed.emit()

    def _show(self, screen: QWidget) -> None:
        if screen is self.start and self.isVisible():
            self.start.shelf.refresh()
        if self.screens.indexOf(screen) < 0:
            self.screens.addWidget(screen)
        self.screens.setCurrentWidget(screen)
        form = self.play.dispatcher.form if self.play and screen is self.play else None
        (form or screen).setFocus()
        self.changed.emit()

    def _saving_changed(self) -> None:
        problem = self.controller.save_problem if self.controller else ""
        self._warned.setText(f"{problem} Nothing before it is lost.")
        self.warning.setVisible(bool(problem))
        self.changed.emit()

    def _restyle(self) -> None:
        theme.apply(self.settings.now.text_size)
        self.changed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile())
        if self.setup and self.setup.pack and path.suffix.lower() == ".toml":
            self.setup.pack.use(path)
        else:
            self.open_story(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.play and not self.play.drafts.flush():
            event.ignore()
            self._leaving(self.close)
            return
        self._close_story()
        self.settings.set(window_place=place_of(self))
        if self.display:
            self.display.shut()
        if self._phones:
            self._phones.stop()
