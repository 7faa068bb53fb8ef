"""Holding to talk with no story open, as in a setup or the workshop. Nothing is saved."""

import time
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from coldopen.listening.listener import Mode
from coldopen.speech import events, models, voice
from coldopen.speech.clips import Context
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice import control
from coldopen_ui.voice.control import BETWEEN_LOOKS, NO_MODEL, Status, language_of
from coldopen_ui.voice.screen import NO_BOX, Box, focused_box, insert, is_open


class BoxVoice(QObject):
    """To the strip and the keys it is what a story's `VoiceControl` is."""

    changed = Signal()

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self.status = Status()
        self.agreed: Mode = "off"
        self._settings, self._voice = settings, voice.Voice()
        self._boxes: list[Box] = []
        self._pressed_at = 0.0
        self._timer = QTimer(self, interval=BETWEEN_LOOKS)
        self._timer.timeout.connect(self._catch_up)
        settings.changed.connect(self._follow_the_microphone)

    @property
    def level(self) -> float:
        return self._voice.level

    def switch(self, mode: Mode) -> None:
        if mode == "off":
            self._voice.close_microphone()
            self._show(mode=mode, talking=False, tapped=False)
        else:
            self.agreed = mode
            self._show(mode=mode, caption="Microphone on")
            self._follow_the_microphone()
            self.retry()

    def talk(self) -> None:
        if self.status.talking:
            self._release()
        elif not (box := focused_box()):
            self._show(message=NO_BOX)
        elif self._voice.microphone_open:
            tags, language = {"box": len(self._boxes)}, language_of(self._settings)
            self._boxes.append(box)
            self._voice.hold(Context("", tags, (), language, True))
            self._pressed_at = time.monotonic()
            self._show(talking=True, message="")

    def let_go(self) -> None:
        if self.status.talking and time.monotonic() - self._pressed_at < control.TAP:
            self._show(tapped=True)
        elif not self.status.tapped:
            self._release()

    def retry(self) -> None:
        if model := models.installed(self._settings.now.speech_model or models.DEFAULT):
            self._voice.use_model(model)
        self._show(stalled=not model, message="" if model else NO_MODEL)
        self._timer.start()

    def dismiss(self) -> None:
        self._show(message="")

    def close(self) -> None:
        self._timer.stop()
        self._settings.changed.disconnect(self._follow_the_microphone)
        self._voice.close()
        self.deleteLater()

    def _release(self) -> None:
        self._voice.release()
        self._show(talking=False, tapped=False)

    def _follow_the_microphone(self) -> None:
        if self.status.mode != "off":
            self._voice.open_microphone(self._settings.now.microphone)

    def _catch_up(self) -> None:
        for event in self._voice.events():
            match event:
                case events.Heard(clip, words) if words:
                    if is_open(box := self._boxes[clip.context.tags["box"]]):
                        insert(box, words)
                    else:
                        self._show(message=f"Its box had closed when this came: “{words}”")
                case events.MicrophoneClosed(problem):
                    self.switch("off")
                    self._show(message=problem)
                case events.RecogniserStopped(problem):
                    self._show(stalled=True, message=problem)
                case events.Unheard(_, problem) | events.Problem(problem):
                    self._show(message=problem)
        self._show(waiting=sum(clip != self._voice.speaking for clip in self._voice.unfinished()))
        if self.status.mode == "off" and not self._voice.busy:
            self._voice.unload_model()
            self._timer.stop()

    def _show(self, **news: Any) -> None:
        if (status := self.status._replace(**news)) != self.status:
            self.status = status
            self.changed.emit()
