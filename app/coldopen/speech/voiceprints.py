"""Whose voice a clip is, and the voiceprints that players have agreed to leave on this computer."""

import hashlib
import json
from array import array
from collections.abc import Collection, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from coldopen.speech.errors import SpeechError
from coldopen.speech.sound import Voiceprint, blend
from coldopen.storage import filesystem
from coldopen.storage.filesystem import atomic_write, cause_of, data_folder

Who = TypeVar("Who", bound=Hashable)

# A voice is named if it is this like someone's, and this much more so than anyone else's.
_LIKE, _MARGIN = 0.3, 0.12
_LIKE_AMONG_STRANGERS = 0.43
_SURE_LIKE, _SURE_MARGIN = 0.5, 0.25
_HINT = 0.05
_MOST_LESSONS, _LEAST_LESSON = 12, 1.5
_MOST_LIKELY = 3


class Verdict(NamedTuple, Generic[Who]):
    speaker: Who | None
    """None is doubt."""
    likely: tuple[Who, ...] = ()
    sure: bool = False


class Voices(Generic[Who]):
    """Each person is known by the line that they enrolled with, and by clips that were theirs."""

    def __init__(self) -> None:
        self.enrolled: dict[Who, Voiceprint] = {}
        self._lessons: dict[str, tuple[Who, Voiceprint]] = {}
        self._ways: dict[Who, list[Voiceprint]] = {}
        """All of a person's speech as one, and then each lesson alone, which may be an accent."""

    def __contains__(self, who: object) -> bool:
        return who in self._ways

    @property
    def prints(self) -> tuple[Voiceprint, ...]:
        return tuple(ways[0] for ways in self._ways.values())

    def enrol(self, who: Who, voiceprint: Voiceprint) -> None:
        self.enrolled[who] = voiceprint
        self._gather()

    def teach(self, clip: str, who: Who, voiceprint: Voiceprint) -> None:
        if not voiceprint.is_mixed:
            self._lessons[clip] = who, voiceprint
            self._gather()

    def unlearn(self, clips: Collection[str]) -> None:
        if not self._lessons.keys().isdisjoint(clips):
            self._lessons = {c: lesson for c, lesson in self._lessons.items() if c not in clips}
            self._gather()

    def forget(self, who: Who) -> None:
        self.enrolled.pop(who, None)
        self._lessons = {c: lesson for c, lesson in self._lessons.items() if lesson[0] != who}
        self._gather()

    def judge(
        self,
        voiceprint: Voiceprint | None,
        present: Collection[Who],
        cued: Collection[Who] = (),
        going_on: Who | None = None,
    ) -> Verdict[Who]:
        """`going_on` spoke just before, and no change of voice has been noticed since."""
        if not voiceprint:
            return Verdict(None)
        scores = {
            who: max(map(voiceprint.likeness, ways)) + _HINT * (who in cued)
            for who, ways in self._ways.items()
            if who in present
        }
        if not (ranked := sorted(scores, key=scores.__getitem__, reverse=True)):
            return Verdict(None)
        like = scores[ranked[0]]
        margin = like - max(0, *(scores[who] for who in ranked[1:]), 0)
        # A voice that is known only from a corrected clip or two can be as like a stranger's.
        among_strangers = _LIKE_AMONG_STRANGERS if ranked[0] in self.enrolled else _SURE_LIKE
        least = _LIKE if len(scores) == len(present) else among_strangers
        clear = not voiceprint.is_mixed and (margin >= _MARGIN or ranked[0] == going_on)
        if like < _LIKE:  # it is like none of them, so those who are unknown come first
            ranked = [*(who for who in present if who not in scores), *ranked]
        speaker = ranked[0] if clear and like >= least else None
        sure = like >= _SURE_LIKE and margin >= _SURE_MARGIN
        return Verdict(speaker, tuple(ranked[:_MOST_LIKELY]), sure)

    def _gather(self) -> None:
        taught: dict[Who, list[Voiceprint]] = {who: [] for who in self.enrolled}
        for who, voiceprint in self._lessons.values():
            taught.setdefault(who, []).append(voiceprint)
        self._ways = {}
        for who, lessons in taught.items():
            own = [*filter(None, [self.enrolled.get(who)]), *lessons[-_MOST_LESSONS:]]
            if (whole := blend(own)).seconds >= _LEAST_LESSON or who in self.enrolled:
                self._ways[who] = [whole, *(one for one in own if one.seconds >= _LEAST_LESSON)]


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
