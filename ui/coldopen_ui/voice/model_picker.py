"""Choosing a speech model, and fetching it once its size has been agreed to."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from coldopen.errors import ColdOpenError
from coldopen.speech import models
from coldopen_ui.system.settings import Settings
from coldopen_ui.widgets.basic import (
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
_TRYING = "Trying this computer’s speed, to find the best model that keeps up…"


def _size(count: int) -> str:
    return f"{count / _MEGABYTE:,.0f} MB"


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
    """It starts on the best that keeps up. A choice becomes the setting once it is installed."""

    changed = Signal()
    installed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._installation: _Installation | None = None
        self._trial: Future[str] | None = None
        self._best = ""
        self.box = drop_down("Speech model")
        self.box.setMinimumWidth(scaled(280))
        for model in models.MODELS.values():
            self.box.addItem(f"{model.title} · {_size(model.download_bytes)}", model.name)
        self.box.addItem("One on this computer…", "")
        self.about, self.problem = label(look="small"), label(look="problem")
        self.waiting = label("Waiting for the network. It will go on by itself.", "small")
        self.bar, self.cancel = named(QProgressBar(), "Download"), Button("Stop", self._cancel)
        head = row(label("Speech model"), self.box)
        head.setStretch(0, 1)
        progress = row(self.bar, self.cancel)
        column(head, self.about, progress, self.waiting, self.problem, gap=4, on=self)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._look_in)
        self._choice = settings.now.speech_model or models.at_hand()
        """Empty until the trial or the user has chosen."""
        self._select(self._choice or models.DEFAULT)
        self._show()
        self.box.currentIndexChanged.connect(self._chosen)
        self.box.activated.connect(self._activated)

    @property
    def busy(self) -> bool:
        return self._installation is not None or not self._choice

    @property
    def ready(self) -> bool:
        return bool(self._choice and models.installed(self._choice))

    @property
    def download(self) -> str:
        """The size of what is still to come, if the choice has to be downloaded."""
        model = models.MODELS.get(self._choice)
        if not model or self.ready:
            return ""
        return _size(max(_MEGABYTE, model.download_bytes - model.arrived_bytes()))

    def install(self) -> None:
        """`installed` follows, at once if there is nothing to do."""
        choice = self._choice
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

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._trial or self._best):
            with_thread = ThreadPoolExecutor(1)
            self._trial = with_thread.submit(models.best_here)
            with_thread.shutdown(wait=False)
            self._timer.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # which is the window being minimised
            self._cancel()

    def _select(self, choice: str) -> None:
        if self.box.findData(choice) < 0:
            self.box.insertItem(self.box.count() - 1, Path(choice).name[:30], choice)
        self.box.setCurrentIndex(self.box.findData(choice))

    def _chosen(self) -> None:
        if not (choice := self.box.currentData()):
            return
        self._choice = choice
        if self.ready:
            self._settings.set(speech_model=choice)
        self._show()

    def _activated(self) -> None:
        if not self.box.currentData():
            title = "Choose a whisper.cpp file, or the model.safetensors of a model’s folder"
            name = QFileDialog.getOpenFileName(self, title)[0]
            self.use(name) if name else self._select(self._choice or models.DEFAULT)

    def _cancel(self) -> None:
        if self._installation:
            self._installation.cancel.set()

    def _look_in(self) -> None:
        if (trial := self._trial) and trial.done():
            self._trial = None
            self._recommend(trial.result())
        if self._installation:
            self._follow(self._installation)
        if not (self._trial or self._installation):
            self._timer.stop()

    def _recommend(self, best: str) -> None:
        self._best, place = best, self.box.findData(best)
        self.box.setItemText(place, f"{self.box.itemText(place)} · best here")
        if not self._choice:
            self._select(best)
            self._chosen()
        elif not self._installation:
            self._show(self.problem.text())

    def _follow(self, installation: _Installation) -> None:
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
            self._installation = None
            self._show(installation.problem)
            if not installation.problem and not installation.cancel.is_set():
                self.install()

    def _show(self, problem: str = "") -> None:
        choice, model = self._choice, models.MODELS.get(self._choice)
        if model and self.download:
            source = (
                f"It is a download of {_size(model.download_bytes)} from Hugging Face, made once"
            )
            about = f"{model.about} {source}, and keeps {_size(model.disk_bytes)} of your disk."
            if (arrived := model.arrived_bytes()) >= _MEGABYTE and not self.busy:
                about += f" The first {_size(arrived)} are here already."
        else:
            about = f"{model.about} It is on this computer." if model else choice or _TRYING
        if model and (best := models.MODELS.get(self._best)) and best != model:
            quicker = best.work < model.work
            about += " Its words will lag here." if quicker else f" {best.title} keeps up here too."
        say(self.about, about)
        say(self.problem, problem)
        if problem:
            announce(self, problem)
        self.waiting.hide()
        self.bar.setRange(0, 0)
        for widget in (self.bar, self.cancel):
            widget.setVisible(bool(self._installation))
        self.box.setEnabled(not self._installation)
        self.changed.emit()
