"""The menus and the top bar. What a command needs is imported when it is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from coldopen.games import GAMES
from coldopen.storage.folders import stories_folder
from coldopen.storage.schema import SUFFIX
from coldopen.version import VERSION
from coldopen.words import isolated
from coldopen_ui.shell.top_bar import TopBar
from coldopen_ui.shell.voice_commands import VoiceCommands
from coldopen_ui.shell.workspace import Workspace
from coldopen_ui.table.look import Look
from coldopen_ui.widgets.basic import literal
from coldopen_ui.widgets.dialogs import EVERYWHERE, reporting_errors, tell
from coldopen_ui.widgets.shortcuts import Shortcut

if TYPE_CHECKING:
    from coldopen_ui.screens.play import PlayScreen
    from coldopen_ui.widgets.photo_dialog import Source

Standard = QKeySequence.StandardKey


class Commands(QObject):
    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._in_play: list[QAction] = []
        self._ordinary: list[QAction] = []
        self.menus, self.room = QMenuBar(), QMenu(window)
        self._story_menu(self.menus.addMenu("&Story"))
        self._table_menu(self.menus.addMenu("&Table"))
        self._room_menu(self.room)
        self._help_menu(self.menus.addMenu("&Help"))
        for action in (self.pause, self.mute, self.blank, self.display):
            action.setProperty(EVERYWHERE, True)
        self.pause.setIconText(f"Pause ({Shortcut.PAUSE.hint})")
        self.top_bar = TopBar(self.menus, self.undo, self.room, self.pause)
        self._phones_status = ""
        window.changed.connect(self._refresh)
        window.settings.changed.connect(self._show_the_room)
        window.phones_status_changed.connect(self._show_phones)
        self._show_the_room()

    def _show_the_room(self) -> None:
        """Its menu is shut, so what is switched on is said beside it."""
        muted = self._window.settings.now.muted
        self.mute.setChecked(muted)
        self.top_bar.show_room(self._display_status(), self._phones_status, "Muted" * muted)

    def _show_phones(self, status: str) -> None:
        self._phones_status = "" if status == "Phones" else status
        self._show_the_room()

    def _add(
        self, menu: QMenu, words: str, job: Callable[[], object], *keys: str | Standard
    ) -> QAction:
        action = menu.addAction(words)
        bindings = [
            [QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys
        ]
        action.setShortcuts(list({s.toString(): s for each in bindings for s in each}.values()))
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: job())
        self._window.addAction(action)
        return action

    def _add_in_play(
        self, menu: QMenu, words: str, job: Callable[[PlayScreen], object], *keys: str | Standard
    ) -> QAction:
        window = self._window
        self._in_play.append(
            self._add(menu, words, lambda: window.play and job(window.play), *keys)
        )
        return self._in_play[-1]

    def _story_menu(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "New story or library", window.go_home, Standard.New)
        self._add(menu, "Open…", self._open, Standard.Open)
        self._add_in_play(menu, "Save somewhere else…", lambda _: window.save_elsewhere())
        menu.addSeparator()
        self._add_in_play(menu, "Give it a title", lambda play: play.title.ask())
        self._add_in_play(menu, "Who’s who…", lambda play: play.show_whos_who())
        self._add_in_play(
            menu, "The manuscript: find and edit…", lambda play: play.edit_journal(), Standard.Find
        )
        self._add_in_play(
            menu, "Go to the last passage", lambda play: play.enter_the_journal(), "Ctrl+R"
        )
        self._add_in_play(menu, "Add a picture…", lambda _: self.add_pictures())
        self.export = self._add(menu, "Make the book…", window.export, "Ctrl+E")
        self.replay = self._add_in_play(menu, "Replay", lambda _: window.replay_open_story())
        menu.addSeparator()
        settings = self._add(menu, "Settings…", self._settings, Standard.Preferences, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        leave = self._add(menu, "Quit", window.close, Standard.Quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _table_menu(self, menu: QMenu) -> None:
        self.undo = self._add_in_play(menu, "Undo", self._undo, Standard.Undo)
        self.redo = self._add_in_play(menu, "Redo", self._redo, Standard.Redo, "Ctrl+Shift+Z")
        self.rewind = self._add_in_play(menu, "Rewind…", self._rewind)
        self._add_in_play(menu, "Previously…", self._recap, "Ctrl+Shift+R")
        menu.addSeparator()
        self._add_in_play(menu, "Next speaker", lambda p: p.composer.next_speaker(), "Ctrl+L")
        self._add_in_play(
            menu, "Offer an idea", lambda play: play.composer.offer_idea(), *Shortcut.IDEA.keys
        )
        menu.addSeparator()
        self.table, self.overrides = menu, menu.addMenu("Overrule the app")
        menu.aboutToShow.connect(self._list_moves)
        menu.addSeparator()
        self.pause = self._add(menu, "Pause", self._pause, *Shortcut.PAUSE.keys)

    def _room_menu(self, menu: QMenu) -> None:
        projector = self._window.projector
        self.display = self._add(
            menu,
            "Table display",
            lambda: projector().switch(not projector().on),
            *Shortcut.DISPLAY.keys,
        )
        self.blank = self._add(
            menu,
            "Blank it",
            lambda: projector().set_blank(self.blank.isChecked()),
            *Shortcut.BLANK.keys,
        )
        self._screens_menu(menu.addMenu("Screens"))
        menu.addSeparator()
        self.phones = self._add(
            menu, "Phones and televisions…", lambda: self._window.phones().show_dialog()
        )
        menu.addSeparator()
        self.voice = VoiceCommands(self._window, menu)
        menu.addSeparator()
        self.mute = self._add(menu, "Mute", self._mute, *Shortcut.MUTE.keys)
        for action in (self.display, self.blank, self.mute):
            action.setCheckable(True)

    def _screens_menu(self, menu: QMenu) -> None:
        projector, settings = self._window.projector, self._window.settings
        self.screens = menu.addMenu("Put the display on")
        self.screens.aboutToShow.connect(self._list_screens)
        self.swap = self._add(menu, "Swap screens", lambda: projector().swap())
        self._add(menu, "Identify screens", lambda: projector().identify())
        self.forget = self._add(
            menu, "Forget which screen is the room’s", lambda: settings.set(room_screen="")
        )
        full = Standard.FullScreen, "Ctrl+Shift+F"
        self._add(menu, "Full screen for this window", self._full_screen, *full)

    def _help_menu(self, menu: QMenu) -> None:
        self.rules = self._add(menu, "Rules", self._rules, *Shortcut.RULES.keys)
        self._add(menu, "Poker hands", self._crib, *Shortcut.POKER_HANDS.keys)
        self._add(menu, "Keys", self._keys, "Ctrl+K")
        self.desktop = self._add(menu, "", self._toggle_desktop_entry)
        menu.aboutToShow.connect(self._label_desktop_entry)
        self._add(menu, "About Cold Open", self._about).setMenuRole(QAction.MenuRole.AboutRole)

    def _display_status(self) -> str:
        display = self._window.display
        if not (display and (display.on or display.unseen)):
            return ""
        if self.blank.isChecked():
            return f"Display: blank ({Shortcut.BLANK.hint})"
        if not display.on:
            return "Display: television"
        return "Display: on" if display.window else "Display: unplugged"

    def _refresh(self) -> None:
        window, controller = self._window, self._window.controller
        record = window.replay.record if window.replay else controller.story if controller else None
        playing = bool(controller and not controller.paused and not window.replay)
        for action in (*self._in_play, self.overrides.menuAction()):
            action.setEnabled(playing)
        self.pause.setEnabled(bool(controller))
        self.export.setEnabled(bool(record))
        self.rules.setEnabled(bool(record or window.setup))
        self.display.setChecked(bool(window.display and window.display.on))
        self.forget.setEnabled(
            bool(window.settings.now.room_screen) and not self.display.isChecked()
        )
        self._show_the_room()
        window.setWindowTitle(f"{isolated(record.title)} · Cold Open" if record else "Cold Open")
        saved = "" if not controller else "Not saved" if controller.save_problem else "✓ Saved"
        self.top_bar.show_story(record.title if record else "", saved)
        if controller and playing:
            story = controller.story
            self.undo.setEnabled(story.step > 0)
            self.rewind.setEnabled(story.step > 0)
            self.redo.setEnabled(controller.service.can_redo)
            self.undo.setToolTip(f"Undo “{isolated(controller.service.last_step.label)}”")

    def add_pictures(self, sources: Sequence[Source] = ()) -> None:
        window = self._window
        if not window.play or window.replay:
            how = "Drop it here during play. In the workshop, click the picture that it replaces."
            tell(window, "A picture needs a story", how)
            return
        from coldopen_ui.widgets.photo_dialog import add_photo

        play = window.play
        add_photo(
            window, play.controller.service, sources, play.dispatcher.curtain.seat, play.notice.say
        )

    def _recap(self, play: PlayScreen) -> None:
        play.controller.show_recap(not play.controller.recapping)

    def _list_moves(self) -> None:
        """The moves that are not on the bar. One that is blocked says why when it is chosen."""
        self.overrides.clear()
        for action in self._ordinary:
            self.table.removeAction(action)
            action.deleteLater()
        self._ordinary = []
        if not (play := self._window.play) or not self._in_play[0].isEnabled():
            return
        for who, offer in play.controller.offers():
            if offer.place == "menu":
                self._ordinary.append(action := QAction(self.table))
                self.table.insertAction(self.overrides.menuAction(), action)
            elif offer.kind == "override":
                action = self.overrides.addAction("")
            else:
                continue
            action.setText(literal(offer.label) + "…")
            action.setData([who, offer.id])
            action.triggered.connect(lambda _=False, w=who, o=offer: play.dispatcher.choose(w, o))
        self.overrides.menuAction().setEnabled(not self.overrides.isEmpty())

    def _list_screens(self) -> None:
        from coldopen_ui.display.projector import screen_name

        self.screens.clear()
        for screen in QGuiApplication.screens():
            action = self.screens.addAction(literal(screen_name(screen)))
            action.triggered.connect(lambda _=False, s=screen: self._window.projector().choose(s))

    def _open(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        start = str(stories_folder())
        name, _ = QFileDialog.getOpenFileName(self._window, "Open a story", start, f"*{SUFFIX}")
        if name:
            self._window.open_story(Path(name))

    def _undo(self, play: PlayScreen) -> None:
        if not play.controller.admits():
            return
        if play.controller.story.undo_blocked:
            self._rewind(play)
            return
        with reporting_errors(play, "Nothing was undone"):
            label = play.controller.service.last_step.label
            play.controller.service.undo(play.controller.press())
            play.notice.say(f"Undone: {isolated(label)}")  # it may be older than the last words

    def _redo(self, play: PlayScreen) -> None:
        with reporting_errors(play, "Nothing was redone"):
            play.controller.service.redo(play.controller.press())

    def _rewind(self, play: PlayScreen) -> None:
        from coldopen_ui.screens.pause import RewindDialog

        RewindDialog(play, play.controller).open()

    def _mute(self) -> None:
        self._window.settings.set(muted=not self._window.settings.now.muted)

    def _pause(self) -> None:
        if self._window.controller:
            self._window.controller.service.pause()

    def _full_screen(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _settings(self) -> None:
        from coldopen_ui.screens.preferences import Preferences

        window, controller = self._window, self._window.controller
        sign = controller.service.microphone if controller else None
        Preferences(window, window.settings, sign).open()

    def _rules(self) -> None:
        from coldopen_ui.screens.help import RuleHelp

        window = self._window
        if window.replay:
            RuleHelp(window, window.replay.record.game).open()
        elif window.controller:
            RuleHelp(window, window.controller.story.game, window.controller.view.topic).open()
        elif window.setup:
            RuleHelp(window, window.setup.game).open()

    def _crib(self) -> None:
        from coldopen_ui.screens.help import Crib

        Crib(self._window, Look.of(self._window.settings.now)).open()

    def _keys(self) -> None:
        from coldopen_ui.screens.help import KeySheet

        KeySheet(self._window).open()

    def _label_desktop_entry(self) -> None:
        from coldopen_ui.system import desktop

        self.desktop.setVisible(desktop.available())
        verb = "Remove from" if desktop.installed() else "Add to"
        self.desktop.setText(f"{verb} the {desktop.MENU}")

    def _toggle_desktop_entry(self) -> None:
        from coldopen_ui.system import desktop

        with reporting_errors(self._window, f"The {desktop.MENU} was not changed"):
            if desktop.installed():
                desktop.remove()
                tell(self._window, "Removed", "Your stories and settings are where they were.")
            else:
                desktop.install()
                tell(self._window, "Added", "A double-click on a story now opens it here, too.")

    def _about(self) -> None:
        credits = "\n".join(game.credit for game in GAMES.values())
        about = f"An unofficial companion to three spy story games.\n\n{credits}"
        tell(self._window, f"Cold Open {VERSION}", f"{about}\n\nIt uses Qt, under the LGPL.")
