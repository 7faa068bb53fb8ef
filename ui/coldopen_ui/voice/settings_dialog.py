"""The settings for voice: the microphone, the language and the model."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QWidget

from coldopen.errors import ColdOpenError
from coldopen.service.dictation import MicrophoneSign
from coldopen.speech import devices, events, voice
from coldopen.speech.child import why_absent
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.fetching import megabytes
from coldopen_ui.voice.meter import Meter
from coldopen_ui.voice.model_picker import ModelPicker, labelled, setting_box
from coldopen_ui.widgets.basic import (
    STRETCH,
    Button,
    announce,
    column,
    label,
    row,
    say,
    scrolling,
)
from coldopen_ui.widgets.dialogs import Dialog, ask, reporting_errors
from coldopen_ui.widgets.theme import scaled

NO_MICROPHONE = "No microphone was found. Plug one in, and open this again."


class VoiceSettings(Dialog):
    def __init__(self, parent: QWidget, settings: Settings, sign: MicrophoneSign | None) -> None:
        """`sign` is the open story's, whose screens must show a test of the microphone too."""
        super().__init__(parent, "Voice settings")
        self._settings, self._sign, self._voice = settings, sign, voice.Voice()
        self.microphone = setting_box(settings, "microphone", {"": "The system’s choice"})
        self.test = Button("Test it")
        self.test.setCheckable(True)
        self.test.toggled.connect(self._test)
        self.meter, self.problem = Meter(self._level), label(look="problem")
        self.picker = ModelPicker(settings)
        self.download = Button("", self.picker.install, "primary")
        inside = column(
            labelled("Microphone", self.microphone),
            row(self.test, self.meter, label("A test records nothing.", "small"), STRETCH),
            self.problem,
            10,
            self.picker,
            row(STRETCH, self.download),
            STRETCH,
        )
        page = scrolling(inside)
        absent = why_absent()
        forget = self._forget = Button("Delete every story’s recordings…", self._offer_deletion)
        done = Button("Done", self.reject)
        instead = (label(absent), STRETCH) if absent else ()
        column(page, *instead, row(forget, STRETCH, done), margin=20, on=self)
        if absent:
            page.hide()
            done.setFocus()
        forget.setVisible(bool(self._voice.store.everything()))
        self.problem.hide()
        self.picker.changed.connect(self._offer_download)
        self._offer_download()
        self.microphone.currentIndexChanged.connect(lambda: self._test(self.test.isChecked()))
        self.finished.connect(self._close)
        lister = ThreadPoolExecutor(1)
        self._listing: Future[list[str]] | None = lister.submit(devices.microphones)
        lister.shutdown(wait=False)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._look_in)
        self._timer.start()
        self.fit(scaled(620), scaled(180 if absent else 440))

    def _level(self) -> float:
        return self._voice.level

    def _offer_download(self) -> None:
        self.download.setText(f"Download {megabytes(self.picker.download)}")
        self.download.setVisible(bool(self.picker.download) and not self.picker.busy)

    def _offer_deletion(self) -> None:
        """A story whose file was deleted outside the app leaves its recordings behind."""

        def delete() -> None:
            with reporting_errors(self, "Not every recording was deleted"):
                self._voice.store.remove_all()
                self._forget.hide()

        text = "Words that have been written down stay. Any that have not are lost."
        ask(self, "Delete every recording?", text, {"Delete them": delete}, danger=True)

    def _test(self, on: bool) -> None:
        with QSignalBlocker(self.test):
            self.test.setChecked(on)
        if on:
            self.problem.hide()
        else:
            self._voice.close_microphone()
        if self._sign:
            self._sign.show(self, "Microphone on" * on)
        if on:
            self._voice.open_microphone(self._settings.now.microphone)

    def _look_in(self) -> None:
        for event in self._voice.events():
            if isinstance(event, events.MicrophoneClosed):
                self._test(False)
                self._tell(event.problem)
            elif isinstance(event, events.Problem):
                self._tell(event.message)
        if (listing := self._listing) and listing.done():
            self._listing = None
            try:
                self._list(listing.result())
            except ColdOpenError as error:
                self._tell(str(error))

    def _list(self, names: list[str]) -> None:
        for name in names:
            if self.microphone.findData(name) < 0:
                self.microphone.addItem(name, name)
        if not names:
            self._tell(NO_MICROPHONE)

    def _tell(self, problem: str) -> None:
        say(self.problem, problem)
        announce(self, problem)

    def _close(self) -> None:
        self._timer.stop()
        self._test(False)
