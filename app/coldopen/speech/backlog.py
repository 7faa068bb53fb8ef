"""The clips that wait for the recogniser, and the thread that keeps it running and fed."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coldopen.speech.clips import Clip, ClipStore
from coldopen.speech.errors import ChildDied, SpeechError
from coldopen.speech.events import Heard, RecogniserReady, RecogniserStopped, Unheard
from coldopen.speech.ledger import Ledger
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.sound import Speech, seconds_of

MOST_DEATHS = 5
"""In a row, with no clip transcribed between them."""
_MOST_DEATHS_A_CLIP = 2
_LONGEST_EARLY = 10
"""In seconds. If the talk goes on, a longer one would hold up the clip that it becomes."""


@dataclass(eq=False)
class _Waiting:
    clip: Clip
    unsaved: Speech | None
    early: bool = False
    """It has yet to end."""
    deaths: int = 0


class Backlog:
    def __init__(self, store: ClipStore, ledger: Ledger) -> None:
        self._store, self._ledger = store, ledger
        self._changed = threading.Condition()
        self._waiting: dict[str, _Waiting] = {}
        self._early: _Waiting | None = None
        self._turn = 0
        """Goes up at each `stop`, which tells the last thread that its work is over."""
        self._recogniser: Recogniser | None = None

    def add(self, clip: Clip, unsaved: Speech | None = None) -> None:
        with self._changed:
            self._waiting.setdefault(clip.id, _Waiting(clip, unsaved))
            self._early = None
            self._changed.notify_all()

    def begin_early(self, clip: Clip, speech: Speech) -> None:
        """If there is nothing else to do. The words are used only if it ends with this sound."""
        if seconds_of(speech.sound) <= _LONGEST_EARLY:
            with self._changed:
                self._early = _Waiting(clip, speech, early=True)
                self._changed.notify_all()

    def start(self, model: Path) -> None:
        self.stop()
        threading.Thread(target=self._run, args=(model, self._turn), daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._turn += 1
            recogniser, self._recogniser = self._recogniser, None
            self._changed.notify_all()
        if recogniser:
            recogniser.kill()

    def _run(self, model: Path, turn: int) -> None:
        deaths, problem = 0, ""
        while deaths < MOST_DEATHS:
            waiting = None
            try:
                with Recogniser(model) as recogniser:
                    with self._changed:
                        if turn != self._turn:
                            return
                        self._recogniser = recogniser
                    recogniser.wait_until_loaded()
                    self._ledger.post(RecogniserReady())
                    last, text = None, ""
                    while waiting := self._next(turn):
                        if speech := self._speech_of(waiting):
                            if (asked := (waiting.clip, speech.sound)) != last:
                                text = recogniser.transcribe(speech, waiting.clip.context)
                            last, deaths = asked, 0
                            self._deliver(waiting, text)
                    return
            except SpeechError as error:
                if turn != self._turn:
                    return
                deaths = deaths + 1 if isinstance(error, ChildDied) else MOST_DEATHS
                problem = str(error)
                if waiting:
                    self._blame(waiting)
        self._ledger.post(RecogniserStopped(f"{problem} What is said is kept until it works."))

    def _next(self, turn: int) -> _Waiting | None:
        """The oldest clip. None once stopped."""
        with self._changed:
            while turn == self._turn:
                self._waiting = {k: w for k, w in self._waiting.items() if w.clip in self._ledger}
                if self._waiting:
                    return self._waiting[min(self._waiting)]
                early, self._early = self._early, None
                if early and early.clip in self._ledger:
                    return early
                self._changed.wait()
        return None

    def _speech_of(self, waiting: _Waiting) -> Speech | None:
        try:
            return waiting.unsaved or self._store.speech(waiting.clip.id)
        except SpeechError as error:
            self._give_up(waiting, str(error))
            return None

    def _take(self, waiting: _Waiting) -> bool:
        """False if it has been dealt with already, or is not due."""
        with self._changed:
            return not waiting.early and self._waiting.pop(waiting.clip.id, None) is not None

    def _deliver(self, waiting: _Waiting, text: str) -> None:
        if self._take(waiting):
            if not text:
                with suppress(SpeechError):
                    self._store.remove(waiting.clip.id)
            self._ledger.post(Heard(waiting.clip, text))

    def _give_up(self, waiting: _Waiting, problem: str) -> None:
        if self._take(waiting):
            self._ledger.post(Unheard(waiting.clip, problem))

    def _blame(self, suspect: _Waiting) -> None:
        suspect.deaths += 1
        if suspect.deaths >= _MOST_DEATHS_A_CLIP:
            self._give_up(suspect, "One recording could not be turned into text.")
