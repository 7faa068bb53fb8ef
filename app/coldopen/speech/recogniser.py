"""The recogniser's process, as its parent uses it."""

import re
from pathlib import Path
from typing import Self
from unicodedata import east_asian_width

from coldopen.speech.child import Child
from coldopen.speech.cleaning import clean
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied
from coldopen.speech.sound import FRAME_BYTES, Speech, frames_in
from coldopen.words import GUESS

_SURE = 0.6
_SECONDS_TO_HANG = 600
_FEWEST_BYTES_A_SECOND = 10
"""Of text for a second of voice. Ordinary talk has about 16."""
_ONE_WORD = 0.5  # seconds, which a drawled "No" may fill
_SHORTEST_PART, _LONG_PAUSE = frames_in(2), frames_in(0.7)
_FULLER = 1.25
_THANKS = len("Thank you.")  # so much is made of mere noise
_LEAD_IN = bytes(frames_in(0.25) * FRAME_BYTES)
"""Whisper can lose a whole line that begins in mid-word, as one may after a change of voice."""


class Recogniser:
    """Its methods block. Any thread may `kill` it."""

    def __init__(self, model: Path) -> None:
        self._model = model
        self._child = Child("recognise", model=str(model))

    def wait_until_loaded(self) -> None:
        try:
            with self._child.deadline(_SECONDS_TO_HANG):
                self._child.receive()
        except ChildDied as error:
            why = "It may be damaged, or too large for this computer."
            raise ChildDied(f"The model {self._model.name} would not load. {why}") from error

    def transcribe(self, speech: Speech, context: Context) -> str:
        """Whisper can pass over a sentence, above all in a second voice or after a prompt."""
        pause, parts = _longest_pause(speech)
        texts = (self.transcribe(part, context) for part in parts)
        if pause >= _LONG_PAUSE:
            return " ".join(filter(None, texts))
        least = (speech.voiced_seconds(0, len(speech.voiced)) - _ONE_WORD) * _FEWEST_BYTES_A_SECOND
        text = self._call(speech, context)
        if len(text.encode()) < least:
            text = _fuller(text, self._call(speech, context, prompted=False))
        if 0 < len(text.encode()) < least:  # what twice gave no words is noise
            text = _fuller(text, " ".join(filter(None, texts)))
        return text

    def _call(self, speech: Speech, context: Context, prompted: bool = True) -> str:
        sound = _LEAD_IN + speech.sound if speech.voiced.startswith("1") else speech.sound
        with self._child.deadline(_SECONDS_TO_HANG):
            asked = {"names": context.names, "language": context.language, "prompted": prompted}
            self._child.send(asked, sound)
            answer = self._child.receive()[0]
        text = clean(answer["text"], speech, context.names)
        guessed = text and answer["sureness"] < _SURE
        return text + GUESS if guessed and not context.secret else text  # its owner reads a secret

    def kill(self) -> None:
        self._child.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()


def _fuller(first: str, second: str) -> str:
    """The first may have spelt the names better, so the second must say clearly more."""
    return second if _length(second) > max(_length(first), _THANKS) * _FULLER else first


def _length(text: str) -> int:
    """A Chinese, Japanese or Korean character is a syllable, so it counts twice."""
    return sum(1 + (east_asian_width(each) == "W") for each in text.replace(GUESS, ""))


def _longest_pause(speech: Speech) -> tuple[int, list[Speech]]:
    """Its frames, and what lies either side. One that is near an end does not count."""
    voiced = speech.voiced
    pauses = re.compile("0+").finditer(voiced, _SHORTEST_PART, len(voiced) - _SHORTEST_PART)
    if not (pause := max(pauses, key=lambda each: len(each[0]), default=None)):
        return 0, []
    cut = sum(pause.span()) // 2
    before, after = speech.sound[: cut * FRAME_BYTES], speech.sound[cut * FRAME_BYTES :]
    return len(pause[0]), [Speech(before, voiced[:cut]), Speech(after, voiced[cut:])]
