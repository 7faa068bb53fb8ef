"""The recogniser's process, as its parent uses it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from coldopen.speech import packing
from coldopen.speech.child import Child
from coldopen.speech.cleaning import Segment, clean, repeats
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied
from coldopen.speech.languages import AUTO
from coldopen.speech.sound import Speech, seconds_of

_SECONDS_TO_HANG = 600
# In seconds. Windows of 10 and 15 got more words wrong than the whole 30.
_NARROW_WINDOW, _SHORT_CLIP = 20.48, 14


class Recogniser:
    """Its methods block. Any thread may `kill` it."""

    def __init__(self, model: Path) -> None:
        self._model = model
        self._child = Child("recognise", model=str(model))
        self.language = ""
        """The language of the last call, as given or as guessed."""

    def wait_until_loaded(self) -> None:
        try:
            with self._child.deadline(_SECONDS_TO_HANG):
                self._child.receive()
        except ChildDied as error:
            why = "It may be damaged, or too large for this computer."
            raise ChildDied(f"The model {self._model.name} would not load. {why}") from error

    def transcribe(self, clips: Sequence[Speech], context: Context) -> Iterator[str]:
        """The text of each clip in turn. Together they must fit, as `packing.fits` tells."""
        sounds = [clip.sound for clip in clips]
        shares: Sequence[list[Segment] | None] = [None]
        if len(clips) > 1:
            shares = packing.unpack(sounds, self._call(sounds, context))
        for clip, share in zip(clips, shares, strict=True):
            yield clean(share, clip, context.names) if share else self._alone(clip, context)

    def kill(self) -> None:
        self._child.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()

    def _alone(self, clip: Speech, context: Context) -> str:
        """The narrow window is quicker. When it fails, it repeats itself or says nothing."""
        if seconds_of(clip.sound) <= _SHORT_CLIP and context.language != AUTO:
            text = clean(self._call([clip.sound], context, _NARROW_WINDOW), clip, context.names)
            if text and not repeats(text):
                return text
        return clean(self._call([clip.sound], context), clip, context.names)

    def _call(self, sounds: Sequence[bytes], context: Context, window: float = 0) -> list[Segment]:
        asked = {"names": context.names, "language": context.language, "window": window}
        with self._child.deadline(_SECONDS_TO_HANG):
            self._child.send(asked | {"clips": packing.spans_of(sounds)}, packing.pack(sounds))
            answer = self._child.receive()[0]
        self.language = answer["language"]
        return [Segment(*each) for each in answer["segments"]]
