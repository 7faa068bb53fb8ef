"""What is said in an audio file of any length."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Self

from coldopen.speech import packing
from coldopen.speech.child import Child
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied, SpeechError
from coldopen.speech.languages import LANGUAGES
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import Frame, Speech, seconds_of

_PAUSE = 1.5  # longer than at the table, since nobody is waiting and a paragraph reads better


class AudioFile:
    """Opening it checks that it can be read. No more than a minute of it is ever in memory."""

    def __init__(self, path: Path) -> None:
        self._name = path.name
        self._child = Child("read_file", path=str(path))
        try:
            self.seconds: float = self._child.receive()[0]["seconds"]
            """0 if the file does not say."""
        except BaseException:
            self._child.close()
            raise
        self._position = 0.0

    def passages(
        self, model: Path, context: Context, progress: Callable[[float], object] = lambda _: None
    ) -> Iterator[str]:
        """`progress` is told how many seconds have been done."""
        with Recogniser(model) as recogniser:
            recogniser.wait_until_loaded()
            for batch in self._batches(context):
                yield from filter(None, recogniser.transcribe(batch, context))
                if recogniser.language in LANGUAGES:  # guess only once
                    context = replace(context, language=recogniser.language)
                progress(self._position)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()

    def _batches(self, context: Context) -> Iterator[list[Speech]]:
        batch: list[Speech] = []
        try:
            for speech in self._utterances(context):
                if batch and not packing.fits([each.sound for each in (*batch, speech)]):
                    yield batch
                    batch = []
                batch.append(speech)
        except SpeechError:
            yield from filter(None, [batch])  # what came before the damage
            raise
        yield from filter(None, [batch])

    def _utterances(self, context: Context) -> Iterator[Speech]:
        ended: list[Speech | None] = []
        segmenter = Segmenter(lambda _: None, lambda _, speech: ended.append(speech), _PAUSE)
        segmenter.listen(context)
        failure = None
        try:
            for fields, sound in self._child:
                self._position += seconds_of(sound)
                segmenter.feed(Frame(sound, fields["voice"]))
                yield from filter(None, ended)
                ended.clear()
        except ChildDied:
            failure = SpeechError(f"{self._name} could not be read to its end.")
        except SpeechError as error:
            failure = error
        segmenter.finish()
        yield from filter(None, ended)
        if failure:
            raise failure
