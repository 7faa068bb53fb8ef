"""The models that tell voices apart, in a child process."""

import hashlib
import threading
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from coldopen.speech.child import Child
from coldopen.speech.errors import SpeechError
from coldopen.speech.sound import Frame, Voiceprint, frames_in, seconds_of

_VOICE = 0.1
_LEAST, _NEAR = frames_in(0.3), frames_in(0.13)
_UNCHECKED = 1 / 3
"""The crosstalk that is assumed if nothing can find it, so that only a plain match is named."""
_SECONDS_TO_ANSWER = 60


class SpeakerModels(NamedTuple):
    changes: Path | None = None
    """Finds crosstalk and, if there are no voiceprints to do it, where the voice changes."""
    prints: Path | None = None
    """Makes voiceprints."""

    @property
    def identity(self) -> str:
        """Voiceprints can be compared only if this was the same. Empty if none can be made."""
        with suppress(OSError):
            return hashlib.sha256(self.prints.read_bytes()).hexdigest() if self.prints else ""
        return ""


class Speakers:
    """Any thread may ask. Once it has failed, which `failed` is told, it has no more answers."""

    def __init__(self, models: SpeakerModels, failed: Callable[[SpeechError], object]) -> None:
        self.models, self._failed = models, failed
        self.known: Sequence[Voiceprint] = ()
        """The voices at the table, which make a change easier to find."""
        self._lock, self._loaded = threading.Lock(), False
        paths = {name: str(path or "") for name, path in models._asdict().items()}
        self._child: Child | None = Child("speakers", **paths)

    def changes(self, frames: Sequence[Frame]) -> list[int] | None:
        """The places among the frames at which another voice takes over."""
        if self.models.prints or not self.models.changes or len(frames) < _LEAST:
            return None
        found = self._ask("changes", b"".join(frame.sound for frame in frames))
        return None if found is None else [frames_in(seconds) for seconds in found]

    def crosstalk(self, sound: bytes) -> float:
        """The share of its speech that is not its main voice's."""
        found = self._ask("crosstalk", sound) if self.models.changes else None
        return found[0] if found else _UNCHECKED

    def voiceprint(self, frames: Sequence[Frame]) -> Voiceprint | None:
        """In an echoing room the detector misses much of a voice, so what is near it counts."""
        voiced = [frame.voice >= _VOICE for frame in frames]
        if not self.models.prints or sum(voiced) < _LEAST:
            return None
        near = (
            f for at, f in enumerate(frames) if any(voiced[max(0, at - _NEAR) : at + _NEAR + 1])
        )
        vector = self._ask("print", sound := b"".join(frame.sound for frame in near))
        return Voiceprint(array("f", vector), seconds_of(sound)) if vector else None

    def boundary(self, frames: Sequence[Frame], near: int) -> int:
        """The place at which the first of their two voices ends."""
        if min(near, len(frames) - near) < _LEAST:
            return near
        seconds = near * seconds_of(frames[0].sound)
        found = self._ask("boundary", b"".join(frame.sound for frame in frames), near=seconds)
        return frames_in(found[0]) if found else near

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            with self._lock:
                child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, what: str, sound: bytes, **more: float) -> list[float] | None:
        with self._lock:
            if not (child := self._child):
                return None
            try:
                with child.deadline(_SECONDS_TO_ANSWER):
                    self._loaded = self._loaded or child.receive()[0]["loaded"]
                    child.send({"ask": what, **more}, sound)
                    return list(child.receive()[0]["answer"])
            except SpeechError as error:
                child.close()
                if self._child:
                    self._child = None
                    self._failed(error)
                return None
