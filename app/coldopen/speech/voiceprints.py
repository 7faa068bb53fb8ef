"""Whose voice a clip is, and the voiceprints that players have agreed to leave on this computer."""

import hashlib
import json
from array import array
from collections.abc import Collection, Hashable
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from coldopen.speech.errors import SpeechError
from coldopen.speech.sound import Voiceprint, blend
from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, cause_of, data_folder

Who = TypeVar("Who", bound=Hashable)

_CHANCE, _CROSSTALK = 0.18, 1.2
"""A likeness must be above chance, and the more so the more of the clip is other people's."""
_SLACK, _BEST = 0.25, 0.9
"""It must also be near to what that person's sure clips score, or to the best that is asked."""
_USUAL, _TYPICAL = 0.8, 6
"""Their score before they have any, given so many seconds of them. Fewer may be untypical."""
_MARGIN, _HINT = 0.15, 0.05
_SURE, _SURE_MARGIN = 0.65, 0.3
_MOST_LESSONS, _LEAST_LESSON, _LESSON_CROSSTALK = 12, 1.5, 1 / 3
_MOST_LIKELY = 3


class Verdict(NamedTuple, Generic[Who]):
    speaker: Who | None
    """None is doubt."""
    likely: tuple[Who, ...] = ()
    sure: bool = False


class _Lesson(NamedTuple, Generic[Who]):
    who: Who
    voiceprint: Voiceprint
    match: float | None = None
    """What it scored, if it was surely theirs. None if someone said that it was."""


class Voices(Generic[Who]):
    """Each person is known by the line that they enrolled with, and by clips that were theirs."""

    def __init__(self) -> None:
        self.enrolled: dict[Who, Voiceprint] = {}
        self._lessons: dict[str, _Lesson[Who]] = {}
        self._ways: dict[Who, list[Voiceprint]] = {}
        """All of a person's speech as one, and then each correction, which may be an accent."""
        self._usual: dict[Who, float] = {}

    def __contains__(self, who: object) -> bool:
        return who in self._ways

    @property
    def prints(self) -> tuple[Voiceprint, ...]:
        return tuple(ways[0] for ways in self._ways.values())

    def enrol(self, who: Who, voiceprint: Voiceprint) -> None:
        self.enrolled[who] = voiceprint
        self._gather()

    def teach(self, clip: str, who: Who, voiceprint: Voiceprint, by_ear: bool = False) -> None:
        """`by_ear` is for a sure verdict, and otherwise someone has said whose it was."""
        if voiceprint.crosstalk > _LESSON_CROSSTALK or (by_ear and _is_short(voiceprint)):
            return
        match = max(map(voiceprint.match, self._ways[who])) if by_ear else None
        self._lessons[clip] = _Lesson(who, voiceprint, match)
        alike = [c for c, (w, _, m) in self._lessons.items() if (w, m is not None) == (who, by_ear)]
        for old in alike[:-_MOST_LESSONS]:
            del self._lessons[old]
        self._gather()

    def unlearn(self, clips: Collection[str]) -> None:
        if not self._lessons.keys().isdisjoint(clips):
            self._lessons = {c: lesson for c, lesson in self._lessons.items() if c not in clips}
            self._gather()

    def forget(self, who: Who) -> None:
        self.enrolled.pop(who, None)
        self._lessons = {c: lesson for c, lesson in self._lessons.items() if lesson.who != who}
        self._gather()

    def judge(
        self,
        voiceprint: Voiceprint | None,
        present: Collection[Who],
        cued: Collection[Who] = (),
        going_on: Who | None = None,
    ) -> Verdict[Who]:
        """`going_on` spoke just before, and no change of voice has been noticed since."""
        if not voiceprint or not (known := [who for who in present if who in self._ways]):
            return Verdict(None)
        ways = {who: max(self._ways[who], key=voiceprint.match) for who in known}
        scores = {who: voiceprint.match(way) + _HINT * (who in cued) for who, way in ways.items()}
        best, *others = ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        margin = scores[best] - max(0, *(scores[who] for who in others), 0)
        blur = voiceprint.blur * ways[best].blur
        chance, usual = _CHANCE * blur, self._usual[best] - _SLACK * blur
        least = max(chance + _CROSSTALK * voiceprint.crosstalk, usual)
        if scores[best] < chance:  # it is like none of them, so those who are unknown come first
            ranked = [*(who for who in present if who not in scores), *ranked]
        named = scores[best] >= least and (margin >= _MARGIN or best == going_on)
        sure = named and voiceprint.match(ways[best]) >= _SURE and margin >= _SURE_MARGIN
        return Verdict(best if named else None, tuple(ranked[:_MOST_LIKELY]), sure)

    def _gather(self) -> None:
        self._ways, self._usual = {}, {}
        for who in dict.fromkeys((*self.enrolled, *(each.who for each in self._lessons.values()))):
            theirs = [each for each in self._lessons.values() if each.who == who]
            given = [*filter(None, [self.enrolled.get(who)])]
            given += (each.voiceprint for each in theirs if each.match is None)
            heard = [(voiceprint, match) for _, voiceprint, match in theirs if match is not None]
            if who in self.enrolled or (given and not _is_short(blend(given))):
                whole = blend([*given, *(voiceprint for voiceprint, _ in heard)])
                self._ways[who] = [whole, *(each for each in given if not _is_short(each))]
                at_first = _USUAL * min(1, whole.seconds / _TYPICAL) ** 0.5
                self._usual[who] = min(_BEST, fmean([match for _, match in heard] or [at_first]))


def _is_short(voiceprint: Voiceprint) -> bool:
    return voiceprint.seconds < _LEAST_LESSON


class KeptVoices:
    """One file for each name, which only its owner can read. It holds no sound and no words."""

    def __init__(self) -> None:
        self._folder = data_folder() / "voiceprints"

    def names(self) -> list[str]:
        names = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, ValueError, TypeError, KeyError):
                names.append(str(json.loads(path.read_bytes())["name"]))
        return sorted(names)

    def has(self, name: str) -> bool:
        return self._path(name).is_file()

    def get(self, name: str, model: str) -> Voiceprint | None:
        """Another model's print would mean nothing to this one."""
        with suppress(OSError, ValueError, TypeError, KeyError):
            kept = json.loads(self._path(name).read_bytes())
            if kept["model"] == model:
                return Voiceprint(array("f", kept["vector"]), float(kept["seconds"]))
        return None

    def keep(self, name: str, model: str, voiceprint: Voiceprint) -> None:
        kept = {"name": name, "model": model, "seconds": voiceprint.seconds}
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            with atomic_write(self._path(name)) as scratch:
                scratch.touch(0o600)
                scratch.write_text(json.dumps(kept | {"vector": list(voiceprint.vector)}), "ascii")
        except OSError as error:
            raise SpeechError(f"The voiceprint was not saved: {cause_of(error)}.") from error

    def forget(self, name: str | None = None) -> None:
        """With no name, all of them."""
        try:
            for path in list(self._folder.glob("*")) if name is None else [self._path(name)]:
                with suppress(FileNotFoundError):
                    filesystem.delete(path)
        except OSError as error:
            raise SpeechError(f"A voiceprint was not deleted: {cause_of(error)}.") from error

    def _path(self, name: str) -> Path:
        key = hashlib.sha256(name.casefold().encode(errors="surrogatepass")).hexdigest()
        return self._folder / f"{key[:16]}.json"
