"""Choosing a speech model, and fetching it once its size has been agreed to."""

import threading
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from coldopen.errors import ColdOpenError
from coldopen.speech import models
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    announce,
    column,
    drop_down,
    label,
    named,
    row,
    say,
)
from coldopen_ui.widgets.theme import scaled

_MEGABYTE = 10**6


def _size(count: int) -> str:
    return f"{count / _MEGABYTE:,.0f} MB"


def _first_choice() -> str:
    """The default, unless it is absent and another's download has been begun."""
    begun = (model.name for model in models.MODELS.values() if model.arrived_bytes())
    return models.DEFAULT if models.installed(models.DEFAULT) else next(begun, models.DEFAULT)


class _Installation(threading.Thread):
    """It touches no widget, so it may outlast the dialog that started it."""

    def __init__(self, choice: str) -> None:
        super().__init__(daemon=True)
        self.choice, self.cancel = choice, threading.Event()
        self.progress = 0, 0, False
        self.problem = "The model was not installed."
        self.start()

    def run(self) -> None:
        try:
            models.install(self.choice, self._note, self.cancel)
            self.problem = ""
        except ColdOpenError as error:
            self.problem = str(error)

    def _note(self, done: int, total: int, waiting: bool) -> None:
        self.progress = done, total, waiting


class ModelPicker(QWidget):
    """A choice becomes the setting only once it is installed."""

    changed = Signal()
    installed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._installation: _Installation | None = None
        self.box = drop_down("Speech model")
        self.box.setMinimumWidth(scaled(280))
        for model in models.MODELS.values():
            self.box.addItem(f"{model.title} · {_size(model.download_bytes)}", model.name)
        self.about, self.problem = label(look="small"), label(look="problem")
        self.waiting = label("Waiting for the network. It will go on by itself.", "small")
        self.bar, self.cancel = named(QProgressBar(), "Download"), Button("Stop", self._cancel)
        self._own = QWidget()
        file = Button("A file…", self._choose_file)
        folder = Button("A folder…", self._choose_folder)
        row(label("No network? Use:", "small", wrap=False), file, folder, STRETCH, on=self._own)
        head = row(label("Speech model"), self.box)
        head.setStretch(0, 1)
        progress = row(self.bar, self.cancel)
        column(head, self.about, progress, self.waiting, self.problem, self._own, gap=4, on=self)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._look_in)
        self._select(settings.now.speech_model or _first_choice())
        self._show()
        self.box.currentIndexChanged.connect(self._chosen)

    @property
    def busy(self) -> bool:
        return self._installation is not None

    @property
    def ready(self) -> bool:
        return models.installed(self.box.currentData()) is not None

    @property
    def download(self) -> str:
        """The size of what is still to come, if the choice has to be downloaded."""
        model = models.MODELS.get(self.box.currentData())
        if not model or self.ready:
            return ""
        return _size(max(_MEGABYTE, model.download_bytes - model.arrived_bytes()))

    def install(self) -> None:
        """`installed` follows, at once if there is nothing to do."""
        choice = self.box.currentData()
        if self.ready:
            self._settings.set(speech_model=choice)
            self._show()
            self.installed.emit()
        elif not self.busy:
            self._installation = _Installation(choice)
            self._timer.start()
            self._show()

    def use(self, path: str) -> None:
        """A model of the user's own."""
        self._select(path)
        self.install()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # which is the window being minimised
            self._cancel()

    def _select(self, choice: str) -> None:
        if self.box.findData(choice) < 0:
            self.box.addItem(Path(choice).name[:30], choice)
        self.box.setCurrentIndex(self.box.findData(choice))

    def _chosen(self) -> None:
        if self.ready:
            self._settings.set(speech_model=self.box.currentData())
        self._show()

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a Whisper model")[0]:
            self.use(name)

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Choose a Whisper model’s folder"):
            self.use(name)

    def _cancel(self) -> None:
        if self._installation:
            self._installation.cancel.set()

    def _look_in(self) -> None:
        installation = self._installation
        assert installation
        done, total, waiting = installation.progress
        converting = done >= total
        self.bar.setRange(0, 0 if converting else total // _MEGABYTE)
        self.bar.setValue(done // _MEGABYTE)
        self.bar.setFormat(f"{done // _MEGABYTE:,} of {_size(total)}")
        if waiting == self.waiting.isHidden():
            self.waiting.setVisible(waiting)
            if waiting:
                announce(self, self.waiting.text())
        if not installation.is_alive():
            self._timer.stop()
            self._installation = None
            self._show(installation.problem)
            if not installation.problem and not installation.cancel.is_set():
                self.install()

    def _show(self, problem: str = "") -> None:
        choice, model = self.box.currentData(), models.MODELS.get(self.box.currentData())
        if model and self.download:
            source = (
                f"It is a download of {_size(model.download_bytes)} from Hugging Face, made once"
            )
            about = f"{model.about} {source}, and keeps {_size(model.disk_bytes)} of your disk."
            if (arrived := model.arrived_bytes()) >= _MEGABYTE and not self.busy:
                about += f" The first {_size(arrived)} are here already."
        else:
            about = f"{model.about} It is on this computer." if model else choice
        say(self.about, about)
        say(self.problem, problem)
        if problem:
            announce(self, problem)
        self.waiting.hide()
        self.bar.setRange(0, 0)
        for widget in (self.bar, self.cancel):
            widget.setVisible(self.busy)
        self.box.setEnabled(not self.busy)
        self._own.setVisible(not self.busy)
        self.changed.emit()
