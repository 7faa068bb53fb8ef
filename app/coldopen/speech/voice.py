"""Everything that the app needs in order to listen: one microphone, one recogniser, their clips."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from coldopen.speech.backlog import Backlog
from coldopen.speech.clips import Clip, ClipStore, Context
from coldopen.speech.devices import Playback
from coldopen.speech.errors import SpeechError
from coldopen.speech.events import Event, Heard, Played, Problem, Recorded, SpeakersStopped
from coldopen.speech.files import Reading
from coldopen.speech.ledger import Ledger
from coldopen.speech.microphone import Microphone
from coldopen.speech.sound import Speech, Voiceprint
from coldopen.speech.speakers import SpeakerModels, Speakers

_SECONDS_TO_SAVE = 10


class Voice:
    """Use it from one thread. Only `close` waits, for a last clip to be saved.

    Events wait here until they are taken, so none can arrive after its clip has been dropped.
    """

    def __init__(self) -> None:
        self.store = ClipStore()
        self._ledger = Ledger()
        self._backlog = Backlog(self.store, self._ledger)
        self._microphones: list[Microphone] = []
        """Only the last can be open. The others may still be saving a clip."""
        self._listening: Context | None = None
        self._speakers: Speakers | None = None
        self._playback: Playback | None = None
        self._lock = threading.RLock()  # playback ends on another thread

    def events(self) -> list[Event]:
        return self._ledger.take()

    def unfinished(self) -> list[Clip]:
        """The clips that are being spoken, or whose text has not been taken from `events`."""
        return self._ledger.clips()

    @property
    def speaking(self) -> Clip | None:
        return self._ledger.speaking()

    @property
    def busy(self) -> bool:
        """Whether a clip is unfinished, or may yet come of the sound that has been heard."""
        return any(not each.finished() for each in self._microphones) or bool(self.unfinished())

    def use_model(self, model: Path) -> None:
        """Start the recogniser, or start it afresh. Until then the clips wait."""
        self._backlog.start(model)

    def unload_model(self) -> None:
        self._backlog.stop()

    def use_speakers(self, models: SpeakerModels) -> None:
        """Start telling voices apart, with whichever models there are. With none, stop."""
        if old := self._speakers:
            old.close()
        self._speakers = Speakers(models, self._speakers_failed) if any(models) else None
        if microphone := self._microphone:
            microphone.use(self._speakers)

    def know(self, voices: Sequence[Voiceprint]) -> None:
        if self._speakers:
            self._speakers.known = voices

    def read(self, path: Path) -> Reading:
        return Reading(path, self._speakers)

    def add(self, context: Context, speech: Speech) -> Clip:
        """A clip that is whole already, such as a file's."""
        self._ledger.begin(clip := Clip.new(context))
        self._ledger.end(clip)
        self._keep(clip, speech)
        return clip

    def hear_again(self, clip: Clip) -> None:
        """One that has been saved and heard, in another context."""
        self._ledger.add(clip)
        self._backlog.add(clip)

    def recover(self, story: str) -> None:
        """Queue the clips whose words never reached the story."""
        for clip in self.store.waiting(story):
            if clip not in self._ledger:
                self._ledger.add(clip)
                self._ledger.post(Recorded(clip))
                self._backlog.add(clip)

    @property
    def microphone_open(self) -> bool:
        return self._microphone is not None

    @property
    def level(self) -> float:
        """From 0, at 60 dB below full scale, to 1."""
        return microphone.level if (microphone := self._microphone) else 0

    def open_microphone(self, name: str = "") -> None:
        """`MicrophoneOpened` or `MicrophoneClosed` follows. No name means the system's choice."""
        with self._lock:
            if (microphone := self._microphone) and microphone.name == name:
                return
            self.close_microphone()
            opened = Microphone(name, self._hands_free, self._ledger, self._keep, self._so_far)
            opened.use(self._speakers)
            self._microphones = [*(m for m in self._microphones if not m.finished()), opened]

    def close_microphone(self) -> None:
        """What has been said is kept."""
        if microphone := self._microphone:
            microphone.close()

    def listen(self, context: Context | None) -> None:
        """From now on, talk becomes clips with this context. None stops that."""
        with self._lock:
            self._listening = context
            if microphone := self._microphone:
                microphone.listen(self._hands_free)

    def hold(self, context: Context) -> Clip:
        """Record from just before now until `release`, in place of any hands-free listening."""
        if not (microphone := self._microphone):
            raise SpeechError("The microphone is off.")
        self.stop_playing()
        microphone.hold(clip := Clip.new(context))
        return clip

    def release(self) -> None:
        if microphone := self._microphone:
            microphone.release()

    def drop(self) -> None:
        """Delete every clip whose text has not been taken, even one that is being spoken."""
        self.stop_playing()
        self.store.remove(*self._ledger.forget_all())

    def discard(self, *clip_ids: str) -> None:
        """Delete clips, however far they have got."""
        for clip_id in clip_ids:
            self._ledger.forget(clip_id)
        if (playback := self._playback) and playback.clip_id in clip_ids:
            self.stop_playing()
        self.store.remove(*clip_ids)

    @property
    def playing(self) -> bool:
        return self._playback is not None

    def play(self, clip_id: str) -> None:
        sound = self.store.speech(clip_id).sound
        with self._lock:
            self.stop_playing()
            self._playback = Playback(clip_id, sound, self._played)
            self.listen(self._listening)

    def stop_playing(self) -> None:
        with self._lock:
            if playback := self._playback:
                self._playback = None
                playback.stop()
                self.listen(self._listening)

    def close(self) -> list[Event]:
        """End every process, and give the last news. What was said is kept, for `recover`."""
        self.unload_model()
        self.close_microphone()
        self.stop_playing()
        for microphone in self._microphones:
            microphone.finished(_SECONDS_TO_SAVE)
        self.use_speakers(SpeakerModels())
        news = self.events()
        self._ledger.forget_all()
        return news

    def _speakers_failed(self, error: SpeechError) -> None:
        self._ledger.post(SpeakersStopped(f"Voices cannot be told apart. {error}"))

    @property
    def _microphone(self) -> Microphone | None:
        return next((each for each in self._microphones if each.is_open), None)

    @property
    def _hands_free(self) -> Context | None:
        """It would write down its own playback."""
        return None if self._playback else self._listening

    def _played(self, playback: Playback, problem: str) -> None:
        with self._lock:
            if playback is not self._playback:
                return
            self.stop_playing()
        if problem:
            self._ledger.post(Problem(problem))
        self._ledger.post(Played(playback.clip_id))

    def _so_far(self, clip: Clip, speech: Speech, lull: bool) -> None:
        """It is saved as it is spoken, so that a crash costs only its last moment."""
        if lull:
            self._backlog.begin_early(clip, speech)
        with suppress(SpeechError):  # it is told of once, when the clip ends
            self._save(clip, speech)

    def _keep(self, clip: Clip, speech: Speech | None) -> None:
        """On any thread."""
        saved = False
        try:
            saved = self._save(clip, speech)
        except SpeechError as error:  # its words may still find room
            self._ledger.post(Problem(f"{error} It cannot be played back."))
        if not speech:
            self._ledger.post(Heard(clip, ""))
        elif clip in self._ledger:
            self._ledger.post(
                Recorded(clip, speech.voiceprint, speech.new_voice, speech.interrupted)
            )
            self._backlog.add(clip, unsaved=None if saved else speech)

    def _save(self, clip: Clip, speech: Speech | None) -> bool:
        if speech and clip.context.story and clip in self._ledger:
            self.store.save(clip, speech)
            if clip in self._ledger:  # or it was dropped meanwhile
                return True
        with suppress(SpeechError):
            self.store.remove(clip.id)
        return False
