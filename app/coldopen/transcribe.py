"""`coldopen transcribe`: print what is said in an audio file, and perhaps add it to a story."""

import sys
from contextlib import ExitStack
from pathlib import Path

from coldopen.errors import InvalidInput
from coldopen.listening.names import public_names
from coldopen.service import StoryService
from coldopen.speech import models
from coldopen.speech.clips import Clip, Context
from coldopen.speech.files import AudioFile
from coldopen.speech.languages import check_language
from coldopen.story.story import Story


def transcribe(
    audio: Path, language: str, model: str, story: Path | None = None, seat: int | None = None
) -> None:
    """Whatever can be refused is refused first. The story gets nothing unless all goes well."""
    check_language(language)
    if seat is not None and story is None:
        raise InvalidInput("--seat says who speaks in a story, so it needs --into.")
    with ExitStack() as stack:
        into = None
        if story:
            into = StoryService(stack.enter_context(Story.open(story)), heed_pause=False)
            into.story.person(seat)  # refuses a seat that the story does not have
        file = stack.enter_context(AudioFile(audio))
        model = model or models.at_hand() or models.best_here()
        ready = models.install(model, _Progress(f"Downloading the model {model}", 1e6, "MB"))
        context = Context("", names=public_names(into) if into else (), language=language)
        progress, passages = _Progress("Transcribing", 1, "s"), []
        for passage in file.passages(ready, context, lambda done: progress(done, file.seconds)):
            print(passage, flush=True)
            passages.append(passage)
        if not passages:
            print(f"No speech was found in {audio.name}.", file=sys.stderr)
        if into:
            # The file is their recording, so no clip is kept.
            into.heard.add(seat, {Clip.new(context).id: passage for passage in passages})


class _Progress:
    """A line on standard error for each twentieth, or for each report if the total is unknown."""

    def __init__(self, what: str, unit_size: float, unit: str) -> None:
        self._what, self._unit_size, self._unit = what, unit_size, unit
        self._shown, self._waiting = -1.0, False

    def __call__(self, done: float, total: float, waiting: bool = False) -> None:
        if waiting and not self._waiting:
            print("Waiting for the network. Ctrl+C keeps what has arrived.", file=sys.stderr)
        self._waiting = waiting
        step = min(done, total) * 20 // total if total else done
        if done and step > self._shown:
            self._shown = step
            amounts = (min(done, total), total) if total else (done,)
            figures = " of ".join(f"{amount / self._unit_size:,.0f}" for amount in amounts)
            print(f"{self._what}: {figures} {self._unit}", file=sys.stderr, flush=True)
