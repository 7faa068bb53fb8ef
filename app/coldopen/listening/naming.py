"""Whose each hands-free clip is. The game's cue is a hint, and the voice decides."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from coldopen.engine.state import Person
from coldopen.errors import ColdOpenError
from coldopen.service import Destination, StoryService
from coldopen.speech.events import Recorded
from coldopen.speech.sound import Voiceprint, blend
from coldopen.speech.voiceprints import Verdict, Voices

PASSAGE_GAP = 1.5
"""Seconds after a clip has ended within which the same voice goes on with the same passage."""
_MOST_CLIPS = 6
"""So that steady talk does not become one endless passage."""
_MOST_PRINTS, _MOST_OPEN = 1000, 40
_ONE_STRANGER = 0.6
"""Doubtful clips share a passage only at this match, since one click names and teaches it all."""


@dataclass
class _Cue:
    """The talk from one move to the next."""

    to: Destination
    step: int
    first: str
    """The clip whose voice is taken for the teller's."""
    changed: bool = False


@dataclass
class _Told:
    clip: str
    cue: _Cue
    before: "_Told | None"
    """The clip that had only just ended."""
    speaker: Person | None = None
    length: int = 1
    """Of its passage so far, in clips."""
    ended_at: float | None = None
    interrupted: bool = False


class Judgement(NamedTuple):
    verdict: Verdict[Person]
    after: str
    """The clip whose passage this one goes on with, if any."""


