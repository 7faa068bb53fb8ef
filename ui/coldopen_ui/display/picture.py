"""The table display as an image, with no screen."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt, qInstallMessageHandler
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication

from coldopen.errors import InvalidInput
from coldopen.storage.folders import check_output, write_output
from coldopen.story.record import Record
from coldopen_ui.display.shots import still_of
from coldopen_ui.system.settings import SettingValues
from coldopen_ui.table.view import TableView
from coldopen_ui.widgets import theme


def without_a_screen() -> None:
    """Start Qt for drawing alone, unless it is running."""
    if not QApplication.instance():
        for name in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_QPA_PLATFORMTHEME"):
            os.environ.pop(name, None)
        # Qt remarks on the locale as it starts, and a command's output should be its own.
        before = qInstallMessageHandler(lambda *_: None)
        # Windows always has a desktop, and there the offscreen platform finds none of its fonts.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        QApplication(["coldopen", "-platform", platform])
        qInstallMessageHandler(before)
    theme.load_fonts()


def picture(record: Record, step: int | None, size: tuple[int, int]) -> QImage:
    without_a_screen()
    view = TableView(SettingValues(), display=True)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setFixedSize(*size)
    view.show()
    view.present(still_of(record, step))
    image = view.grab().toImage()
    view.close()
    view.deleteLater()
    return image


def save_picture(story: Path, out: Path, step: int | None, size: tuple[int, int]) -> None:
    if out.suffix.lower() != ".png":
        raise InvalidInput(f"{out.name}: a picture’s name must end in .png.")
    check_output(out)
    with Record.read(story, isolating=True) as record:
        image = picture(record, step, size)
    encoded = QBuffer()
    QImageWriter(encoded, b"png").write(image)
    write_output(out, bytes(encoded.data().data()))
