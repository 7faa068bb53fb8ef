"""Choosing the language and a speech model, and fetching that once its size has been agreed to."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFileDialog, QProgressBar, QWidget

from coldopen.speech import models
from coldopen.speech.languages import AUTO, LANGUAGES
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.fetching import Fetching, megabytes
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

_TRYING = "Trying this computer’s speed, to find the best model that keeps up…"


def setting_box(settings: Settings, setting: str, choices: dict[str, str]) -> QComboBox:
    box, now = drop_down(setting.title()), getattr(settings.now, setting)
    for value, words in (choices | {now: choices.get(now, now)}).items():
        box.addItem(words, value)
    box.setCurrentIndex(box.findData(now))
    box.currentIndexChanged.connect(lambda: settings.set(**{setting: box.currentData()}))
    return box


def labelled(words: str, box: QComboBox) -> QBoxLayout:
    box.setMinimumWidth(scaled(280))
    line = row(label(words), box)
    line.setStretch(0, 1)
    return line


class ModelPicker(QWidget):
    """It starts on the best that keeps up. A choice becomes the setting once it is installed."""

    changed = Signal()
    installed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._installation: Fetching | None = None
        self._trial: Future[str] | None = None
        self._best = ""
        self.box = drop_down("Speech model")
        self.language = setting_box(settings, "language", LANGUAGES | {AUTO: "Guess (slower)"})
        for model in models.MODELS.values():
            self.box.addItem(f"{model.title} · {megabytes(model.download_bytes)}", model.name)
        self.box.addItem("One on this computer…", "")
        self.about, self.problem = label(look="small"), label(look="problem")
        self.progress = label(look="small")
        self.bar, self.cancel = named(QProgressBar(), "Download"), Button("Stop", self._cancel)
        self.bar.setTextVisible(False)
        lines = labelled("Spoken language", self.language), labelled("Speech model", self.box)
        below = self.about, row(self.bar, self.cancel), self.progress, self.problem
        column(*lines, *below, gap=6, on=self)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._look_in)
        self._choice = settings.now.speech_model or models.at_hand()
        """Empty until the trial or the user has chosen."""
        self._select(self._choice)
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
    def download(self) -> int:
        """The bytes that are still to come, if the choice has to be downloaded."""
        model = models.MODELS.get(self._choice)
        if not model or self.ready:
            return 0
        return max(10**6, model.download_bytes - model.arrived_bytes())

    def install(self) -> None:
        """`installed` follows, at once if there is nothing to do."""
        choice = self._choice
        if self.ready:
            self._settings.set(speech_model=choice)
            self._show()
            self.installed.emit()
        elif not self.busy:
            self._installation = Fetching(partial(models.install, choice))
            self._timer.start()
            self._show()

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
        if choice and self.box.findData(choice) < 0:
            self.box.insertItem(self.box.count() - 1, Path(choice).name[:30], choice)
        self.box.setCurrentIndex(self.box.findData(choice) if choice else -1)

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
            self._select(name or self._choice)
            if name:
                self.install()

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

    def _follow(self, installation: Fetching) -> None:
        done, total = installation.done // 10**6, installation.total // 10**6
        self.bar.setRange(0, 0 if done >= total else total)
        self.bar.setValue(done)
        if installation.waiting and installation.progress != self.progress.text():
            announce(self, installation.progress)
        say(self.progress, installation.progress)
        if not installation.is_alive():
            self._installation = None
            self._show(installation.problem)
            if not installation.problem and not installation.cancel.is_set():
                self.install()

    def _show(self, problem: str = "") -> None:
        choice, model = self._choice, models.MODELS.get(self._choice)
        about = model.about if model else choice or _TRYING
        if model and (best := models.MODELS.get(self._best)) and best.work < model.work:
            about += " Its words will lag here."
        if model and self.download:
            kept = megabytes(model.disk_bytes)
            about += f" It is downloaded once, from Hugging Face, and keeps {kept} of your disk."
        say(self.about, about)
        say(self.problem, problem)
        if problem:
            announce(self, problem)
        self.progress.hide()
        self.bar.setRange(0, 0)
        for widget in (self.bar, self.cancel):
            widget.setVisible(bool(self._installation))
        for box in (self.box, self.language):  # or it would take the focus, and stray keys
            box.setEnabled(not self._installation)
        self.changed.emit()
