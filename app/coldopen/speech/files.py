"""What is said in an audio file of any length."""

import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import Self

from coldopen.speech.child import Child
from coldopen.speech.clips import Context
from coldopen.speech.errors import ChildDied, SpeechError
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

    def kill(self) -> None:
        """From any thread."""
        self._child.kill()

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


class Reading:
    """A file that is cut into clips on a thread of its own, one ahead of whoever takes them."""

    def __init__(self, path: Path, speakers: Speakers | None) -> None:
        self.problem = ""
        self.position = 0.0
        """The seconds up to the end of the last clip that was taken."""
        self._file: AudioFile | None = None
        self._ready: SimpleQueue[tuple[Speech, float]] = SimpleQueue()
        self._room, self._stopped = threading.Semaphore(), False
        self._thread = threading.Thread(target=self._run, args=(path, speakers), daemon=True)
        self._thread.start()

    @property
    def seconds(self) -> float:
        return self._file.seconds if self._file else 0

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive() and self._ready.empty()

    def take(self) -> Speech | None:
        if self._ready.empty():
            return None
        speech, self.position = self._ready.get()
        self._room.release()
        return speech

    def stop(self) -> None:
        self._stopped = True
        self._room.release()
        if self._file:
            self._file.kill()

    def _run(self, path: Path, speakers: Speakers | None) -> None:
        problem = f"{path.name} could not be read to its end."
        try:
            with AudioFile(path) as self._file:
                for speech in () if self._stopped else self._file.utterances(Context(""), speakers):
                    self._room.acquire()
                    if self._stopped:
                        break
                    self._ready.put((speech, self._file.position))
            problem = ""
        except SpeechError as error:
            problem = str(error)
        finally:
            self.problem = problem
