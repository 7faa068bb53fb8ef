"""The control window’s screens, and the story that is open in them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QPixmapCache
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget, QWidget

from coldopen.games import GAMES, Game
from coldopen.storage.folders import free_path, stories_folder
from coldopen.storage.schema import SUFFIX
from coldopen.words import count
from coldopen_ui.games import layout_of
from coldopen_ui.screens.start import StartScreen
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import discard
from coldopen_ui.widgets.dialogs import ask, reporting_errors, shared_actions

# What a story needs is imported when one is opened, so that the start screen is up sooner.


if TYPE_CHECKING:
    from coldopen.service import StoryService
    from coldopen.storage.library import Campaign
    from coldopen.story.record import Record
    from coldopen.story.story import Story
    from coldopen_ui.display.projector import Projector
    from coldopen_ui.moves.bar import BarItem
    from coldopen_ui.phones.phones import Phones
    from coldopen_ui.screens.campaign_page import CampaignPage
    from coldopen_ui.screens.play import PlayScreen
    from coldopen_ui.screens.replay import ReplayScreen
    from coldopen_ui.screens.setup import Group, SetupScreen
    from coldopen_ui.screens.workshop import WorkshopScreen
    from coldopen_ui.story.controller import Controller


class Workspace(QMainWindow):
    """All that the commands act on. `MainWindow` lays it out, with its menus."""

    changed = Signal()
    """Something that the menus or the top bar show has changed."""
    phones_status_changed = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.controller: Controller | None = None
        self.play: PlayScreen | None = None
        self.setup: SetupScreen | None = None
        self.workshop: WorkshopScreen | None = None
        self.replay: ReplayScreen | None = None
        self.campaign: CampaignPage | None = None
        """Its page is kept for as long as Back leads there."""
        self.display: Projector | None = None
        self._phones: Phones | None = None
        self.start, self.screens = StartScreen(), QStackedWidget()
        self.screens.addWidget(self.start)
        self.start.game_chosen.connect(self._game_chosen)
        self.start.workshop_chosen.connect(self.open_workshop)
        self.start.story_list.open_requested.connect(self.open_story)
        self.start.story_list.replay_requested.connect(self.replay_file)
        self.start.story_list.campaign_requested.connect(self.open_campaign)

    def projector(self) -> Projector:
        if not self.display:
            from coldopen_ui.display.projector import Projector

            self.display = Projector(self, self.settings, shared_actions(self))
            self.display.changed.connect(self.changed)
            self.display.attach(self.controller)
            self._project_replay()
        return self.display

    def phones(self) -> Phones:
        if not self._phones:
            from coldopen_ui.phones.phones import Broadcast, Phones

            self._phones = Phones(self, self.settings)
            Broadcast(self._phones, self.projector(), self.settings)
            self._phones.invitation_changed.connect(self.projector().invite)
            self._phones.status_changed.connect(self.phones_status_changed)
            self._phones.attach(self.controller)
        return self._phones

    def go_home(self) -> None:
        self._leaving(lambda: self._show(self.start))

    def go_back(self) -> None:
        self._leaving(lambda: self._show(self.campaign or self.start))

    def open_campaign(self, campaign: Campaign) -> None:
        from coldopen_ui.screens.campaign_page import CampaignPage

        self._drop_campaign()
        self.campaign = CampaignPage(campaign, self.start.story_list)
        self.campaign.left.connect(self.go_home)
        self.campaign.start_requested.connect(self.set_up)
        self.campaign.prepare_requested.connect(self._prepare)
        self._show(self.campaign)

    def _prepare(self, pack: Path | None) -> None:
        from coldopen_ui.screens.workshop import WorkshopScreen

        assert self.campaign
        page, workshop = self.campaign, WorkshopScreen()
        workshop.left.connect(self.go_back)
        workshop.written.connect(page.note_prepared)
        workshop.play_requested.connect(lambda game, pack: self.set_up(game, page.group(), pack))
        self.screens.addWidget(workshop)
        if editor := workshop.prepare(page.game, pack):
            self.workshop = workshop
            self._show(workshop)
            editor.board.setFocus()

    def set_up(self, game_id: str, group: Group, chosen_pack: Path | None = None) -> None:
        from coldopen_ui.screens.setup import SetupScreen

        def show() -> None:
            self.setup = SetupScreen(GAMES[game_id], group, self.screens)
            self.setup.started.connect(self._begin)
            self.setup.left.connect(self._setup_left)
            if chosen_pack and self.setup.pack:
                self.setup.pack.use(chosen_pack)
            self._show(self.setup)
            # The game's table is imported while the group reads this.
            QTimer.singleShot(300, self.setup, partial(layout_of, GAMES[game_id]))

        self._leaving(show)

    def _setup_left(self, players: str) -> None:
        """They may only be going back for another game."""
        if players:
            self.settings.set(last_players=players)
        self.go_back()

    def open_workshop(self) -> None:
        from coldopen_ui.screens.workshop import WorkshopScreen

        def show() -> None:
            self.workshop = WorkshopScreen()
            self.workshop.left.connect(self.go_home)
            self.workshop.play_requested.connect(lambda g, pack: self._game_chosen(g, False, pack))
            self._show(self.workshop)

        self._leaving(show)

    def play_again(self, game_id: str) -> None:
        """The same group, with every role moved one seat on, unless their campaign goes on."""
        from coldopen.packs.shelf import pack_to_play_again
        from coldopen.story.campaigns import has_campaigns
        from coldopen_ui.library import prepared
        from coldopen_ui.screens.setup import Group

        assert self.controller
        story = self.controller.story
        options = self.controller.service.options.model_dump() if game_id == story.game.id else {}
        goes_on = game_id == story.game.id and has_campaigns(story.game)
        names = story.players if goes_on else story.players[1:] + story.players[:1]
        pack = None
        with reporting_errors(self, f"The {story.game.pack_noun} could not be kept for next time"):
            if game_id == story.game.id:
                pack = pack_to_play_again(story.game, story.pack, story.photos.data)
        group = Group(names, story.practice, story.keep_out, options, after=story.path, pack=pack)
        self.set_up(game_id, group, prepared.after(story.origin) if goes_on else None)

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

    def replay_open_story(self) -> None:
        if self.controller:
            self.watch(self.controller.story.copy())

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
            self._show(self.play or self.campaign or self.start)
            discard(replay)
            replay.destroyed.connect(replay.record.close)

    def save_elsewhere(self, *, then: Callable[[], object] = lambda: None) -> None:
        from PySide6.QtWidgets import QFileDialog

        if not self.controller:
            return
        folder = stories_folder() if stories_folder().is_dir() else Path.home()
        start = free_path(folder, self.controller.story.title)
        name, _ = QFileDialog.getSaveFileName(self, "Save the story as", str(start), f"*{SUFFIX}")
        lacking = 0
        if name:
            with reporting_errors(self, "The story was not saved there"):
                lacking = self.controller.service.save_as(Path(name.removesuffix(SUFFIX) + SUFFIX))
                self._remember()
        if lacking:
            why = "Put the story’s old folder back, then open this file, and it will fetch them."
            ask(self, f"Saved, but for {count(lacking, 'photo')}", why, {}).finished.connect(then)
        else:
            then()

    def export(self) -> None:
        from coldopen_ui.exporting.dialog import ExportDialog
        from coldopen_ui.library.recent import remembered

        if self.replay:
            ExportDialog(self.replay.record, self, elsewhere=remembered()).open()
        elif play := self.play:

            def export() -> None:
                ExportDialog(play.controller.story, self, check_first, remembered()).open()

            def check_first() -> None:
                whole = play.edit_journal()
                whole.next_loose_end()
                whole.finished.connect(self.export, Qt.ConnectionType.QueuedConnection)

            def add_and_export() -> None:
                play.composer.add()
                if not play.composer.box.text():
                    export()

            if play.composer.box.text().strip():
                choices = {"Add them, and export": add_and_export, "Leave them out": export}
                heading = "Some words are still in the box"
                ask(self, heading, "They are not in the journal yet.", choices)
            else:
                export()

    def _afterwards(self, game: Game) -> list[BarItem]:
        """What the action bar offers once a story is over."""
        from coldopen_ui.moves.bar import BarItem

        games = dict.fromkeys((game.id, *GAMES))  # the same one first
        again = tuple(BarItem(GAMES[g].title, partial(self.play_again, g)) for g in games)
        return [
            BarItem("Make the book", self.export, "To keep and send round", primary=True),
            BarItem("Play again", under="With the same group", key="1", children=again),
            BarItem("Replay", self.replay_open_story, "Watch it from the start", key="2"),
            BarItem("Back to the start", self.go_home, "The story is saved", key="3"),
        ]

    def _game_chosen(self, game_id: str, practice: bool, pack: Path | None = None) -> None:
        from coldopen_ui.screens.setup import Group

        self.set_up(game_id, Group(self.settings.now.last_players.splitlines(), practice), pack)

    def _begin(self, story: Story) -> None:
        from coldopen_ui.phones.host import was_on
        from coldopen_ui.screens.play import PlayScreen
        from coldopen_ui.story.controller import Controller

        self._drop_setup()
        self._drop_campaign()
        self.controller = controller = Controller(story)
        self.play = PlayScreen(controller, self.settings, self._afterwards(story.game))
        self.play.picture.has_a_display = lambda: bool(self.display and self.display.windows)
        self.changed.connect(self.play.picture.catch_up)
        controller.setParent(self.play)
        controller.saving_changed.connect(self.changed)
        controller.pause_changed.connect(self._paused)
        controller.settled.connect(self.changed)
        controller.journal_changed.connect(self.changed)  # its title may have
        self._show(self.play)
        self.play.lay_the_table()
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
            with reporting_errors(self, "Phones could not be switched on"):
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
        self, then: Callable[[], object], otherwise: Callable[[], None] = lambda: None
    ) -> None:
        """Close what is open, but ask first if that would lose anything."""

        def leave() -> None:
            self._close_story()
            then()

        service = self.controller.service if self.controller else None
        if self.workshop:
            self.workshop.leave(leave, otherwise)
        elif self.play and self.play.voice.status.reading:
            self._ask_to_stop_reading(self.play.voice.stop_reading, then, otherwise)
        elif not service or is_safe_to_close(service):
            leave()
        else:
            self._ask_before_closing(service, leave, otherwise)

    def _ask_to_stop_reading(
        self, stop: Callable[[], None], then: Callable[[], object], stay: Callable[[], None]
    ) -> None:
        def stop_and_leave() -> None:
            stop()
            self._leaving(then, stay)

        heading, why = "A recording is still being written down", "The rest of it will be left out."
        ask(self, heading, why, {"Stop it and leave": stop_and_leave}).rejected.connect(stay)

    def _ask_before_closing(
        self, service: StoryService, leave: Callable[[], None], stay: Callable[[], None]
    ) -> None:
        def save_and_leave() -> None:
            self.save_elsewhere(then=lambda: (leave if is_safe_to_close(service) else stay)())

        if service.is_saved:
            heading, why = "Leave, and lose those words?", "What is typed could not be saved."
        else:
            heading = "This story is no longer saved"
            why = (
                f"{service.story.path.name} has gone, or another program has changed it. "
                "Save the story somewhere else to be sure of keeping all that you have played."
            )
        choices = {"Save it somewhere else…": save_and_leave, "Leave anyway": leave}
        ask(self, heading, why, choices).rejected.connect(stay)

    def _close_story(self) -> None:
        self.leave_replay()
        self._drop_setup()
        if workshop := self.workshop:
            self.workshop = None
            discard(workshop)
        if self.play and self.controller:
            play, controller, self.play, self.controller = self.play, self.controller, None, None
            self._close_dialogs()
            self._attach(None)
            play.stop()
            discard(play)
            controller.close()
            QPixmapCache.clear()  # the next story has its own art

    def _drop_campaign(self) -> None:
        if self.campaign:
            discard(self.campaign)
            self.campaign = None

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
        if screen is self.start:
            self._drop_campaign()
        if screen is self.start and self.isVisible():
            self.start.story_list.refresh()
        if self.screens.indexOf(screen) < 0:
            self.screens.addWidget(screen)
        self.screens.setCurrentWidget(screen)
        form = self.play.dispatcher.form if self.play and screen is self.play else None
        (form or screen).setFocus()
        self.changed.emit()


def is_safe_to_close(service: StoryService) -> bool:
    """The file is looked at afresh: another program may have swapped it since the last write."""
    return service.flush() and service.is_saved
