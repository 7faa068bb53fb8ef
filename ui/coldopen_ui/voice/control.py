"""One open story's voice: switching it, the talk button, playback and the recogniser's model."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from coldopen.errors import ColdOpenError
from coldopen.service import Change
from coldopen_ui.story.controller import Controller
from coldopen_ui.system.settings import Settings
from coldopen_ui.voice.screen import VoiceScreen

if TYPE_CHECKING:
    from coldopen.listening.deliveries import Unwritten
    from coldopen.listening.enrolment import Enrolment
    from coldopen.listening.listener import Listener, Mode
    from coldopen.listening.recordings import Progress
    from coldopen.service.dictation import Password
    from coldopen.speech.speakers import SpeakerModels
    from coldopen.speech.voice import Voice
    from coldopen_ui.voice.fetching import Fetching

BETWEEN_LOOKS = 60  # milliseconds
TAP = 0.3
"""A press of the talk button that is over in fewer seconds stays down until the next."""
NO_MODEL = "What was said cannot be written down without a speech model. Settings can install one."
NO_SPEAKERS = "Voices cannot be told apart, since the speaker model did not arrive."


class Status(NamedTuple):
    mode: Mode = "off"
    caption: str = ""
    message: str = ""
    waiting: int = 0
    """How many clips have ended, and have no words yet."""
    stalled: bool = False
    talking: bool = False
    """The laptop's own button is down."""
    tapped: bool = False
    playing: bool = False
    paused: bool = False
    unwritten: tuple[Unwritten, ...] = ()
    password: Password | None = None
    fetching: str = ""
    speakers_problem: str = ""
    reading: Progress | None = None


