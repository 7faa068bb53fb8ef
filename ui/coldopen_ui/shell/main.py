"""Start the app."""

import gc
import linecache
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen.games import GAMES
from coldopen_ui.shell.crashes import CrashGuard
from coldopen_ui.shell.incoming_files import DoubleClickedStories
from coldopen_ui.shell.sounds import Sounds
from coldopen_ui.shell.window import MainWindow
from coldopen_ui.system.garbage import collect_on_a_timer
from coldopen_ui.system.input_method import reaching_fcitx
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme
from coldopen_ui.widgets.dialogs import tell

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_AFTER_THE_FIRST_PAINT, _BETWEEN_STEPS = 300, 10  # milliseconds
# One at a turn of the event loop, so that a click is never kept waiting for them all.
_MODEL = "pydantic.fields", "pydantic.main", "coldopen.engine.rules", "coldopen.story.story"
_SETUP = "coldopen_ui.screens.setup", *(f"coldopen.games.{g.package}.rules" for g in GAMES.values())
_TABLE = "coldopen_ui.story.controller", "coldopen_ui.screens.play", "coldopen_ui.phones.host"
WARM_UP = *_MODEL, *_SETUP, *_TABLE


class _MacApplication(QApplication):
    """The Finder hands over a double-clicked story as an event, not as an argument."""

    file_opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def run(story: Path | None, phones: str | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREEN_VARIABLES)):
        raise ColdOpenError(
            "There is no screen to open on. See coldopen --help for what needs none."
        )
    with reaching_fcitx():
        kind = _MacApplication if sys.platform == "darwin" else QApplication
        app = kind(["coldopen", "-style", theme.STYLE])
    if story and not phones:
        from coldopen_ui.system.instances import hand_over

        if hand_over(story):
            return 0
    collect_on_a_timer(app)
    app.setApplicationName("Cold Open")
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
    app.setDesktopFileName("coldopen")
    app.setWindowIcon(QIcon(str(coldopen_resources.FOLDER / "art" / "icon.png")))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every move is already on the disk
    settings = Settings()
    theme.set_font_and_palette(settings.now.text_size)
    window = MainWindow(settings)
    theme.set_style_sheet()  # last, since Qt restyles a widget each time that it gets a new parent
    CrashGuard(window)
    app.aboutToQuit.connect(Sounds(window).close)
    double_clicks = DoubleClickedStories(window)
    app.aboutToQuit.connect(double_clicks.close)
    if isinstance(app, _MacApplication):
        app.file_opened.connect(double_clicks.take)
    if phones:
        window.phones().start(phones)
    window.show()
    if settings.problem:
        tell(window, "Some settings have gone back to the usual ones", settings.problem)
    if story:
        QTimer.singleShot(0, window, lambda: _resume(window, story))
    else:
        _warm_up(window)
    if phones:
        QTimer.singleShot(0, window, window.phones().show_dialog)
    return app.exec()


def _import(module: str) -> None:
    import_module(module)
    linecache.clearcache()  # PySide reads the source of every import, and leaves it here
    gc.freeze()  # or a full collection walks every module, and holds up a click for 25 ms


def _resume(window: MainWindow, story: Path) -> None:
    for module in (*_MODEL, *_TABLE):
        _import(module)
    window.open_story(story)


def _warm_up(window: QObject) -> None:
    """While the group reads the start screen, import what its first click will need."""

    def step(module: str, *rest: str) -> None:
        _import(module)
        if rest:
            QTimer.singleShot(_BETWEEN_STEPS, window, lambda: step(*rest))

    QTimer.singleShot(_AFTER_THE_FIRST_PAINT, window, lambda: step(*WARM_UP))
