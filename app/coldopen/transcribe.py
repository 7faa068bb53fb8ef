"""`coldopen transcribe`: print what is said in an audio file, and perhaps add it to a story."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from coldopen.errors import InvalidInput
from coldopen.listening.names import public_names
from coldopen.service import StoryService
from coldopen.speech import models, speaker_models
from coldopen.speech.clips import Clip, Context
from coldopen.speech.errors import SpeechError
from coldopen.speech.files import AudioFile
from coldopen.speech.languages import check_language
from coldopen.speech.recogniser import Recogniser
from coldopen.speech.sound import Voiceprint, blend
from coldopen.speech.speakers import Speakers
from coldopen.speech.voiceprints import Verdict, Voices
from coldopen.story.story import Story
from coldopen.words import GUESS

_DOUBT = "?"
_LEAST_SAMPLE, _ENOUGH_SAMPLE = 1, 30


def transcribe(
    audio: Path,
    language: str,
    model: str,
    story: Path | None = None,
    seat: int | None = None,
    voices: Sequence[str] = (),
    speaker_model: str = "",
) -> None:
    """Whatever can be refused is refused first. The story gets nothing unless all goes well."""
    check_language(language)
    samples = list(map(_sample, voices))
    if seat is not None and story is None:
        raise InvalidInput("--seat says who speaks in a story, so it needs --into.")
    if seat is not None and samples:
        raise InvalidInput("--seat and --voice both say who speaks. Give only one of them.")
    if speaker_model and not samples:
        raise InvalidInput("--speaker-model needs a --voice for each person.")
    with ExitStack() as stack:
        into = None
        if story:
            into = StoryService(stack.enter_context(Story.open(story)), heed_pause=False)
            into.story.person(seat)  # refuses a seat that the story does not have
            seats = {name: _seat_of(name, into.story.players) for name, _ in samples}
        file = stack.enter_context(AudioFile(audio))
        speakers = stack.enter_context(_speakers(speaker_model)) if samples else None
        known = _enrol(samples, speakers) if speakers else Voices[str]()
        model = model or models.at_hand() or models.best_here()
        ready = models.install(model, _Progress(f"Downloading the model {model}", 1e6, "MB"))
        names = (*known.enrolled, *(public_names(into) if into else ()))
        context = Context("", names=tuple(dict.fromkeys(names)), language=language)
        recogniser = stack.enter_context(Recogniser(ready))
        recogniser.wait_until_loaded()
        progress, verdict, passages = _Progress("Transcribing", 1, "s"), Verdict[str](None), []
        for speech in file.utterances(context, speakers):
            going_on = verdict.speaker if speech.new_voice is False else None
            verdict = known.judge(speech.voiceprint, known.enrolled, (), going_on)
            if verdict.speaker and verdict.sure and speech.voiceprint:
                known.teach(Clip.new(context).id, verdict.speaker, speech.voiceprint, by_ear=True)
            if words := recogniser.transcribe(speech, context):
                said = words.replace(GUESS, "")  # programs read these lines
                print(f"{verdict.speaker or _DOUBT}: {said}" if samples else said, flush=True)
                if said != words:
                    print("Some of that line is a guess.", file=sys.stderr)
                passages.append((verdict, words))
            progress(file.position, file.seconds)
        if not passages:
            print(f"No speech was found in {audio.name}.", file=sys.stderr)
        if into:
            with into.story.file.transaction():
                for verdict, words in passages:  # the file is their recording, so no clip is kept
                    who = seats[verdict.speaker] if verdict.speaker else seat
                    into.heard.add(who, {Clip.new(context).id: words}, () if samples else None)


def _sample(given: str) -> tuple[str, Path]:
    name, _, path = given.partition("=")
    name = " ".join(name.split())
    if not (name and path) or name == _DOUBT:
        raise InvalidInput(f"--voice takes NAME=AUDIO, such as Ada=ada.wav, and not “{given}”.")
    return name, Path(path).expanduser()


def _seat_of(name: str, players: Sequence[str]) -> int:
    for seat, player in enumerate(players):
        if player.casefold() == name.casefold():
            return seat
    raise InvalidInput(f"{name} is not one of the story’s players: {', '.join(players)}.")


def _speakers(own: str) -> Speakers:
    if own and not Path(own).expanduser().is_file():
        raise InvalidInput(f"There is no speaker model “{own}”. It should be an ONNX file.")
    try:
        speaker_models.install(_Progress("Downloading the speaker model", 1e6, "MB"), own=own)
    except SpeechError as error:
        raise SpeechError(f"{error} --speaker-model can name a file instead.") from error
    return Speakers(speaker_models.installed(own), _fail)


def _fail(error: SpeechError) -> NoReturn:
    raise error


def _enrol(samples: Sequence[tuple[str, Path]], speakers: Speakers) -> Voices[str]:
    """A name that is given twice is known by both recordings."""
    prints: dict[str, list[Voiceprint]] = {}
    for name, path in samples:
        heard: list[Voiceprint] = []
        with AudioFile(path) as file:
            for speech in file.utterances(Context(""), speakers):
                heard += filter(None, [speech.voiceprint])
                if sum(each.seconds for each in heard) >= _ENOUGH_SAMPLE:
                    break
        if sum(each.seconds for each in heard) < _LEAST_SAMPLE:
            raise InvalidInput(f"{path.name} has too little speech to know {name} by.")
        prints.setdefault(name, []).extend(heard)
    known = Voices[str]()
    for name, heard in prints.items():
        known.enrol(name, blend(heard))
    speakers.known = known.prints
    return known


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