class VoiceControl(QObject):
    changed = Signal()
    """`status` has."""

    def __init__(self, screen: VoiceScreen, controller: Controller, settings: Settings) -> None:
        super().__init__(controller)
        self.status = Status()
        self.agreed: Mode = "off"
        """The way in which the table last had it on, since this story was opened."""
        self._screen, self._controller, self._settings = screen, controller, settings
        self._started: tuple[Listener, Voice] | None = None
        self._model: Path | None = None
        self._to_play: list[str] = []
        self._speaker_models: SpeakerModels | None = None
        self._fetching: Fetching | None = None
        self._pressed_at = 0.0
        self._tapped = self._covered = False
        self._timer = QTimer(self, interval=BETWEEN_LOOKS, timerType=Qt.TimerType.CoarseTimer)
        self._timer.timeout.connect(self.catch_up)
        controller.changed.connect(self._changed)
        controller.pause_changed.connect(self._paused)
        screen.composer.speaker.currentIndexChanged.connect(self._speaker_chosen)
        settings.changed.connect(self._apply_settings)

    @property
    def level(self) -> float:
        return self._started[1].level if self._started else 0

    @property
    def playing(self) -> bool:
        return self.status.playing

    @property
    def enrolment(self) -> Enrolment:
        return self._start().enrolment

    def skip_password(self, everyone: bool = False) -> None:
        with self._using() as listener:
            listener.enrolment.ask() if everyone else listener.enrolment.passwords.skip()

    def fetch_speaker_models(self) -> None:
        from coldopen.speech import speaker_models
        from coldopen_ui.voice.fetching import Fetching

        own = self._settings.now.speaker_model
        with self._using():
            if speaker_models.missing(own) and not self._fetching:
                self._fetching = Fetching(partial(speaker_models.install, own=own))

    def recover(self) -> None:
        """Write down what was waiting when the story last closed. The microphone stays shut."""
        service = self._controller.service
        dictation, kept = service.dictation, service.heard.recordings()
        if dictation.awaited() or not all(map(dictation.knows, kept)):
            self._start()

    def switch(self, mode: Mode) -> None:
        with self._using() as listener:
            if (
                listener.mode == "off"
                and self._screen.composer.who != self._controller.view.speaker
            ):
                listener.choose_speaker(self._screen.composer.who)
            listener.switch(mode, self._settings.now.microphone)
            self.agreed = self.agreed if mode == "off" else mode

    def talk(self) -> None:
        """The talk button has gone down."""
        self.catch_up()
        with self._using() as listener:
            if listener.is_held_by(self):
                listener.release(self)
            else:
                listener.hold(self, self._screen.destination())
                self._pressed_at, self._tapped = time.monotonic(), False

    def let_go(self) -> None:
        if self.status.talking:
            with self._using() as listener:
                self._tapped |= time.monotonic() - self._pressed_at < TAP
                if not self._tapped:
                    listener.release(self)

    def read(self, paths: Sequence[Path]) -> None:
        with self._using() as listener:
            listener.read(paths)

    def stop_reading(self) -> None:
        with self._using() as listener:
            listener.recordings.cancel()

    def retry(self) -> None:
        """Start the recogniser afresh."""
        self._model = None
        self.dismiss()

    def dismiss(self) -> None:
        with self._using() as listener:
            listener.message = ""

    def play(self, clips: Sequence[str]) -> None:
        """One after another. It works with voice off."""
        self.stop_playing()
        with self._using() as listener:
            listener.release(self)
            self._to_play = list(clips)

    def stop_playing(self) -> None:
        if self._started:
            self._to_play = []
            self._started[1].stop_playing()
            self.catch_up()

    def discard_recordings(self) -> None:
        self.stop_playing()
        self._start().discard_recordings()
        self.catch_up()

    def strike_from_box(self, unwritten: Unwritten) -> None:
        self._start().strike_from_box(unwritten)

    def close(self) -> None:
        self._timer.stop()
        if self._fetching:
            self._fetching.cancel.set()
        self._settings.changed.disconnect(self._apply_settings)
        if self._started:
            self._started[0].close()
            self._started = None

    def catch_up(self) -> None:
        if not self._started:
            return
        listener, voice = self._started
        listener.revealing &= self._controller.moving
        self._hush(listener)
        listener.catch_up()
        if listener.is_held:  # or the playback would be written down as their words
            self._to_play = []
        with self._telling(listener):
            if self._to_play and not voice.playing:
                voice.play(self._to_play.pop(0))
        self._load_model_while_needed(listener, voice)
        self._tell_voices_apart(listener, voice)
        if self._model and not self._fetching:
            listener.read_on()
        talking, playing = listener.is_held_by(self), voice.playing or bool(self._to_play)
        status = Status(
            *(
                listener.mode,
                self._controller.service.microphone.caption,
                listener.message,
                listener.waiting,
            ),
            *(listener.stalled, talking, talking and self._tapped, playing),
            *(self._controller.paused, listener.unwritten),
            password=listener.enrolment.password,
            fetching=f"Fetching the speaker model. {self._fetching.progress}"
            if self._fetching
            else "",
            speakers_problem=listener.speakers_problem,
            reading=listener.recordings.progress,
        )
        if status != self.status:
            self.status = status
            self.changed.emit()
        if listener.mode == "off" and not (playing or self._model or self._fetching):
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()

    def _start(self) -> Listener:
        if not self._started:
            from coldopen.listening.listener import Listener
            from coldopen.speech import voice

            made = voice.Voice()
            self._started = Listener(self._controller.service, made), made
            self._apply_settings()
        return self._started[0]

    @contextmanager
    def _using(self) -> Iterator[Listener]:
        listener = self._start()
        with self._telling(listener):
            yield listener
        self.catch_up()

    @contextmanager
    def _telling(self, listener: Listener) -> Iterator[None]:
        """In the strip and not a dialog, so that play goes on."""
        try:
            yield
        except ColdOpenError as error:
            listener.message = str(error)

    def _hush(self, listener: Listener) -> None:
        covered = self._screen.covered
        if covered != self._covered:
            self._covered = covered
            if covered or self._tapped:  # a key that is still down is still taking a secret
                listener.release(self)
        listener.hush(covered or self._controller.recapping)

    def _changed(self, change: Change) -> None:
        if self._started:
            self._started[0].revealing = change.reveals
            self._hush(self._started[0])

    def _speaker_chosen(self) -> None:
        if self._started:
            self._started[0].choose_speaker(self._screen.composer.who)
            self.catch_up()

    def _paused(self) -> None:
        self._to_play = []
        if self._started:  # which hears of the pause next, and has something to say
            self._timer.start()

    def _load_model_while_needed(self, listener: Listener, voice: Voice) -> None:
        from coldopen.speech import models

        if _is_idle(listener, voice):
            voice.unload_model()
            self._model, listener.stalled = None, False
        elif not self._model:
            self._model = models.installed(self._settings.now.speech_model or models.DEFAULT)
            listener.stalled = not self._model
            if self._model:
                voice.use_model(self._model)
            if not self._model or listener.message == NO_MODEL:
                listener.message = "" if self._model else NO_MODEL

    def _tell_voices_apart(self, listener: Listener, voice: Voice) -> None:
        from coldopen.speech import speaker_models
        from coldopen.speech.speakers import SpeakerModels

        own = self._settings.now.speaker_model
        if (fetched := self._fetching) and not fetched.is_alive():
            self._fetching = None
            self._follow_the_speaker_models(listener)
            if not speaker_models.installed(own).prints:
                problem = f"{NO_SPEAKERS} {fetched.problem}"
                listener.speakers_problem = problem
                listener.message = f"{NO_SPEAKERS} The room › Voices says why, and can try again."
        if _is_idle(listener, voice):
            if self._speaker_models is not None:
                self._speaker_models = None
                listener.use_speakers(SpeakerModels())
        elif self._speaker_models is None:
            self._follow_the_speaker_models(listener)

    def _follow_the_speaker_models(self, listener: Listener) -> None:
        from coldopen.speech import speaker_models

        found = speaker_models.installed(self._settings.now.speaker_model)
        if found != self._speaker_models:
            self._speaker_models = found
            if found.prints and listener.message.startswith("Voices cannot be told apart"):
                listener.message = ""
            listener.use_speakers(found)

    def _apply_settings(self) -> None:
        if not self._started:
            return
        from coldopen.speech import models

        (listener, voice), now = self._started, self._settings.now
        listener.language = language_of(self._settings)
        if self._model != models.installed(now.speech_model or models.DEFAULT):
            self._model = None
        if listener.mode != "off":
            self._follow_the_speaker_models(listener)
            voice.open_microphone(now.microphone)
        self.catch_up()


def language_of(settings: Settings) -> str:
    from coldopen.speech.languages import AUTO, LANGUAGES

    return settings.now.language if settings.now.language in (AUTO, *LANGUAGES) else "en"


def _is_idle(listener: Listener, voice: Voice) -> bool:
    return listener.mode == "off" and not (voice.busy or listener.recordings.progress)
