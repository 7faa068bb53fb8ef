"""Cut a stream of sound into clips: at pauses in hands-free talk, and wherever the caller says."""

from collections import deque
from collections.abc import Callable

from coldopen.speech.clips import Clip, Context
from coldopen.speech.sound import LONGEST_CLIP, Frame, Speech, frames_in

PAUSE = 0.6
"""The seconds of quiet that end an utterance."""

_SURE, _STILL = 0.5, 0.1  # speech begins above the first, and goes on above the second
_LEAST_VOICE, _LEAST_VOICE_HELD = frames_in(0.16), frames_in(0.1)
_BEFORE, _AFTER = frames_in(0.64), frames_in(0.3)
_REACH = frames_in(5)  # a soft opening is known for speech only once a clearer word follows
_MARGIN_HELD = frames_in(1)  # wide, in case a soft first or last word was not detected
_LONG, _BREATH = frames_in(18), frames_in(0.25)
_LONGEST = frames_in(LONGEST_CLIP)


class Segmenter:
    """`began` is told of each clip that it starts. `ended` gets every clip, with None for noise."""

    def __init__(
        self,
        began: Callable[[Clip], object],
        ended: Callable[[Clip, Speech | None], object],
        pause: float = PAUSE,
    ) -> None:
        self._began, self._ended, self._pause = began, ended, frames_in(pause)
        self._listening: Context | None = None
        self._held = False
        self._clip: Clip | None = None
        self._frames: list[Frame] = []
        self._recent: deque[Frame] = deque(maxlen=_REACH)
        self._quiet = self._lead = 0

    def listen(self, context: Context | None) -> None:
        """No sound from before a change goes into a later clip."""
        if context != self._listening:
            self._listening = context
            if not self._held:
                self._recent.clear()
                self._end()

    def hold(self, clip: Clip) -> None:
        if not self._held and self._clip and len(self._frames) <= self._lead + _AFTER:
            # They began to speak just before the key.
            before, self._frames = self._frames[-_BEFORE - _AFTER :], []
        else:
            before = list(self._recent)[-_BEFORE:]
        self._end()
        self._held = True
        self._begin(clip, before)

    def release(self) -> None:
        if self._held:
            self._end()
            self._held = False

    def finish(self) -> None:
        """The sound has stopped coming."""
        self._end()
        self._held = False

    def feed(self, frame: Frame) -> None:
        if not self._clip:
            self._recent.append(frame)
            recent = list(self._recent)
            if self._listening and _count_voice(recent[-_BEFORE:]) >= _LEAST_VOICE:
                self._start(self._listening, recent)
                self._lead = len(recent)
            return
        self._frames.append(frame)
        self._quiet = 0 if frame.voice >= _STILL else self._quiet + 1
        length = len(self._frames)
        if not self._held and self._quiet >= (self._pause if length < _LONG else _BREATH):
            unused = self._frames[length - self._quiet + _AFTER :]
            self._end()
            self._recent.extend(unused)
        elif length >= _LONGEST:
            self._split(self._quietest())

    def _start(self, context: Context, frames: list[Frame]) -> None:
        clip = Clip.new(context)
        self._begin(clip, frames)
        self._began(clip)

    def _begin(self, clip: Clip, frames: list[Frame]) -> None:
        self._clip, self._frames, self._quiet, self._lead = clip, frames, 0, 0
        self._recent.clear()

    def _split(self, place: int) -> None:
        assert self._clip
        context, rest = self._clip.context, self._frames[place:]
        del self._frames[place:]
        self._end()
        self._start(context, rest)

    def _quietest(self) -> int:
        """The place near the end that is least likely to be inside a word."""

        def noise_at(place: int) -> tuple[float, int]:
            around = self._frames[place - 2 : place + 2]
            peak = max(max(memoryview(frame.sound).cast("h")) for frame in around)
            return round(sum(frame.voice for frame in around)), peak

        return min(range(len(self._frames) - 2, _LONG, -2), key=noise_at)

    def _end(self) -> None:
        clip, frames, self._clip, self._frames = self._clip, self._frames, None, []
        if not clip:
            return
        if _count_voice(frames) < (_LEAST_VOICE_HELD if self._held else _LEAST_VOICE):
            self._ended(clip, None)
            return
        before, after = (_MARGIN_HELD, _MARGIN_HELD) if self._held else (_BEFORE, _AFTER)
        voiced = "".join("01"[frame.voice >= _STILL] for frame in frames)
        kept = slice(max(0, voiced.index("1") - before), voiced.rindex("1") + 1 + after)
        self._ended(clip, Speech(b"".join(frame.sound for frame in frames[kept]), voiced[kept]))


def _count_voice(frames: list[Frame]) -> int:
    return sum(frame.voice >= _SURE for frame in frames)
