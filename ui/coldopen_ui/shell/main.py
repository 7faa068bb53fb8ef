"""Start the app."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import coldopen_resources
from coldopen.errors import ColdOpenError
from coldopen_ui.shell.crashes import CrashGuard
from coldopen_ui.shell.double_clicks import DoubleClicks
from coldopen_ui.shell.sounds import Sounds
from coldopen_ui.shell.warm_up import warm_up
from coldopen_ui.shell.window import MainWindow
from coldopen_ui.system.input_method import reaching_fcitx
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets import theme

_SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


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
    double_clicks = DoubleClicks(window)
    app.aboutToQuit.connect(double_clicks.close)
    if isinstance(app, _MacApplication):
        app.file_opened.connect(double_clicks.take)
    if phones:
        window.phones().start(phones)
    window.show()
    warm_up(window)
    if story:
        QTimer.singleShot(0, window, lambda: window.open_story(story))
    if phones:
        QTimer.singleShot(0, window, window.phones().show_dialog)
    return app.exec()
