"""The control window: the workspace, with its menus, its warning and its place on the desktop."""

from pathlib import Path

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from coldopen_ui.shell.commands import Commands
from coldopen_ui.shell.leaving import is_safe_to_close
from coldopen_ui.shell.workspace import Workspace
from coldopen_ui.system.geometry import restore_geometry, saved_geometry
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.basic import Button, column, frame, label, row
from coldopen_ui.widgets.gestures import guard


class MainWindow(Workspace):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.setAcceptDrops(True)
        guard(self)
        self.warning, self._warned = frame("warning"), label(look="strong")
        elsewhere = Button("Save it somewhere else…", self.save_elsewhere)
        row(self._warned, elsewhere, margin=8, on=self.warning).setStretch(0, 1)
        self.commands = Commands(self)
        strips = self.commands.top_bar, self.warning, self.commands.voice.strip_place
        column(*strips, self.screens, gap=0, on=self).setStretch(len(strips), 1)
        self.changed.connect(self._show_save_problem)
        settings.changed.connect(self._restyle)
        self.setMinimumSize(900, 560)
        if not restore_geometry(self, settings.now.window_place):
            room = self.screen().availableSize()
            self.resize(min(1600, room.width() - 16), min(920, room.height() - 40))
        self._show(self.start)

    def _show_save_problem(self) -> None:
        problem = self.controller.save_problem if self.controller else ""
        self._warned.setText(f"{problem} The story so far is still whole in this window.")
        self.warning.setVisible(bool(problem))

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
        if self.play and not is_safe_to_close(self.play.controller.service):
            event.ignore()
            self._leaving(self.close)
            return
        self._close_story()
        self.settings.set(window_place=saved_geometry(self))
        if self.display:
            self.display.shut()
        if self._phones:
            self._phones.stop()
