"""What a photo is to become. It is read on a thread of its own, while the choices are made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, QStandardPaths, Qt, Signal
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QFileDialog, QWidget

from coldopen.errors import ColdOpenError
from coldopen.pictures import SUFFIXES, Picture, Use
from coldopen.service.pictures import Purpose
from coldopen.words import EVERYONE, Audience, isolated
from coldopen_ui.system import application
from coldopen_ui.widgets.basic import STRETCH, Button, column, drop_down, label, row, say
from coldopen_ui.widgets.dialogs import Dialog, showing_errors
from coldopen_ui.widgets.pictures import image_of
from coldopen_ui.widgets.textbox import LineBox
from coldopen_ui.widgets.theme import compact

if TYPE_CHECKING:
    from coldopen.pictures.photos import Photo
    from coldopen.service import StoryService

Source = Path | bytes | QImage
_HANDOUT = Purpose("", "handout", "A handout in the journal")
_thread = ThreadPoolExecutor(1, "photo")


class _Post(QObject):
    """It belongs to the application, since a dialog may close before its photo has been read."""

    done = Signal()


@cache
def _post() -> _Post:
    return _Post(application())


def _read(source: Source) -> Photo:
    from coldopen.pictures import photos

    if not isinstance(source, QImage):
        return photos.read(source)
    image = source.convertToFormat(QImage.Format.Format_RGBA8888)
    profile = bytes(source.colorSpace().iccProfile().data())
    return photos.from_pixels(bytes(image.constBits()), image.width(), image.height(), profile)


def _get_ready(made: Future[Picture]) -> None:
    """For the display, while it is being saved."""
    from coldopen.pictures import photos

    photos.pixels(made.result())


class PhotoDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        source: Source,
        purposes: Sequence[Purpose],
        keep: Callable[[PhotoDialog, Picture], object],
        players: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, "Add a picture")
        self._purposes, self._keep, self._asked = purposes, keep, False
        self._photo = _thread.submit(_read, source)
        self._made: Future[Picture] = Future()
        self.preview, self.problem = label("Developing it…", "muted"), label(look="gold")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(QSize(480, 180 if compact() else 300))
        self.use, self.audience = drop_down("Use it as"), drop_down("Who sees it")
        self.use.addItems([purpose.label for purpose in purposes])
        self.audience.addItems(
            ["Everyone sees it", *(f"Only {isolated(n)}, by phone or peek" for n in players)]
        )
        self.caption = LineBox("Caption", "A caption, if you like")
        self.tinted = QCheckBox("Tint it to match the film")
        self.tinted.setChecked(True)
        self.add = Button("Add it", self._add, "primary")
        choices = self.use, self.caption, self.audience, self.tinted
        foot = row(STRETCH, Button("Cancel", self.reject), self.add)
        shown = row(STRETCH, self.preview, STRETCH)
        column(shown, self.problem, *choices, STRETCH, foot, margin=20, on=self)
        self.use.setVisible(len(purposes) > 1)
        self.problem.hide()
        self.add.setDefault(True)
        self.caption.returnPressed.connect(self._add)
        self.use.currentIndexChanged.connect(self._develop)
        self.tinted.toggled.connect(self._develop)
        _post().done.connect(self._developed, Qt.ConnectionType.QueuedConnection)
        self._develop()
        (self.caption if self.purpose.use == "handout" else self.add).setFocus()

    @property
    def purpose(self) -> Purpose:
        return self._purposes[self.use.currentIndex()]

    def _develop(self) -> None:
        photo, use, tinted = self._photo, self.purpose.use, self.tinted.isChecked()
        for part in (self.caption, self.audience):
            part.setVisible(use == "handout")
        self.tinted.setVisible(use != "handout")

        def tell(_: object) -> None:
            with suppress(RuntimeError):  # the app has quit
                _post().done.emit()

        self._made.cancel()
        self._made = _thread.submit(lambda: photo.result().made(use, tinted))
        self._made.add_done_callback(tell)
        _thread.submit(_get_ready, self._made)

    def _developed(self) -> None:
        if not (self._made.done() and self.isVisible()):
            return
        try:
            picture = self._made.result()
        except ColdOpenError as error:
            self.preview.clear()
            say(self.problem, str(error))
            self.add.setEnabled(False)
            return
        asked, self._asked = self._asked, False
        if asked:
            with showing_errors(self.problem):
                self._keep(self, picture)
                self.accept()
                return
        image = image_of(picture, self.preview.size() * self.devicePixelRatioF())
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _add(self) -> None:
        """A press before the picture is ready counts once it is."""
        self._asked = True
        self._developed()


def add_photo(
    parent: QWidget,
    service: StoryService,
    sources: Sequence[Source],
    owner: int | None,
    tell: Callable[[str], None],
) -> None:
    """Each in its turn, to the open story. With no `sources` it asks for a file.

    `owner` is behind the curtain, so it is theirs alone unless they say otherwise.
    """

    def keep(dialog: PhotoDialog, picture: Picture) -> None:
        if dialog.purpose.figure:
            service.pictures.give(dialog.purpose.figure, picture)
            tell(f"{dialog.purpose.label} is now in who’s who.")
        else:
            seat = dialog.audience.currentIndex() - 1
            audience: Audience = EVERYONE if seat < 0 else (seat,)
            service.pictures.add_handout(None, picture, dialog.caption.text(), audience)

    if sources := sources or _choose(parent):
        purposes = [_HANDOUT, *service.pictures.purposes()]
        dialog = PhotoDialog(parent, sources[0], purposes, keep, service.story.players)
        dialog.audience.setCurrentIndex(0 if owner is None else owner + 1)
        if rest := sources[1:]:
            dialog.accepted.connect(lambda: add_photo(parent, service, rest, owner, tell))
        dialog.open()


def ask_for_photo(
    parent: QWidget, use: Use, then: Callable[[Picture], object], sources: Sequence[Source] = ()
) -> None:
    """For one card of a board. With no `sources` it asks for a file."""
    for source in (sources or _choose(parent))[:1]:
        PhotoDialog(parent, source, [Purpose("", use, "")], lambda _, made: then(made)).open()


def _choose(parent: QWidget) -> list[Path]:
    kinds = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation)
    start = application().property("pictures") or usual
    name, _ = QFileDialog.getOpenFileName(parent, "Add a picture", start, f"Pictures ({kinds})")
    application().setProperty("pictures", str(Path(name).parent) if name else start)
    return [Path(name)] if name else []
