"""What is said in an audio file of any length."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from coldopen.speech.child import Child
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied, SpeechError
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.segmenter import Segmenter
from coldopen.speech.sound import Frame, Speech, seconds_of
from coldopen.speech.speakers import Speakers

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
        self.position = 0.0

    def passages(
        self, model: Path, context: Context, progress: Callable[[float], object] = lambda _: None
    ) -> Iterator[str]:
        """`progress` is told how many seconds have been done."""
        with Recogniser(model) as recogniser:
            recogniser.wait_until_loaded()
            for speech in self.utterances(context):
                if text := recogniser.transcribe(speech, context):
                    yield text
                progress(self.position)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()

    def utterances(self, context: Context, speakers: Speakers | None = None) -> Iterator[Speech]:
        ended: list[Speech | None] = []
        segmenter = Segmenter(
            lambda _: None, lambda _, speech: ended.append(speech), _PAUSE, speakers
        )
        segmenter.listen(context)
        failure = None
        try:
            for fields, sound in self._child:
                self.position += seconds_of(sound)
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
