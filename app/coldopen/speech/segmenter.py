"""Cut a stream of sound into clips: at pauses, at changes of voice, and where the caller says."""

from collections import deque
from collections.abc import Callable
from itertools import pairwise

from coldopen.speech import turns
from coldopen.speech.clips import Clip, Context
from coldopen.speech.sound import LONGEST_CLIP, Frame, Speech, Voiceprint, blend, frames_in
from coldopen.speech.speakers import Speakers
from coldopen.speech.turns import Piece

PAUSE = 0.6
"""The seconds of quiet that end an utterance."""

_SURE, _STILL = 0.5, 0.1  # speech begins above the first, and goes on above the second
_LEAST_VOICE, _LEAST_VOICE_HELD = frames_in(0.16), frames_in(0.1)
_BEFORE, _AFTER = frames_in(0.64), frames_in(0.3)
_REACH = frames_in(5)  # a soft opening is known for speech only once a clearer word follows
_MARGIN_HELD = frames_in(1)  # wide, in case a soft first or last word was not detected
_REST_OF_A_SECRET = frames_in(6)  # at most, for a table that never pauses
_LONG, _BREATH = frames_in(18), frames_in(0.25)
_LONGEST, _SAVE = frames_in(LONGEST_CLIP), frames_in(2)
# Talk is looked over for a change of voice a piece at a time.
_SHORTEST_PIECE, _LONGEST_PIECE = frames_in(0.7), frames_in(1.2)
_OPEN_PIECES = 4  # older ones are taken together
# The segmentation model hears this much on each side of a join, and is not trusted near an end.
_JOIN, _EDGE = frames_in(4), frames_in(0.6)
_EACH_SIDE = frames_in(2.5)
_EARLY = frames_in(0.1)  # a word outlasts the loss of its end, but not of its start
_CLEAR = 0.85  # a clip with such a match is named whatever its crosstalk, so none is looked for