class Naming:
    def __init__(self, service: StoryService, clock: Callable[[], float]) -> None:
        self._service, self._clock = service, clock
        self.voices = Voices[Person]()
        self._prints: dict[str, Voiceprint] = {}
        """By clip, in case someone says whose it was."""
        self._open: deque[tuple[str, Person | None]] = deque(maxlen=_MOST_OPEN)
        """The latest clips that were not surely named, and as whose, unless the cue agreed."""
        self._unjudged: dict[str, _Told] = {}
        self._last: dict[bool, _Told] = {}
        """Of talk that has tellers, and of talk that has none."""

    @property
    def players(self) -> list[Person]:
        bots = self._service.story.bots
        return [person for seat, person in enumerate(self._service.people) if seat not in bots]

    def began(self, clip: str, to: Destination) -> None:
        tellers, step = to.tellers or (), self._service.story.steps.head.id
        last = self._last.get(bool(tellers))
        # A change of voice may come to light only as a move ends the clip.
        if last and last.cue.to == to and (last.cue.step == step or last.interrupted):
            soon = last.ended_at is None or self._clock() - last.ended_at < PASSAGE_GAP
            cue, last.before = last.cue, None
            cue.first = cue.first or clip
        else:
            cue, soon = _Cue(to, step, clip), False
        self._last[bool(tellers)] = self._unjudged[clip] = _Told(clip, cue, last if soon else None)

    def began_alone(self, clip: str, to: Destination) -> None:
        """A file's clip is a passage by itself, and only its voice says whose."""
        self._unjudged[clip] = _Told(clip, _Cue(to, 0, clip), None)

    def judge(self, heard: Recorded) -> Judgement | None:
        if not (told := self._unjudged.pop(heard.clip.id, None)):
            return None
        told.ended_at, told.interrupted = self._clock(), heard.interrupted
        if heard.voiceprint:
            self._prints[told.clip] = heard.voiceprint
            if len(self._prints) > _MOST_PRINTS:
                del self._prints[next(iter(self._prints))]
        cue, before, tellers = told.cue, told.before, told.cue.to.tellers or ()
        same_voice = bool(before) if heard.new_voice is None else not heard.new_voice
        going_on = before.speaker if before and same_voice else None
        verdict = self.voices.judge(heard.voiceprint, self.players, tellers, going_on)
        is_first = cue.first == told.clip
        cue.changed |= not (is_first or same_voice)
        if verdict.speaker and heard.voiceprint and verdict.sure:
            self.voices.teach(told.clip, verdict.speaker, heard.voiceprint, by_ear=True)
            self._take_back(verdict.speaker)
        elif not verdict.speaker:
            alone = tellers[0] if len(tellers) == 1 else None
            if going_on and not heard.voiceprint:  # too short to tell, and part of their sentence
                verdict = Verdict(going_on)
            elif alone and alone not in self.voices and not cue.changed:
                verdict = Verdict(alone)
        if verdict.speaker and not verdict.sure:
            cued = verdict.speaker in tellers or not heard.voiceprint
            self._open.append((told.clip, None if cued else verdict.speaker))
        told.speaker, after = verdict.speaker, ""
        if before and before.speaker == told.speaker and before.length < _MOST_CLIPS:
            last, now = self._prints.get(before.clip), heard.voiceprint
            apart = last and now and last.match(now) < _ONE_STRANGER
            alike = told.speaker or (heard.new_voice is False and not apart)
            after, told.length = (before.clip, before.length + 1) if alike else ("", 1)
        return Judgement(self._with_likely(verdict, tellers), after)

    def was_noise(self, clip: str) -> None:
        """A cough is not the teller's voice."""
        self._unjudged.pop(clip, None)
        self._prints.pop(clip, None)
        self.voices.unlearn([clip])
        for last in self._last.values():
            if last.clip == last.cue.first == clip:
                last.cue.first = ""

    def learn(self, clips: tuple[str, ...], person: Person | None) -> None:
        """Someone has said whose these were."""
        self.voices.unlearn(clips)
        for last in self._last.values():
            last.speaker = person if last.clip in clips else last.speaker
        for clip in clips:
            if person and clip in self._prints:
                self.voices.teach(clip, person, self._prints[clip])
        self.look_again()

    def look_again(self) -> None:
        """At the passages that are doubtful, or that may have passed for someone else's."""
        doubtful = self._service.heard.unsure() if self._prints else ()
        for clip, voiceprint in self._passages((*doubtful, *(clip for clip, _ in self._open))):
            if (verdict := self.voices.judge(voiceprint, self.players)).speaker:
                self._rename(clip, verdict)

    def _take_back(self, person: Person) -> None:
        """A stranger can pass for someone who has said little, but not once they are known well."""
        for clip, voiceprint in self._passages(clip for clip, who in self._open if who == person):
            verdict = self.voices.judge(voiceprint, self.players, going_on=person)
            if verdict.speaker != person:
                self._rename(clip, self._with_likely(verdict, ()))

    def _passages(self, clips: Iterable[str]) -> list[tuple[str, Voiceprint]]:
        """A clip of each passage that has any of these, with the voice of all its clips."""
        heard, found = self._service.heard, dict[str, Voiceprint]()
        for clip in filter(self._prints.__contains__, clips):
            if whole := [each for each in heard.beside(clip) if each in self._prints]:
                found[whole[0]] = blend([self._prints[each] for each in whole])
        return list(found.items())

    def _rename(self, clip: str, verdict: Verdict[Person]) -> None:
        with suppress(ColdOpenError):  # it stays as it is
            self._service.heard.attribute(clip, verdict.speaker, verdict.likely)

    def drop_withdrawn(self) -> None:
        """A passage that has been struck or deleted leaves no voiceprint, and no lesson."""
        gone = self._service.dictation.withdrawn() if self._prints or self.voices.prints else set()
        self._prints = {clip: each for clip, each in self._prints.items() if clip not in gone}
        self.voices.unlearn(gone)

    def forget(self, person: Person | None = None) -> None:
        """With no person, everyone."""
        self._prints.clear()  # any of them may be theirs
        if person:
            self.voices.forget(person)
        else:
            self.voices = Voices()

    def _with_likely(self, verdict: Verdict[Person], cued: tuple[Person, ...]) -> Verdict[Person]:
        """Anyone whose voice is unknown is as likely as those whose voices did not fit."""
        if verdict.speaker:
            return verdict
        unknown = (person for person in self.players if person not in self.voices)
        return Verdict(None, tuple(dict.fromkeys((*verdict.likely, *cued, *unknown))))
