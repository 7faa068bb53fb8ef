"""The recogniser's process, as its parent uses it."""

from pathlib import Path
from typing import Self

from coldopen.speech.child import Child
from coldopen.speech.cleaning import clean
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied
from coldopen.speech.sound import Speech

_SECONDS_TO_HANG = 600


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
        with self._child.deadline(_SECONDS_TO_HANG):
            self._child.send({"names": context.names, "language": context.language}, speech.sound)
            return clean(self._child.receive()[0]["text"], speech, context.names)

    def kill(self) -> None:
        self._child.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()