class Segmenter:
    """`began` is told of each clip that it starts. `ended` gets every clip, with None for noise."""

    def __init__(
        self,
        began: Callable[[Clip], object],
        ended: Callable[[Clip, Speech | None], object],
        pause: float = PAUSE,
        speakers: Speakers | None = None,
    ) -> None:
        self.speakers = speakers
        self.so_far: Callable[[Clip, Speech, bool], object] = lambda *_: None
        """Gets the open clip now and then, and with True if more quiet would end it as it is."""
        self._began, self._ended, self._pause = began, ended, frames_in(pause)
        self._listening: Context | None = None
        self._held = False
        self._deaf = 0
        """The frames that are still to be passed over, unless a pause comes first."""
        self._clip: Clip | None = None
        self._frames: list[Frame] = []
        self._recent: deque[Frame] = deque(maxlen=_REACH)
        self._quiet = self._lead = 0
        self._pieces: list[Piece] = []
        """The clip from its start, as far as it has been looked over."""
        self._last_frames: list[Frame] = []
        self._last_print: Voiceprint | None = None
        self._cut_in = False

    def listen(self, context: Context | None) -> None:
        """No sound from before a change goes into a later clip."""
        if context != self._listening:
            self._listening = context
            if not self._held:
                self._recent.clear()
                self._end()
            self._last_frames, self._last_print = [], None

    def hold(self, clip: Clip) -> None:
        if not self._held and self._clip and len(self._frames) <= self._lead + _AFTER:
            # They began to speak just before the key.
            before, self._frames = self._frames[-_BEFORE - _AFTER :], []
        else:
            before = list(self._recent)[-_BEFORE:]
        self._end()
        self._held, self._deaf = True, 0
        self._begin(clip, before)

    def release(self) -> None:
        """A secret may outlast its key, so nothing is heard hands free until the next pause."""
        if self._held:
            self._deaf = _REST_OF_A_SECRET if self._clip and self._clip.context.secret else 0
            self._end()
            self._held = False

    def finish(self) -> None:
        """The sound has stopped coming."""
        self._end()
        self._held = False

    def feed(self, frame: Frame) -> None:
        self._quiet = 0 if frame.voice >= _STILL else self._quiet + 1
        self._deaf = max(0, self._deaf - 1) if self._quiet < self._pause else 0
        if self._deaf:
            return
        if not self._clip:
            self._recent.append(frame)
            recent = list(self._recent)
            if self._listening and _count_voice(recent[-_BEFORE:]) >= _LEAST_VOICE:
                self._start(self._listening, recent)
                self._lead = len(recent)
            return
        self._frames.append(frame)
        length, lull = len(self._frames), self._quiet == _AFTER and not self._held
        if (lull or length % _SAVE == 0) and (speech := self._trimmed(self._frames)[0]):
            self.so_far(self._clip, speech, lull)
        if not self._held and self._quiet >= (self._pause if length < _LONG else _BREATH):
            unused = self._frames[length - self._quiet + _AFTER :]
            self._end()
            self._recent.extend(unused)
        elif length >= _LONGEST:
            place = self._quietest(_LONG, length)
            while self._looked > place:
                self._pieces.pop()
            context, rest = self._clip.context, self._frames[place:]
            del self._frames[place:]
            self._end()
            self._start(context, rest)
        elif length - self._looked >= _LONGEST_PIECE and not self._quiet:
            self._look(last=False)

    def _start(self, context: Context, frames: list[Frame]) -> None:
        clip = Clip.new(context)
        self._begin(clip, frames)
        self._began(clip)

    def _begin(self, clip: Clip, frames: list[Frame]) -> None:
        self._clip, self._frames, self._quiet, self._lead = clip, frames, 0, 0
        self._pieces = []
        self._recent.clear()

    @property
    def _looked(self) -> int:
        return sum(piece.length for piece in self._pieces)

    def _look(self, last: bool) -> None:
        """Cut the clip wherever another voice has taken over."""
        if self._held or not (speakers := self.speakers):
            return
        self._add_pieces(speakers, last)
        if not speakers.models.prints:
            back = max(0, len(self._frames) - _JOIN - _LONGEST_PIECE)
            end = len(self._frames) - (0 if last else _EDGE)
            found = (back + place for place in speakers.changes(self._frames[back:]) or ())
            for start, place in pairwise([0, *(place for place in found if _EDGE < place < end)]):
                self._hand_over(place - start)
            return
        pieces, taken = self._pieces, 0
        for start, end in pairwise([*turns.turn_starts(pieces, speakers.known), len(pieces)]):
            self._pieces, taken = pieces[taken:start], start
            place = self._boundary(speakers, pieces[start:end])
            length = pieces[start].length + self._looked - place
            pieces[start] = pieces[start]._replace(length=length)
            self._hand_over(place)
        self._pieces = pieces[taken:]
        if len(old := self._pieces[:-_OPEN_PIECES]) > 1:
            self._pieces[:-_OPEN_PIECES] = [turns.together(old)]

    def _hand_over(self, place: int) -> None:
        assert self._clip
        context, rest = self._clip.context, self._frames[place:]
        del self._frames[place:]
        self._close(interrupted=True)
        self._start(context, rest)

    def _boundary(self, speakers: Speakers, turn: list[Piece]) -> int:
        """Pieces end only roughly where a voice does, and a cut within a word garbles it."""
        near, frames = self._looked, self._frames
        start = max(0, near - _EACH_SIDE)
        end = near + min(sum(piece.length for piece in turn), _EACH_SIDE)
        place = start + speakers.boundary(frames[start:end], near - start) - _EARLY
        place = min(range(place - 2, place + 3), key=lambda at: _peak(frames[at - 1 : at + 1]))
        return min(max(1, place), near + turn[0].length - 1)

    def _add_pieces(self, speakers: Speakers, last: bool) -> None:
        """Each ends between two words."""
        start, end = self._looked, len(self._frames)
        while end - start >= (1 if last else _LONGEST_PIECE):
            stop = end
            if end - start >= _LONGEST_PIECE + last * _SHORTEST_PIECE:
                stop = self._quietest(start + _SHORTEST_PIECE, start + _LONGEST_PIECE)
            self._pieces.append(Piece(stop - start, speakers.voiceprint(self._frames[start:stop])))
            start = stop

    def _quietest(self, start: int, end: int) -> int:
        """The place that is least likely to be inside a word, and the latest such."""
        around = {at: self._frames[at - 2 : at + 2] for at in range(end - 2, start, -2)}
        voice = {at: round(sum(frame.voice for frame in around[at])) for at in around}
        least = min(voice.values())
        return min((at for at in around if voice[at] == least), key=lambda at: _peak(around[at]))

    def _end(self) -> None:
        if self._clip and self._frames:
            self._look(last=True)
        self._close()

    def _close(self, interrupted: bool = False) -> None:
        clip, frames, self._clip, self._frames = self._clip, self._frames, None, []
        if not clip:
            return
        speech, frames = self._trimmed(frames)
        if not speech:
            self._ended(clip, None)
            return
        made = turns.together(self._pieces).voiceprint
        if made and self.speakers and all(made.match(v) < _CLEAR for v in self.speakers.known):
            made = made._replace(crosstalk=self.speakers.crosstalk(speech.sound))
        new_voice, self._cut_in = self._is_new_voice(frames, made), interrupted
        self._ended(clip, Speech(speech.sound, speech.voiced, made, new_voice, interrupted))

    def _trimmed(self, frames: list[Frame]) -> tuple[Speech | None, list[Frame]]:
        if _count_voice(frames) < (_LEAST_VOICE_HELD if self._held else _LEAST_VOICE):
            return None, []
        before, after = (_MARGIN_HELD, _MARGIN_HELD) if self._held else (_BEFORE, _AFTER)
        voiced = "".join("01"[frame.voice >= _STILL] for frame in frames)
        kept = slice(max(0, voiced.index("1") - before), voiced.rindex("1") + 1 + after)
        return Speech(b"".join(frame.sound for frame in frames[kept]), voiced[kept]), frames[kept]

    def _is_new_voice(self, frames: list[Frame], made: Voiceprint | None) -> bool | None:
        """Without voiceprints, this clip is set after the last, to see if a change is found."""
        if self._held or not self.speakers:
            return None
        last, last_print, new = self._last_frames, self._last_print, None
        if self.speakers.models.prints:
            if made and last_print:
                new = made.match(last_print) < turns.SAME
            if made:
                self._last_print = blend([made, last_print]) if last_print and not new else made
            return new
        self._last_frames = [*last, *frames][-_JOIN:]
        if self._cut_in:
            return True
        changes = self.speakers.changes([*last, *frames[:_JOIN]]) if last else None
        return None if changes is None else any(at > len(last) - _EDGE for at in changes)


def _peak(frames: list[Frame]) -> int:
    return max((max(memoryview(frame.sound).cast("h")) for frame in frames), default=0)


def _count_voice(frames: list[Frame]) -> int:
    return sum(frame.voice >= _SURE for frame in frames)
