"""The control window: the workspace, with its menus, its warning and its place on the desktop."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import QWidget

from coldopen.words import isolated
from coldopen_ui.shell.commands import Commands
from coldopen_ui.shell.incoming_files import FileDrops, is_pack
from coldopen_ui.shell.workspace import Workspace, is_safe_to_close
from coldopen_ui.system.geometry import restore_geometry, room_for, saved_geometry
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, column, frame, grow, label, row
from coldopen_ui.widgets.dialogs import reporting_errors, tell
from coldopen_ui.widgets.gestures import guard

if TYPE_CHECKING:
    from coldopen_ui.display.awake import StayAwake


class MainWindow(Workspace):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        drops = FileDrops(self)
        drops.dropped.connect(self._take_file)
        guard(self)
        self.warning, self._warned = frame("warning"), label(look="strong")
        elsewhere = Button("Save it somewhere else…", self.save_elsewhere)
        row(grow(self._warned), elsewhere, margin=8, on=self.warning)
        self.commands = Commands(self)
        drops.pictures.connect(self.commands.add_pictures)
        drops.recordings.connect(self.commands.voice.read)
        strips = self.commands.top_bar, self.warning, self.commands.voice.strip_place
        self.setCentralWidget(inside := QWidget())
        column(*strips, grow(self.screens), gap=0, on=inside)
        self.changed.connect(self._show_save_problem)
        settings.changed.connect(self._restyle)
        self.awake: StayAwake | None = None
        self.phones_status_changed.connect(self._stay_awake)
        self.commands.voice.listening_changed.connect(self._stay_awake)
        room = room_for(self)
        self.setMinimumSize(QSize(900, 560).boundedTo(room))
        if not restore_geometry(self, settings.now.window_place):
            self.resize(size := QSize(1600, 920).boundedTo(room))
            # Wayland does not say how much of the screen its panels take.
            if size.height() == room.height() and QGuiApplication.platformName() == "wayland":
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._show(self.start)

    def _show_save_problem(self) -> None:
        problem = self.controller.save_problem if self.controller else ""
        self._warned.setText(f"{problem} The story so far is still whole in this window.")
        self.warning.setVisible(bool(problem))

    def _stay_awake(self) -> None:
        """With phones on, or while it listens, a table can play without touching the laptop."""
        needed = (self._phones and self._phones.room) or self.commands.voice.listening
        if needed and not self.awake:
            from coldopen_ui.display.awake import StayAwake

            self.awake = StayAwake()
        elif self.awake and not needed:
            self.awake.release()
            self.awake = None

    def _restyle(self) -> None:
        theme.apply(self.settings.now.text_size)
        self.changed.emit()

    def _take_file(self, path: Path) -> None:
        if not is_pack(path):
            self.open_story(path)
            return
        from coldopen.packs.shelf import shelve

        with reporting_errors(self, "That file cannot be used"):
            added = shelve(path)
            if self.setup and self.setup.pack and self.setup.game == added.game:
                self.setup.pack.use(added.path)
                return
            if self.workshop:
                self.workshop.refresh()
            where = f"You will find it at the setup of {added.game.title}, and in the workshop."
            tell(self, f"“{isolated(added.pack.title)}” is on the list", where)

    def closeEvent(self, event: QCloseEvent) -> None:
        editor = self.workshop.editor if self.workshop else None
        unsaved = editor and not editor.save()
        reading = self.play and self.play.voice.status.reading
        if unsaved or reading or (self.play and not is_safe_to_close(self.play.controller.service)):
            event.ignore()
            self._leaving(self.close)
            return
        self._close_story()
        if self.display:
            self.display.shut()  # which gives back any room that this window made for it
        self.settings.set(window_place=saved_geometry(self))
        if self._phones:
            self._phones.stop()
        if self.awake:
            self.awake.release()
