"""The table display as an image, with no screen."""

import os
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from coldopen.errors import InvalidInput, SaveFailed
from coldopen.storage.whole import whole_file
from coldopen.story.record import Record
from coldopen_ui import theme
from coldopen_ui.settings import Choices
from coldopen_ui.table.frame import Table, caption_of
from coldopen_ui.table.view import TableView


def without_a_screen() -> None:
    """Start Qt for drawing alone, unless it is running."""
    if not QApplication.instance():
        for name in ("QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS", "QT_QPA_PLATFORMTHEME"):
            os.environ.pop(name, None)
        QApplication(["coldopen", "-platform", "offscreen"])
    theme.load_fonts()


def picture(record: Record, step: int | None, size: tuple[int, int]) -> QImage:
    table = Table(record.game, record.view(None, step), caption=caption_of(record, step))
    without_a_screen()
    view = TableView(Choices(), display=True)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setFixedSize(*size)
    view.show()
    view.present(table)
    image = view.grab().toImage()
    view.close()
    view.deleteLater()
    return image


def save_picture(story: Path, out: Path, step: int | None, size: tuple[int, int]) -> None:
    if out.suffix.lower() != ".png":
        raise InvalidInput(f"{out.name}: a picture’s name must end in .png.")
    with Record.read(story) as record:
        if out.exists() and out.samefile(story):
            raise InvalidInput(f"{out.name} is the story itself. Choose another name.")
        image = picture(record, step, size)
    with whole_file(out) as scratch:
        if not image.save(str(scratch), "PNG"):  # type: ignore[call-overload]
            raise SaveFailed(f"{out} was not written: its folder is missing, read-only or full.")
