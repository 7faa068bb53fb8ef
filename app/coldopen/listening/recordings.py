"""Recordings that have been dropped on a story. Their clips go the way of the microphone's."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from coldopen.listening.deliveries import Deliveries
from coldopen.service import Destination
from coldopen.speech.clips import Clip, Context
from coldopen.speech.files import Reading
from coldopen.speech.voice import Voice
from coldopen.words import count, isolated


class Progress(NamedTuple):
    name: str
    done: int
    total: int
    """In seconds, or 0 if the file does not say."""
    more: int
    """The files that wait."""


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


class Recordings:
    """One clip is on its way at a time, so the table's own talk never waits behind a file."""

    def __init__(
        self, voice: Voice, deliveries: Deliveries, tell: Callable[[str, bool], object]
    ) -> None:
        self._voice, self._deliveries, self._tell = voice, deliveries, tell
        self._files: deque[tuple[Path, Destination]] = deque()
        self._reading: Reading | None = None
        self._clip: Clip | None = None
        self._done = self._passages = 0
        self._news: list[str] = []

    @property
    def progress(self) -> Progress | None:
        if not self._files:
            return None
        total = round(self._reading.seconds) if self._reading else 0
        name, more = isolated(self._files[0][0].name), len(self._files) - 1
        return Progress(name, self._done, total if total >= self._done else 0, more)

    def add(self, paths: Iterable[Path], to: Destination) -> None:
        if not self._files:
            self._news = []
        for path in paths:
            if all(path != waiting for waiting, _ in self._files):
                self._files.append((path, to))

    def go_on(self, context_for: Callable[[Destination], Context]) -> None:
        if not self._files or self._clip in self._voice.unfinished():
            return
        path, to = self._files[0]
        reading = self._reading = self._reading or self._voice.read(path)
        if self._clip:
            self._done, self._clip = round(reading.position), None
        if speech := reading.take():
            self._clip = self._voice.add(context_for(to), speech)
        elif reading.finished:
            name, added = isolated(path.name), self._added()
            if reading.problem:
                self._end(f"{reading.problem} {added}" if self._passages else reading.problem)
            elif self._passages:
                passages = count(self._passages, "passage")
                self._end(f"{name} has been written down, as {passages}.", lasting=False)
            else:
                self._end(f"No speech was found in {name}.")

    def owns(self, clip: Clip) -> bool:
        return clip == self._clip

    def heard(self, clip: Clip, words: str) -> None:
        self._passages += self.owns(clip) and bool(words)

    def cancel(self) -> None:
        """What has been written down stays."""
        if progress := self.progress:
            clip = self._clip if self._clip in self._voice.unfinished() else None
            self._end(f"{progress.name} was stopped at {clock(progress.done)}. {self._added()}")
            self._files.clear()
            if clip:
                self._deliveries.discard(clip.id)

    def _added(self) -> str:
        return f"It gave {count(self._passages, 'passage')}."

    def _end(self, news: str, lasting: bool = True) -> None:
        """The next file's news does not hide what is lasting."""
        if self._reading:
            self._reading.stop()
        self._files.popleft()
        self._reading, self._clip, self._done, self._passages = None, None, 0, 0
        self._tell(" ".join([*self._news, news]), lasting or bool(self._news))
        self._news += [news] * lasting
