"""The microphone, from one opening to its close."""

import math
import threading
import time
from bisect import insort
from collections.abc import Callable

from coldopen.speech.child import Child
from coldopen.speech.clips import Clip, Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.events import MicrophoneClosed, MicrophoneOpened, Problem, ProblemGone
from coldopen.speech.ledger import Ledger
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import Frame, Speech, frames_in
from coldopen.speech.speakers import Speakers

MUTED = (
    "The microphone gives no sound at all. It may be muted, "
    "or your system’s privacy settings may not let Cold Open use it."
)
_AFTER_THE_KEY = 0.2  # people let go during their last syllable
_DECIBELS_SHOWN, _FALL = 60, 0.05
_DEAD, _DEAD_WHEN_HELD = frames_in(15), frames_in(1)


class Microphone:
    """Each order takes effect at the moment in the sound when it was given, whatever the lag."""

    def __init__(
        self,
        name: str,
        listening: Context | None,
        ledger: Ledger,
        ended: Callable[[Clip, Speech | None], None],
        so_far: Callable[[Clip, Speech, bool], None],
    ) -> None:
        self._child = Child("record", name=name)
        self.name, self.is_open, self.level = name, True, 0.0
        self._ledger, self._ended = ledger, ended
        self._segmenter = Segmenter(lambda clip: ledger.begin(clip, self._heard_at), self._end)
        self._segmenter.so_far = so_far
        self._segmenter.listen(listening)
        self._lock = threading.Lock()
        self._orders: list[tuple[float, Callable[[], None]]] = []
        self._heard_at = time.monotonic()
        self._dead_frames: int | None = 0
        """How many have come, if every sample has been zero and nobody has been told."""
        self._warned = False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def listen(self, context: Context | None) -> None:
        self._order(lambda: self._segmenter.listen(context))

    def use(self, speakers: Speakers | None) -> None:
        self._order(lambda: setattr(self._segmenter, "speakers", speakers))

    def hold(self, clip: Clip) -> None:
        self._ledger.begin(clip)
        with self._lock:  # or the last key's release, which comes late, would end this clip
            now = time.monotonic()
            self._orders = [(min(due, now), order) for due, order in self._orders]
        if not self._order(lambda: self._segmenter.hold(clip)):
            self._end(clip, None)

    def release(self) -> None:
        self._order(self._segmenter.release, _AFTER_THE_KEY)

    def close(self) -> None:
        self._shut()
        self._child.kill()

    def finished(self, seconds: float = 0) -> bool:
        """Whether its last clip has been saved."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _order(self, order: Callable[[], None], delay: float = 0) -> bool:
        with self._lock:
            if self.is_open:
                insort(self._orders, (time.monotonic() + delay, order), key=lambda each: each[0])
            return self.is_open

    def _obey(self, until: float) -> None:
        while True:
            with self._lock:
                if not self._orders or self._orders[0][0] >= until:
                    return
                order = self._orders.pop(0)[1]
            order()

    def _shut(self) -> bool:
        with self._lock:
            was_open, self.is_open = self.is_open, False
        return was_open

    def _run(self) -> None:
        problem = "The microphone has stopped."
        try:
            with self._child:
                for count, (fields, sound) in enumerate(self._child):
                    if not count and self.is_open:
                        self._ledger.post(MicrophoneOpened())
                    self._obey(fields["at"])
                    self._heard_at = fields["at"]
                    self._measure(sound)
                    self._segmenter.feed(Frame(sound, fields["voice"]))
        except SpeechError as error:
            problem = str(error)
        finally:
            failed = self._shut()
            self._obey(math.inf)
            self._segmenter.finish()
            if failed:
                self._ledger.post(MicrophoneClosed(problem))

    def _measure(self, sound: bytes) -> None:
        peak = max(map(abs, memoryview(sound).cast("h")))
        level = 1 + 20 * math.log10(max(peak, 1) / 32768) / _DECIBELS_SHOWN
        self.level = max(level, self.level - _FALL, 0)
        if peak and self._warned:
            self._warned = False
            self._ledger.post(ProblemGone(MUTED))
        if self._dead_frames is not None:
            self._dead_frames = None if peak else self._dead_frames + 1
            self._warn_if_dead(_DEAD)

    def _warn_if_dead(self, frames: int) -> None:
        """macOS answers a refused permission with zeros, and so does a mute switch."""
        if (self._dead_frames or 0) >= frames:
            self._dead_frames, self._warned = None, True
            self._ledger.post(Problem(MUTED))

    def _end(self, clip: Clip, speech: Speech | None) -> None:
        self._ledger.end(clip)
        self._warn_if_dead(_DEAD_WHEN_HELD)
        self._ended(clip, speech)
